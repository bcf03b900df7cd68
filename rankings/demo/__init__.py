"""The simulated leagues that a first start can show."""
