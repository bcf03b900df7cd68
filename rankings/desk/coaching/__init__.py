"""A coach’s pages."""
