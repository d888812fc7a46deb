"""Sorts a run's failures into a few kinds, which a model may name and which may become checks."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
