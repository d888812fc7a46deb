"""What Tonebench tells of itself: the manual's pages, and the licences of its parts."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
