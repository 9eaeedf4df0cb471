"""What the players may see of the GM's table."""
