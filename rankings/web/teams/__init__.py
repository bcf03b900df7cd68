"""A team's pages: its season, why it has its rating, and its history."""
