"""What readers keep in their browser, and its format: see docs/manual/stored-format.md."""
