"""One call to a model: what is asked, and what comes of it."""

from dataclasses import dataclass

from workbench.chat import Conversation, Reply


@dataclass(frozen=True, slots=True)
class Request:
    """A conversation that a job wants answered."""

    conversation: Conversation
    repeat: int = 1
    temperature: float | None = None  # in place of the model's
    purpose: object = None  # the asker's own; it comes back with the outcome
    seed: int | None = None  # of the sample that a sampled reply belongs to; it is never sent


@dataclass(frozen=True, slots=True)
class Outcome:
    """The reply to a request, or why there is none."""

    request: Request
    cache_key: bytes
    reply: Reply | None
    failure: str | None = None
    from_batch: bool = False  # stored when its batch was collected, but paid for by this job

    @property
    def keyed_reply(self) -> tuple[bytes, Reply | None]:
        return self.cache_key, self.reply

    @property
    def reused(self) -> bool:
        return self.reply is not None and self.reply.cache_id is not None and not self.from_batch
