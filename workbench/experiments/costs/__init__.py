"""The calls, money and time of any work that calls a model, and the budget to propose for it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
