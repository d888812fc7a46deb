"""One grader for each kind of measure: what calls a score needs, if any, and how to read it.

`measures/` has the kinds that a user adds; `accuracy` and `rating` are those that a task brings.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
