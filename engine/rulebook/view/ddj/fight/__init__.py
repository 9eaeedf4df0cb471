"""The Fight tab of the GM's screen."""
