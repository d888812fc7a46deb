"""Finds a choice, label, number or verdict in a reply as a person would, and never guesses."""
