"""Tonebench without its window: data, prompts, providers, runs and statistics.

The public interface is the command line and its files. These modules are internal and may change.
"""

__version__ = "1.0.0"
