"""The parts of the Power rating. `methods/power.py` puts them together, and `forecast.py` reads the result."""
