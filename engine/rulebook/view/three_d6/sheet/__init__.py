"""The 3d6 character sheet."""
