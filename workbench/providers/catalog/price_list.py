"""The list of prices that is in use: the one that genai-prices bundles, or a newer one that the user fetched."""

import functools
import json
import logging
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from workbench.system import paths
from workbench.system.downloads import fetching
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.safe_writes import replacing

# The library's data has no date of its own, so this is the day on which that version was released.
BUNDLED_VERSION = "0.4.0"
BUNDLED_DATE = date(2026, 12, 16)
ADDRESS = "https://genai-prices.pydantic.dev/v1/prices"
_TITLE = "the prices"


@dataclass(frozen=True, slots=True, eq=False)
class PriceList:
    """The listed prices of all hosts, as of one day."""

    snapshot: Any  # of genai-prices
    date: date


def price_list() -> PriceList:
    return _loaded(_file())


def refresh_prices(progress: Progress) -> None:
    progress.report(f"Downloading {_TITLE}")
    with fetching(ADDRESS, _TITLE) as response:
        content = response.read()
    if _snapshot(content) is None:
        raise UserError("What came is no list of prices that this Tonebench can read. The old prices still hold.")
    with replacing(_file()) as draft:
        draft.write_bytes(content)
    _loaded.cache_clear()


def _file() -> Path:
    return paths.home() / "prices.json"


@functools.lru_cache(maxsize=1)
def _loaded(file: Path) -> PriceList:
    from genai_prices.data_snapshot import get_snapshot, set_custom_snapshot

    snapshot = None
    fetched = date.fromtimestamp(file.stat().st_mtime) if file.exists() else date.min
    if fetched >= BUNDLED_DATE:
        snapshot = _snapshot(file.read_bytes())
    set_custom_snapshot(snapshot)  # its units of billing take effect only so
    return PriceList(get_snapshot(), fetched if snapshot else BUNDLED_DATE)


def _snapshot(content: bytes) -> Any:
    """None if it is no list of prices. The library reads one only straight from the network, and keeps no copy."""
    from genai_prices.data_snapshot import DataSnapshot
    from genai_prices.types import _providers_from_raw
    from genai_prices.units import UnitRegistry, _get_registry

    try:
        document = json.loads(content)
        is_bare = isinstance(document, list)
        registry = _get_registry() if is_bare else UnitRegistry(document["units"])
        providers = _providers_from_raw(document if is_bare else document["providers"], registry)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        logging.getLogger(__name__).warning("Unreadable prices: %s", error)
        return None
    return DataSnapshot(providers, from_auto_update=True, _registry=registry) if providers else None
