"""The desk's pages for importing files and following a feed."""
