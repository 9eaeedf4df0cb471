"""What the games' table tools share."""
