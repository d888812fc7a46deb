"""Finds a choice, label, number or verdict in a reply as a person would, and says where it is unsure.

`stages` cuts a reply down to the part that answers. Each task's reader then looks there for a stated answer, and only
then falls back on position.
"""
