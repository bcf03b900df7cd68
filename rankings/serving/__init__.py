"""What stands between the open internet and the pages: the cache, limits, headers and the health check."""
