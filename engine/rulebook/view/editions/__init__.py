"""A later edition of an adventure, pasted or sent, meets the text that is here."""
