"""Turns a table of trials from elsewhere into the scores that the analysis takes."""
