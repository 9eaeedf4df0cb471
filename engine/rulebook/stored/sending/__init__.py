"""Moving data between devices: one envelope for files and links, and one merge."""
