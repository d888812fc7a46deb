"""From a file as people have it to a table that an experiment can ask about.

A reader gives a `Table` of text, and `Roles` say what its columns mean.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
