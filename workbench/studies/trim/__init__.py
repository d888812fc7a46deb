"""Trims a prompt: its parts are left out at random on half of the items, and the other half test a shorter prompt.

A trim is stored, paid for and resumed as a search whose only candidate is that prompt.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
