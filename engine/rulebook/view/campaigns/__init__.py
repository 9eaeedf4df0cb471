"""The reader's campaigns: switching between them, Undo, and rescuing one that is damaged."""
