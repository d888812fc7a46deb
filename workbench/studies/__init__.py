"""The studies and the long jobs that are built on runs, each whole in its own package."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
