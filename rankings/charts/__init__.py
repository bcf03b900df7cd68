"""Numbers to SVG with matplotlib, in one style. No Django."""
