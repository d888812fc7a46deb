"""Results as people get them: sentences in `text`, figures in `charts`, documents in `document`, files in `exports`.

The modules here put sentences and figures together as the views of the Results screen. Nothing in this package draws.
"""

import lazy_loader

# The names are in __init__.pyi. Each is loaded when it is first asked for, so that none brings in another's libraries.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
