"""What is planned before a run, in words: its power, its hypotheses, and whether the run kept to them."""
