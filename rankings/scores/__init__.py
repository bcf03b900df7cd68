"""Every write that can move a rating."""
