"""One call to a model: what is asked, and what comes of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Request:
    messages: list[dict[str, str]]
    repeat: int = 1
    temperature: float | None = None  # in place of the model's
    purpose: object = None  # the asker's own; it comes back with the outcome


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    finish: str  # "stop", "length" or "refused"
    served_model: str | None
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    seconds: float
    created: float
    cache_id: int | None = None  # set on a reply that is reused


@dataclass(frozen=True, slots=True)
class Outcome:
    request: Request
    cache_key: bytes
    reply: Reply | None
    failure: str | None = None

    @property
    def reused(self) -> bool:
        return self.reply is not None and self.reply.cache_id is not None
