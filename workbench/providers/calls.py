"""One call to a model: what is asked, and what comes of it."""

from dataclasses import dataclass

from workbench.chat import without_reasoning


@dataclass(frozen=True, slots=True)
class Request:
    messages: list[dict[str, str]]
    repeat: int = 1
    temperature: float | None = None  # in place of the model's
    purpose: object = None  # the asker's own; it comes back with the outcome
    seed: int | None = None  # of the sample that a sampled reply belongs to; it is never sent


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
    cache_id: int | None = None  # set on a reply that is already stored
    reasoned: bool = False  # known only as it arrives

    @property
    def holds_only_thinking(self) -> bool:
        """Whether it reached its token limit before any answer."""
        return self.finish == "length" and not without_reasoning(self.text)


@dataclass(frozen=True, slots=True)
class Outcome:
    request: Request
    cache_key: bytes
    reply: Reply | None
    failure: str | None = None
    from_batch: bool = False  # stored when its batch was collected, but paid for by this job

    @property
    def reused(self) -> bool:
        return self.reply is not None and self.reply.cache_id is not None and not self.from_batch
