"""Searches for a better wording: candidates race on half of the items, and the other half test the winner once.

Each round of the race is an unlisted run on the one pipeline, and the test is an ordinary run.
"""
