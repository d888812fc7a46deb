"""A model name at a provider, with its settings."""

import re
from pathlib import PureWindowsPath
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from workbench.providers.catalog.addresses import host_of, is_local, normal_address
from workbench.providers.catalog.features import CallFeature
from workbench.providers.catalog.presets import Preset, preset_at, presets
from workbench.providers.catalog.traits import traits_of
from workbench.system.errors import UserError
from workbench.system.text.personal_paths import without_folder
from workbench.system.text.phrases import listing

BUILTIN = "builtin"
REASONING_LIMIT = 8192
_CEILING = 16_384
_REASONING_CEILING = 32_768
_BUILTIN_CEILING = 2048  # a longer reply would take minutes
_CLOUD_TAGS = ("-cloud", ":cloud")
_CLOUD_HOST = "ollama.com"


class Price(BaseModel):
    """US dollars for a million tokens."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    input: float = Field(ge=0)
    output: float = Field(ge=0)

    @property
    def in_words(self) -> str:
        return f"{_in_dollars(self.input)} in, {_in_dollars(self.output)} out"

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


def _in_dollars(amount: float) -> str:
    is_whole_cents = round(amount, 2) == round(amount, 6)
    return f"${amount:.2f}" if is_whole_cents else f"${amount:.4g}"


class Model(BaseModel):
    """A model's name at an address, with the settings of its calls."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    is_judge: ClassVar[bool] = False
    usual_limit: ClassVar[int] = 1024  # the automatic token limit, unless the model reasons

    model: str = Field(min_length=1)
    name: str | None = None
    provider: str | None = None
    base_url: str | None = None
    key_env: str | None = Field(default=None, pattern=r"^[A-Za-z_]\w*$")
    key_name: str | None = None  # one of several keys saved for the address
    temperature: float | None = Field(default=0.0, ge=0, le=2)
    max_tokens: int | None = Field(default=None, ge=1, le=1_000_000)
    seed: int | None = Field(default=None, ge=0, lt=2**31)
    reasoning_effort: str | None = None
    concurrency: int | None = Field(default=None, ge=1, le=4096)
    requests_per_minute: float | None = Field(default=None, gt=0)
    tokens_per_minute: float | None = Field(default=None, gt=0)
    timeout: float | None = Field(default=None, gt=0)
    price: Price | None = None
    batch: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"model": given} if isinstance(given, str) else given

    @field_validator("base_url")
    @classmethod
    def _normal(cls, address: str | None) -> str | None:
        try:
            return address and normal_address(address)
        except UserError as error:
            raise ValueError(str(error)) from error

    @model_validator(mode="after")
    def _has_an_address(self) -> Self:
        if self.provider is not None and self.provider not in presets():
            raise ValueError(f"There is no provider “{self.provider}”. Choose {listing(presets(), 'or')}.")
        if not self.address:
            raise ValueError(f"{self.preset.name} needs an address (base_url).")
        if self.batch and not self.preset.batch_requests:
            able = listing(preset.name for preset in presets().values() if preset.batch_requests and preset.key_env)
            raise ValueError(f"Tonebench cannot send batches to {self.preset.name}, but it can to {able}.")
        return self

    @property
    def label(self) -> str:
        return without_folder(self.name) if self.name else self.public_name

    @property
    def public_name(self) -> str:
        """A file goes without its folder, which may name its owner."""
        return PureWindowsPath(self.model).stem if self.is_own_file else without_folder(self.model)

    @property
    def preset(self) -> Preset:
        if self.provider:
            return presets()[self.provider]
        return preset_at(self.base_url) if self.base_url else presets()["openai"]

    @property
    def builtin(self) -> bool:
        return self.provider == BUILTIN and not self.base_url

    @property
    def is_own_file(self) -> bool:
        """If so, `model` is the path of a GGUF file."""
        return self.builtin and self.model.lower().endswith(".gguf")

    @property
    def address(self) -> str:
        if self.builtin:
            return BUILTIN
        address, path = self.base_url or self.preset.address, self.preset.path
        return address + path if address and path and not address.endswith("/v1") else address

    @property
    def local(self) -> bool:
        return self.builtin or is_local(self.address)

    @property
    def is_in_a_cloud(self) -> bool:
        """Whether Ollama passes its calls on to its own servers, so that they leave this computer and have a price."""
        if self.preset.key == "ollama" and (self.model.endswith(_CLOUD_TAGS) or host_of(self.address) == _CLOUD_HOST):
            return True
        return traits_of(self.place).is_in_a_cloud

    @property
    def is_on_own_hardware(self) -> bool:
        return self.preset.local and not self.is_in_a_cloud

    @property
    def ignored_settings(self) -> list[str]:
        """Those that its provider accepts and does not heed."""
        ignored = list(self.preset.ignores)
        for pattern, settings in self.preset.ignored_by_models.items():
            if re.search(pattern, self.model):
                ignored += settings
        return ignored

    @property
    def known_lacks(self) -> list[CallFeature]:
        """By the presets. A probe has the last word, since providers catch up."""
        lacks: list[CallFeature] = []
        for pattern, features in self.preset.lacks.items():
            if re.search(pattern, self.model):
                lacks += map(CallFeature, features)
        return lacks

    @property
    def is_asked_to_reason(self) -> bool:
        return self.reasoning_effort not in {None, "none"} and "reasoning_effort" not in self.preset.ignores

    @property
    def has_shown_reasoning(self) -> bool:
        return traits_of(self.traits_key).reasons_since is not None

    @property
    def reasons(self) -> bool:
        """Whether to allow for tokens that it spends on thinking before it answers."""
        return self.is_asked_to_reason or self.has_shown_reasoning

    @property
    def place(self) -> str:
        """Its address and name, whatever its settings."""
        return f"{self.address} {self.model}"

    @property
    def traits_key(self) -> str:
        """What is learnt of a model holds for one effort: some reject a temperature only while they reason."""
        return f"{self.place} {self.reasoning_effort or ''}".strip()

    @property
    def token_limit(self) -> int:
        return self.max_tokens or (REASONING_LIMIT if self.reasons else self.usual_limit)

    @property
    def highest_limit(self) -> int:
        """To which the automatic limit is raised for a reply that it cut off."""
        ceiling = _REASONING_CEILING if self.reasons else _CEILING
        if self.builtin:
            ceiling = _BUILTIN_CEILING
        return self.max_tokens or max(ceiling, self.token_limit)

    @property
    def seconds(self) -> float:
        if self.timeout:
            return self.timeout
        if self.reasons:
            return 600
        return 300 if self.local else 180

    def batched(self, wanted: bool) -> Self:
        """With its calls sent as batches, where the provider takes them, or else one by one."""
        return self.model_copy(update={"batch": wanted and bool(self.preset.batch_requests)})


class Judge(Model):
    """A model that scores replies. It gives its reasons first, so its automatic limit is higher."""

    is_judge = True
    usual_limit = 2048

    @classmethod
    def of(cls, model: Model) -> "Judge":
        return cls.model_validate(model.model_dump())
