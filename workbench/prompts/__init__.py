"""Templates: checking them, rendering them safely, and turning one into variants.

A template is untrusted code, so it only ever runs in a sandbox inside a helper process.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
