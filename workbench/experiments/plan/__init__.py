"""An experiment as a run freezes it: its items, its prompts, and what makes it the same run as another."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
