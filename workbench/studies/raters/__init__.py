"""People who rate a sample of a run's replies blind, as a check on its judge."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
