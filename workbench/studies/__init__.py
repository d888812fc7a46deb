"""The studies and the long jobs that are built on runs, each whole in its own package."""
