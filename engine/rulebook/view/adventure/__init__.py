"""The GM's own adventure: the campaign's notes, set like the book and rolled like it."""
