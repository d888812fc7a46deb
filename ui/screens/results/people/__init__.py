"""Rating a run's replies by people: the sample, rating in the window, and what it shows."""
