"""Reads and writes experiment files, and the ladders that lie beside them."""
