"""Pure functions from a table of trials to typed results. docs/methods.md gives the reasons.

The table has the columns item, variant, model (both categorical) and score, and may have more.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
