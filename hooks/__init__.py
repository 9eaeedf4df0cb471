"""The MkDocs hooks that make the book. `book.py` is the entry point."""
