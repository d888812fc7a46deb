"""Documents. Each is a function that composes the blocks of `blocks`, and each writer knows only those blocks.

`web_page` and `word` are two of the writers. The third, for PDF, needs Qt and is in ui.charts.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
