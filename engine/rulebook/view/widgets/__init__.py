"""Cards, charts and other pieces that several tools draw."""
