"""The mathematics: NumPy and SciPy, no Django."""
