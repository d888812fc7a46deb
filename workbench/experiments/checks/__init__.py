"""Mistakes and doubts about an experiment, found before any money is spent."""
