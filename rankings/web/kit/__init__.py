"""The parts that every page is built from. See docs/design.md."""
