"""Lans's study of politeness levels: the search for a ladder's wordings, the survey, and his analysis."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
