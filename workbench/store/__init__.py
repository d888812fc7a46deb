"""The workspace: one SQLite file that holds all of a user's work, and never a key.

All SQL is in this package.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
