"""People who rate a sample of a run's replies blind, as a check on its judge."""
