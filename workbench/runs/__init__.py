"""A launched experiment: asking, scoring, stopping early, and loading its results.

Trying a few items, grading again and adding a measure all take the one path of `pipeline`.
"""
