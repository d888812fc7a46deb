"""Has a model put an experiment's wordings and items into other languages, and back again for the user to review."""
