"""What differs by task: what each needs of the data, offers to templates, and measures by default.

No other package branches on a task's name. It looks the task up in `TASKS` and asks it.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
