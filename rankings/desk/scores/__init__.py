"""The score desk: a page for each league and day."""
