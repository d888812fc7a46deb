"""Finds the table in a grid of cells, however it is laid out."""
