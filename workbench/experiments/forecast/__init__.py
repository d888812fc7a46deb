"""What a run will take, and what it will be able to find."""
