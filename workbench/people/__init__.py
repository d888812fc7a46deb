"""Asking people: the pages and sheets that go out, and the answers that come back.

The ranking survey and a run's `Panel` of raters share the foreword, the page's frame and the code that is sent back.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
