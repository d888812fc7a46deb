"""Each kind of claim in words."""
