"""The providers that Tonebench knows, and how each differs from OpenAI's interface."""

import functools
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, TypedDict

from workbench.providers.catalog.addresses import host_of, origin_of
from workbench.system import paths


class Retirement(TypedDict):
    """A model's last day, and those that take its place."""

    ends: date
    successors: list[str]


@dataclass(frozen=True, slots=True)
class Preset:
    """One provider, as providers.yaml describes it."""

    key: str
    name: str
    about: str = ""
    address: str = ""  # empty where each customer has their own
    path: str = ""  # added to such an address
    hosts: list[str] = field(default_factory=list)  # the endings of such addresses
    key_env: str = ""  # set for providers that need a key
    key_starts: list[str] = field(default_factory=list)  # how its keys begin, and no other provider's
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
    cuts_beyond: int = 0  # tokens: its usual context, if it shortens a longer prompt without a word
    lacks: dict[str, list[str]] = field(default_factory=dict)  # features, by a pattern of the models' names
    most_tools: int = 0  # in one call, where it has a limit
    most_pictures: int = 0
    dear_pictures: str = ""  # a pattern of the models that bill a picture as far more tokens than others do
    has_responses: bool = False  # its reasoning models take tools only through that protocol
    strict_schemas: Literal["never", "if closed", "always"] = "never"  # when a reply's schema is sent as strict
    strict_turns: bool = False  # the user must open, and the two sides take turns
    call_ids: str = ".+"  # a pattern that the id of a call of a tool must match
    # Its own fields that it wants back with a call of a tool, or with an assistant's message. Each has the dummy to
    # send where there is none, as in an imported conversation.
    carried_by_calls: dict[str, Any] = field(default_factory=dict)
    carried_by_messages: dict[str, Any] = field(default_factory=dict)
    refuses_with_500: bool = False  # so it answers a picture without a projector, or turns that its template rejects
    ceiling: int = 64
    batch_requests: int = 0  # the most in one batch; 0 where batches are not offered in OpenAI's way
    batch_megabytes: int = 200
    batch_share: float = 0.5  # of the usual price, where the list has none for batches

    def issued(self, key: str) -> bool:
        return key.startswith(tuple(self.key_starts))

    def owns(self, address: str) -> bool:
        if self.hosts:
            return address.startswith("https://") and host_of(address).endswith(tuple(self.hosts))
        return bool(self.address) and origin_of(address).replace("127.0.0.1", "localhost") == origin_of(self.address)


@functools.cache
def presets() -> dict[str, Preset]:
    return {key: Preset(key, **entry) for key, entry in paths.yaml_resource("providers.yaml").items()}


def preset_at(address: str) -> Preset:
    """Ports 8000 and 8080 serve paid proxies as often as local models, so they identify nothing."""
    for preset in presets().values():
        if preset.owns(address) and (preset.discover or not preset.local):
            return preset
    return presets()["other"]
