"""An experiment before it runs: from an editable `Design` to a checked, priced and frozen `Plan`.

The window and the command line both go this way.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
