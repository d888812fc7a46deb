"""The providers that Tonebench knows, and how each differs from OpenAI's interface."""

import functools
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypedDict

from workbench.providers.catalog.addresses import host_of, origin_of
from workbench.system import paths


class Retirement(TypedDict):
    ends: date
    successors: list[str]


@dataclass(frozen=True, slots=True)
class Preset:
    key: str
    name: str
    about: str = ""
    address: str = ""  # empty where each customer has their own
    path: str = ""  # added to such an address
    hosts: list[str] = field(default_factory=list)  # the endings of such addresses
    key_env: str = ""  # set for providers that need a key
    key_page: str = ""
    prices: str = ""  # the provider's id in genai-prices
    renames: dict[str, str] = field(default_factory=dict)
    rejects: list[str] = field(default_factory=list)
    ignores: list[str] = field(default_factory=list)
    ignored_by_models: dict[str, list[str]] = field(default_factory=dict)  # by a pattern of their names
    ignores_while_reasoning: list[str] = field(default_factory=list)
    most_temperature: float = 2
    strictness: dict[str, Any] = field(default_factory=dict)  # sent along, so that no host ignores a setting
    listing_headers: dict[str, str] = field(default_factory=dict)
    key_test: str = "/models"  # a path that answers only to a good key
    deployments: bool = False  # models go by names that the customer gave, which its list does not have
    hints: dict[str, str] = field(default_factory=dict)  # what to advise when it turns every call down in these words
    keeps_to_limit: bool = False  # it counts reasoning within the token limit, and so never bills more than that
    retiring: dict[str, Retirement] = field(default_factory=dict)  # for when its own list does not tell
    local: bool = False  # runs on the user's own hardware, so it is free
    discover: bool = False  # looked for on its usual port
    cuts_prompts: bool = False
    ceiling: int = 64
    batch_requests: int = 0  # the most in one batch; 0 where batches are not offered in OpenAI's way
    batch_megabytes: int = 200
    batch_share: float = 0.5  # of the usual price, where the list has none for batches

    def owns(self, address: str) -> bool:
        if self.hosts:
            return address.startswith("https://") and host_of(address).endswith(tuple(self.hosts))
        return bool(self.address) and origin_of(address).replace("127.0.0.1", "localhost") == origin_of(self.address)


@functools.cache
def presets() -> dict[str, Preset]:
    return {key: Preset(key, **entry) for key, entry in paths.yaml_resource("providers.yaml").items()}


def preset_at(address: str) -> Preset:
    """Ports 8000 and 8080 serve paid proxies as often as local models, so they identify nothing."""
    known = (each for each in presets().values() if each.owns(address) and (each.discover or not each.local))
    return next(known, presets()["other"])
