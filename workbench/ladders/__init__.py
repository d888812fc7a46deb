"""A ladder: one text in five levels of politeness. Any experiment may use one; `studies.lans` builds them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
