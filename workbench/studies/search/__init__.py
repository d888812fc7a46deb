"""Searches for a better wording: candidates race on half of the items, and the other half test the winner once.

Each round of the race is an unlisted run on the one pipeline, and the test is an ordinary run.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
