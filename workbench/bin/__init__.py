"""What goes into the bin from inside a dataset, a design or a run, and how anything is restored from it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
