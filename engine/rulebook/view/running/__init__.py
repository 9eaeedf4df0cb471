"""Settle a request's values, perform it and reply; embedding, examples and follow-ups."""
