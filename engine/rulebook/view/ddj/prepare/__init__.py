"""The Prepare tab of the GM's screen."""
