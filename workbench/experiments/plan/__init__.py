"""An experiment as a run freezes it: its items, its prompts, and what makes it the same run as another."""
