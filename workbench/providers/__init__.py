"""Everything between a prompt and a model's reply: providers, keys, prices, limits, retries and the budget.

A `Session` spends a `Ledger` on some `Work` through the one `Gateway`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
