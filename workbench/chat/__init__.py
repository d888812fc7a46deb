"""What is said to a model and what comes back, as plain values that every other package shares."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
