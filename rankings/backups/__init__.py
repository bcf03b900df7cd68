"""A backup is a SQLite file of everything that cannot be worked out again, whichever database it came from."""
