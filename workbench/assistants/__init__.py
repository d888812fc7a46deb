"""Help from a model with writing: test inputs, further wordings, rewrites, checks, and a second reading."""
