"""From stale seasons to published snapshots, and reading them back."""
