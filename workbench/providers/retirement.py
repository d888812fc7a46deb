"""Tells of a model that is retired or about to be, and finds others to use."""

import time
from dataclasses import dataclass
from datetime import date

from workbench.providers.catalog.model import Model
from workbench.providers.gateway import Gateway
from workbench.providers.offers import Listed, list_models
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import day, listing

_OFFERED = 3
_LIST_SECONDS = 300  # the designer asks after every edit


@dataclass(frozen=True, slots=True)
class Retiring:
    """A model that is gone or going, with others to use instead."""

    model: Model
    ends: date | None  # None if it is only missing from the provider's list
    others: list[str]

    @property
    def text(self) -> str:
        name = self.model.model
        if self.ends is None:
            said = f"{self.model.preset.name} does not list {name}, so it may be retired or misspelt."
        elif self.ends > date.today():
            said = f"{name} shuts down on {day(self.ends)}. After that, no run with it can be repeated."
        else:
            said = f"{name} was retired on {day(self.ends)}. Calls will fail, or another model will answer them."
        return f"{said} You could use {listing(self.others, 'or')}." if self.others else said


class Retirements:
    """Asks providers which models are ending, and keeps their lists for a while."""

    def __init__(self) -> None:
        self._lists: dict[str, tuple[float, list[Listed]]] = {}  # by address, with their times

    def of(self, gateway: Gateway, model: Model, progress: Progress) -> Retiring | None:
        """The provider's own list decides. Without it, what the preset knows is told."""
        if model.preset.local or model.preset.deployments:
            return None
        return _retiring(model, self._list(gateway, model, progress))

    def as_last_told(self, model: Model) -> Retiring | None:
        """Without asking anyone."""
        _, listed = self._lists.get(model.address, (None, []))
        return _retiring(model, listed)

    def _list(self, gateway: Gateway, model: Model, progress: Progress) -> list[Listed]:
        asked, listed = self._lists.get(model.address, (None, []))
        if asked is None or time.monotonic() - asked > _LIST_SECONDS:
            try:
                listed = list_models(gateway, model, progress)
            except UserError:  # the run itself will say what is wrong with the key or the network
                listed = []
            self._lists[model.address] = (time.monotonic(), listed)
        return listed


def _retiring(model: Model, listed: list[Listed]) -> Retiring | None:
    own = next((entry for entry in listed if entry.name == model.model), None)
    known = model.preset.retiring.get(model.model)
    ends = own.ends if own else known and known["ends"]
    if not ends and (own or not _is_missing(model, listed)):
        return None
    lasting = [entry.name for entry in listed if not entry.ends and entry.price and entry.price.output]
    names = {entry.name for entry in listed}
    successors = [name for name in (known["successors"] if known else []) if name in names or not listed]
    if own and own.successor:
        successors.insert(0, own.successor)
    return Retiring(model, ends or None, list(dict.fromkeys([*successors, *lasting]))[:_OFFERED])


def _is_missing(model: Model, listed: list[Listed]) -> bool:
    """A list may have only the dated name behind an alias, and an unknown server's list may be anything."""
    stem = model.model.removeprefix("models/").removesuffix("-latest").partition(":")[0]
    return bool(listed) and bool(model.preset.key_env) and not any(entry.name.startswith(stem) for entry in listed)
