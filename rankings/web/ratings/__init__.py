"""The home page, and the pages of a league's ratings."""
