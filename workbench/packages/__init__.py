"""A run as a package that others can open and run again: what describes it, what is kept out of it, and opening one."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
