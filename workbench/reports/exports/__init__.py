"""Results as files for other programs: tables with their codebook, JSON, an R script, and a package."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
