"""Rebuilds the shipped scorers. The program itself never imports this.

The encoder needs the `train` extra; docs/politeness.md gives the commands.
"""
