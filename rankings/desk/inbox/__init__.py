"""Things to check, each with its fix."""
