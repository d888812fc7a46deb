"""What a provider offers today: its models with their prices and last days, and whether a key works there."""

import contextlib
import math
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from workbench.providers.catalog.model import Model, Price
from workbench.providers.catalog.presets import Preset, presets
from workbench.providers.catalog.prices import price_of
from workbench.providers.gateway import Gateway
from workbench.providers.protocols.failures import CallFailure
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import day

if TYPE_CHECKING:
    from openai.types import Model as ListedModel


@dataclass(frozen=True, slots=True)
class Listed:
    """A model in its provider's list."""

    name: str
    price: Price | None
    ends: date | None
    successor: str | None = None
    is_in_a_cloud: bool = False

    @property
    def in_words(self) -> str:
        facts = []
        if self.price and self.price.output:
            facts.append(self.price.in_words)
        if self.is_in_a_cloud:
            facts.append("runs in Ollama's cloud, so prompts leave this computer")
        if self.ends:
            facts.append(f"{'shuts down' if self.ends > date.today() else 'retired'} on {day(self.ends)}")
        if self.ends and self.successor:
            facts.append(f"then use {self.successor}")
        return f"{self.name}  –  {'; '.join(facts)}" if facts else self.name


@dataclass(frozen=True, slots=True)
class Offer:
    """What came of trying a key."""

    models: list[Listed]
    proves_key: bool  # false where the list is given to anyone


def list_models(gateway: Gateway, model: Model, progress: Progress, key: str | None = None) -> list[Listed]:
    """Those at the model's address, the cheapest first and those that are ending last."""
    progress.report("Asking for the list of models")
    endpoint = gateway.endpoint(model, progress, key)
    entries = gateway.wait(endpoint.listing(), progress)
    if isinstance(entries, CallFailure):
        raise UserError(entries.text)
    gateway.wait(endpoint.ollama_tags(entries), progress)
    listed = {_listed(model, entry) for entry in entries}
    return sorted(filter(_writes_text, listed), key=_order)


def try_key(gateway: Gateway, model: Model, progress: Progress, key: str | None = None) -> Offer:
    """`key` is tried in place of the saved one."""
    endpoint = gateway.endpoint(model, progress, key)
    path = model.preset.key_test
    if path != "/models":
        answer = gateway.wait(endpoint.fetch(path), progress)
        if isinstance(answer, CallFailure):
            raise UserError(answer.text)
    models = list_models(gateway, model, progress, key)
    if not endpoint.has_key:
        return Offer(models, True)
    without_key = gateway.wait(gateway.endpoint(model, progress, "").fetch(path), progress)
    return Offer(models, isinstance(without_key, CallFailure))


def discover(gateway: Gateway, progress: Progress) -> list[tuple[Preset, list[Listed]]]:
    """The local servers that are running on their usual ports, with their models."""
    found = []
    for preset in presets().values():
        if preset.discover:
            with contextlib.suppress(UserError):
                found.append((preset, list_models(gateway, Model(model="any", provider=preset.key), progress)))
    return found


def _listed(like: Model, entry: "ListedModel") -> Listed:
    name = entry.id.removeprefix("models/")
    told = entry.to_dict(warnings=False)  # each provider has keys of its own
    known = like.preset.retiring.get(name)
    ends = known["ends"] if known and "shutdown_date" not in told else None
    with contextlib.suppress(ValueError):
        ends = date.fromisoformat(str(told.get("shutdown_date") or told.get("deprecation"))[:10])
    successor = told.get("deprecation_replacement_model")
    model = like.model_copy(update={"model": name, "price": None, "batch": False})
    return Listed(
        name=name,
        price=price_of(model),
        ends=ends,
        successor=successor if isinstance(successor, str) else None,
        is_in_a_cloud=model.is_in_a_cloud,
    )


def _writes_text(listed: Listed) -> bool:
    """A model with a price for input alone does not: it embeds, or moderates."""
    price = listed.price
    return not (price and price.input and not price.output)


def _order(listed: Listed) -> tuple[bool, bool, float, str]:
    price = listed.price
    cost = price.of(1, 1) if price and price.output else math.inf
    return listed.ends is not None, listed.is_in_a_cloud, cost, listed.name.casefold()
