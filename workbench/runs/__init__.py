"""A launched experiment: asking, scoring, stopping early, and loading its results.

Trying a few items, grading again and adding a measure all take the one path of `pipeline`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
