"""What is written down about a job's batches, so that no call is ever handed in twice."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from workbench.chat import Reply
from workbench.providers.catalog.model import Judge, Model
from workbench.providers.protocols.failures import CallFailure
from workbench.providers.protocols.interface import CHAT_COMPLETIONS
from workbench.providers.scheduling.ledger import Ledger
from workbench.system.records import Record

# Each stage is saved before its step is taken. Only while "creating" is it unknown whether the provider has the batch.
Stage = Literal["uploading", "creating", "waiting", "clearing", "closed"]


class Batch(Record):
    """One file of a model's calls, and how far it has come."""

    mark: str  # ours; it goes into the batch's metadata and the name of its file
    model: Model
    is_judge: bool
    stage: Stage = "uploading"
    created: float
    calls: int
    size: int  # bytes of text in its calls
    beside: int  # the same, of the model's batches that were waiting when it was made
    limit: int  # of tokens for each reply
    settings: list[str]  # those that its calls carry
    path: str = CHAT_COMPLETIONS  # of the one protocol that its calls go by
    input_file: str | None = None
    result_files: list[str] = []
    asked: float = 0  # when the provider was asked to create it, or that was last in doubt
    is_withdrawn: bool = False  # it did not appear in the provider's list, and its file was deleted
    id: str | None = None  # the provider's
    finished: int = 0  # calls, as the provider last counted them
    has_replies: bool = False
    room: int | None = None  # if it was above the quota: the size that may wait at once from now on
    is_stopping: bool = False

    @property
    def called(self) -> Model:
        return Judge.of(self.model) if self.is_judge else self.model

    @property
    def file_name(self) -> str:
        return f"tonebench-{self.mark}.jsonl"

    def is_for(self, model: Model) -> bool:
        return (self.model.address, self.model.model) == (model.address, model.model)


class SentLine(NamedTuple):
    """One call in a batch."""

    id: bytes
    cache_key: bytes
    reserved: float
    strikes: float


class BatchLine(NamedTuple):
    """A call that was handed in. Its result stays in the book until the job has saved what follows from it."""

    result: Reply | CallFailure | None  # None while it waits
    strikes: float


class Book(Protocol):
    """Of one job. Each change is saved at once, and whole."""

    def all(self) -> list[Batch]: ...

    def add(self, batch: Batch, lines: Sequence[SentLine]) -> None: ...

    def update(self, batch: Batch) -> None: ...

    def waiting(self) -> tuple[float, int]:
        """The worst case of the calls that wait, and their number."""

    def results_held(self) -> int: ...

    def lines(self, ids: Sequence[bytes]) -> Mapping[bytes, BatchLine]: ...

    def waiting_in(self, batch: Batch, ids: Sequence[bytes] | None = None) -> list[SentLine]:
        """Those of these ids, or else some of all."""

    def settle(self, results: Sequence[tuple[SentLine, Reply | CallFailure]], ledger: Ledger) -> None:
        """Replies go into the cache, and the ledger's books are saved with them."""

    def free(self, batch: Batch) -> None:
        """Forget the calls that wait in it, so that they are sent anew."""

    def handed_out(self, ids: Sequence[bytes]) -> None:
        """These results are to be forgotten as a part of the job's next save."""


def line_id(name: str, request_key: bytes) -> bytes:
    """`name` tells apart the job's calls that ask the same, each of which is an observation of its own."""
    return hashlib.blake2b(request_key + name.encode(), digest_size=16).digest()
