"""What any part may need of the computer and the user: child processes, paths, downloads, logs, safe saving,
progress, errors and the phrasing of numbers.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
