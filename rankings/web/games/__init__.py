"""Scores, games and matchups, schools, and search."""
