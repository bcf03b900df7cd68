"""Taking the rankings elsewhere: calendars, the embed and search engines."""
