"""Turns a file's bytes into a table. A `TextFormat` or `BinaryFormat` in this folder is found by looking."""
