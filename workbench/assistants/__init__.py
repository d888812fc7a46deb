"""Help from a model with writing: test inputs, further wordings, rewrites, checks, and a second reading."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
