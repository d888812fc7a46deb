"""The tables of runs: their items, prompts, trials, replies, scores and batches."""
