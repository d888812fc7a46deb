"""Looking after a prompt that is in use: asking it again, and trying it on its model's successor."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
