"""The live table: what letters do when they arrive, and its parts of the play screens."""
