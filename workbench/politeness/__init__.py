"""How polite a text is, and which phrases make it so.

Everything outside this package sees only the `Scorer` interface.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
