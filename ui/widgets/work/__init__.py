"""The cards of runs and searches, which show how far each has come."""
