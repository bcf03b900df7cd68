"""Settings, URLs and the ways to run the site."""
