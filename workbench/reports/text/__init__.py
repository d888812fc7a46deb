"""Every sentence about results. It words the analysis's claims once, for the window, the commands and each document."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
