"""What the Party tabs and group checks of both games share."""
