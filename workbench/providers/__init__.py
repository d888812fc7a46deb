"""Everything between a prompt and a model's reply: providers, keys, prices, limits, retries and the budget.

A `Session` spends a `Ledger` on some `Work` through the one `Gateway`.
"""

from workbench.providers.calls import Outcome, Reply, Request
from workbench.providers.catalog.model import Judge, Model, Price
from workbench.providers.catalog.presets import Preset, presets
from workbench.providers.catalog.prices import price_of
from workbench.providers.gateway import Gateway
from workbench.providers.keys import ConsentNeeded, Keys
from workbench.providers.scheduling.ledger import Ledger
from workbench.providers.session import Session, Work

__all__ = [
    "ConsentNeeded",
    "Gateway",
    "Judge",
    "Keys",
    "Ledger",
    "Model",
    "Outcome",
    "Preset",
    "Price",
    "Reply",
    "Request",
    "Session",
    "Work",
    "presets",
    "price_of",
]
