"""Results as people get them: sentences in `text`, figures in `charts`, documents in `document`, files in `exports`.

The modules here put sentences and figures together as the views of the Results screen. Nothing in this package draws.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
