"""Turns a file's bytes into a grid of cells, within limits."""
