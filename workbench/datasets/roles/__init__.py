"""What a dataset's columns mean, and how that is guessed."""
