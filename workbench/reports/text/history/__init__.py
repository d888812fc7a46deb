"""A prompt over time, in words: how it does by itself, what changed, and what happened run by run."""
