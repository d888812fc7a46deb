"""The kinds of failure, and the way from one to a check."""
