"""The command line: the window's work through the same code, for servers and scripts.

Its commands, flags and JSON keys are a public interface. Each command imports what it needs when it runs, so that
the window and the quick commands do not wait for the slow ones.
"""

from workbench.cli.desktop import Desktop
from workbench.cli.main import main

__all__ = ["Desktop", "main"]
