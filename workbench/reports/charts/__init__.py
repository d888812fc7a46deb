"""Charts and tables as values, which the window draws and the documents hold."""

import lazy_loader

# The names are in __init__.pyi. Each is loaded when it is first asked for, so that none brings in another's libraries.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
