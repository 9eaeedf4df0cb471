"""Loot, items that work, an effect's amount for each turn, and a rest."""
