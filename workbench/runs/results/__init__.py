"""A run, or a table of trials from elsewhere, analysed once for every view of it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
