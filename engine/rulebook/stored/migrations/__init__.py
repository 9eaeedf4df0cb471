"""Older stored formats, brought up to date: plain data to plain data."""
