"""What a provider offers today: its models with their prices and last days, and whether a key works there."""

import contextlib
import math
from dataclasses import dataclass
from datetime import date
from typing import Any

from workbench.providers.failures import Failure
from workbench.providers.gateway import Gateway
from workbench.providers.model import Model, Price
from workbench.providers.presets import Preset, presets
from workbench.providers.prices import price_of
from workbench.system.errors import UserError
from workbench.system.phrasing import day
from workbench.system.progress import Progress


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    price: Price | None
    ends: date | None

    @property
    def in_words(self) -> str:
        facts = []
        if self.price and self.price.output:
            facts.append(self.price.in_words)
        if self.ends:
            facts.append(f"{'shuts down' if self.ends > date.today() else 'retired'} on {day(self.ends)}")
        return f"{self.name}  –  {'; '.join(facts)}" if facts else self.name


@dataclass(frozen=True, slots=True)
class Offer:
    models: list[Listed]
    proves_key: bool  # false where the list is given to anyone


def list_models(gateway: Gateway, model: Model, progress: Progress, key: str | None = None) -> list[Listed]:
    """Those at the model's address, the cheapest first and those that are ending last."""
    progress.report("Asking for the list of models")
    entries = gateway.wait(gateway.endpoint(model, progress, key).listing(), progress)
    if isinstance(entries, Failure):
        raise UserError(entries.text)
    listed = {_listed(model, entry) for entry in entries}
    # A model with a price for input alone writes no text: it embeds, or moderates.
    return sorted((each for each in listed if not each.price or each.price.output or not each.price.input), key=_order)


def try_key(gateway: Gateway, model: Model, progress: Progress, key: str | None = None) -> Offer:
    """`key` is tried in place of the saved one."""
    endpoint = gateway.endpoint(model, progress, key)
    path = model.preset.key_test
    if path != "/models":
        answer = gateway.wait(endpoint.fetch(path), progress)
        if isinstance(answer, Failure):
            raise UserError(answer.text)
    models = list_models(gateway, model, progress, key)
    if not endpoint.has_key:
        return Offer(models, True)
    without_key = gateway.wait(gateway.endpoint(model, progress, "").fetch(path), progress)
    return Offer(models, isinstance(without_key, Failure))


def discover(gateway: Gateway, progress: Progress) -> list[tuple[Preset, list[Listed]]]:
    """The local servers that are running on their usual ports, with their models."""
    found = []
    for preset in presets().values():
        if preset.discover:
            with contextlib.suppress(UserError):
                found.append((preset, list_models(gateway, Model(model="any", provider=preset.key), progress)))
    return found


def _listed(like: Model, entry: dict[str, Any]) -> Listed:
    name = entry["id"].removeprefix("models/")
    known = like.preset.retiring.get(name)
    ends = known["ends"] if known and "shutdown_date" not in entry else None
    with contextlib.suppress(ValueError):
        ends = date.fromisoformat(str(entry.get("shutdown_date"))[:10])
    return Listed(name, price_of(like.model_copy(update={"model": name, "price": None, "batch": False})), ends)


def _order(listed: Listed) -> tuple[bool, float, str]:
    price = listed.price
    cost = price.of(1, 1) if price and price.output else math.inf
    return listed.ends is not None, cost, listed.name.casefold()
