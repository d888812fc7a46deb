"""What belongs to the person rather than to a workspace."""

import contextlib
import logging
import threading
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ValidationError

from workbench.system import paths
from workbench.system.errors import UserError
from workbench.system.safe_writes import save_text

Theme = Literal["system", "light", "dark"]
_lock = threading.Lock()


class Preferences(BaseModel):
    """The settings that hold in every workspace that this person opens."""

    theme: Theme = "system"
    scorer: str = "tonebench"
    keep_awake: bool = True
    recent: list[str] = []
    addresses: dict[str, str] = {}  # by provider, the last one that was typed and used
    key_names: dict[str, list[str]] = {}  # by address; a keychain cannot list its entries
    # Consent is kept here because a workspace may come from someone else.
    approved: list[tuple[str, str]] = []  # (environment variable, address)


def load() -> Preferences:
    try:
        return Preferences.model_validate_json((paths.home() / "preferences.json").read_bytes())
    except (OSError, ValidationError):
        return Preferences()


@contextlib.contextmanager
def editing() -> Iterator[Preferences]:
    with _lock:
        preferences = load()
        yield preferences
        try:
            save_text(paths.home() / "preferences.json", preferences.model_dump_json(indent=1))
        except UserError as error:
            logging.getLogger(__name__).warning("%s", error)
