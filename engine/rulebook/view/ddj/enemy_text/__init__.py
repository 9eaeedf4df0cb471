"""Enemies as GMs type and paste them. `reading.find` and `reading.read` are the ways in."""
