"""What the character screens of both games share."""
