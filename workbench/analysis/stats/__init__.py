"""Intervals, tests and power: the statistics that every question is answered with."""
