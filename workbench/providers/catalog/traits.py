"""What the replies of models have shown about them, kept for the person and not for one workspace."""

import functools
import logging
import threading
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from workbench.system import paths
from workbench.system.errors import UserError
from workbench.system.records import Record
from workbench.system.safe_writes import save_text

_lock = threading.Lock()


class Traits(Record):
    """What is known of one model at one reasoning effort."""

    reasons_since: float | None = None  # when a reply first showed it
    starts_amid_reasoning: bool = False  # its server leaves out the opening mark
    is_in_a_cloud: bool = False  # a server on this computer only passes its calls on
    takes_tools_by_responses: bool = False  # and in no other way
    effort: str | None = None  # the reasoning effort that it took in place of the one that was asked for
    rejected: list[str] = []  # the settings that it last would not take; a run of reused replies reports them


def traits_of(model: str) -> Traits:
    """`model` is a model's `traits_key`."""
    return _known(paths.home()).get(model) or _unknown()


def remember(model: str, **traits: object) -> None:
    with _lock:
        before = traits_of(model)
        after = before.model_copy(update=traits)
        if after == before:
            return
        known = _known(paths.home())
        known[model] = after
        try:
            save_text(_file(paths.home()), TypeAdapter(dict[str, Traits]).dump_json(known, indent=1).decode())
        except UserError as error:  # it is learnt again next time
            logging.getLogger(__name__).warning("%s", error)


@functools.cache
def _known(home: Path) -> dict[str, Traits]:
    try:
        saved = _file(home).read_bytes()
        return TypeAdapter(dict[str, Traits]).validate_json(saved)
    except (OSError, ValidationError):
        return {}


@functools.cache
def _unknown() -> Traits:
    return Traits()


def _file(home: Path) -> Path:
    return home / "models.json"
