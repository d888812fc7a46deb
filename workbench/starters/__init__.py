"""Experiments that need little designing: the ready-made ones, two pasted prompts, and a sheet of conditions."""
