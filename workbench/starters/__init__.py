"""Experiments that need little designing: the ready-made ones, two pasted prompts, and a sheet of conditions."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
