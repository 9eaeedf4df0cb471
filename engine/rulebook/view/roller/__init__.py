"""The roller, the log and the tables of outcomes."""
