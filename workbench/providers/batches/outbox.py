"""Writes one model's calls into a file, and hands it in as a batch when it is full or nothing more comes."""

import json
import math
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from workbench.providers.batches.book import Batch, Book, SentLine
from workbench.providers.batches.polling import Poller
from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.prices import price_of
from workbench.providers.scheduling.caller import Caller
from workbench.providers.scheduling.ledger import Ledger

IDLE_SECONDS = 30.0
_BATCHES_BEFORE_MORE_ROOM = 3


class Outbox:
    """For one walk through the job's calls."""

    def __init__(self, caller: Caller, book: Book, poller: Poller, ledger: Ledger, folder: Path) -> None:
        self._caller = caller
        self._model = caller.model
        self._book = book
        self._poller = poller
        self._ledger = ledger
        self._file = folder / f"{uuid.uuid4().hex}.jsonl"
        self._lines: list[SentLine] = []
        self._settings: dict[str, None] = {}
        self._path = ""  # of the protocol of the calls in the file
        self._bytes = 0
        self._limit = 0
        self._filled = 0.0
        self.size = 0  # of the text in the file
        self.is_full = False  # nothing more can go until a batch has ended

    @property
    def is_idle(self) -> bool:
        return time.monotonic() - self._filled > IDLE_SECONDS

    def fill(self, id_of: Callable[[Request], bytes], unsent: int) -> None:
        """Take the calls that are ready. `unsent` is the size in the same model's other outboxes."""
        model = self._model
        ready = self._caller.policy.ready
        price = price_of(model)
        limit = model.token_limit
        room = self._room() - unsent
        written = bytearray()
        while ready and not self.is_full:
            call = ready[0]
            self._caller.word(call, limit, price)
            call.reserved += self._caller.exposure.proven_margin
            id = id_of(call.request)
            assert call.protocol
            entry = {"custom_id": id.hex(), "method": "POST", "url": call.protocol.path, "body": call.body}
            line = json.dumps(entry).encode() + b"\n"
            can_join = call.protocol.path == self._path and self._fits(len(written) + len(line))
            if self._lines and not can_join:
                self._write(written)
                written = bytearray()
                self.hand_in()
                room = self._room() - unsent
                continue
            is_only_one = not (self._lines or unsent or self._waiting())
            if self.size + call.size > room and not is_only_one:
                self.is_full = True
            elif self._ledger.reserve_in_batch(call.reserved):
                ready.popleft()
                written += line
                self._path = call.protocol.path
                self._lines.append(SentLine(id, call.cache_key, call.reserved, call.strikes))
                self._settings |= dict.fromkeys(call.protocol.settings_in(call.body))
                self._limit = min(self._limit or call.limit, call.limit)
                self.size += call.size
            else:
                self._caller.is_broke = True
                self.is_full = True
        self._write(written)
        self._filled = time.monotonic()

    def hand_in(self) -> None:
        if not self._lines:
            return
        batch = Batch(
            mark=uuid.uuid4().hex,
            model=Model.model_validate(self._model.model_dump()),
            is_judge=self._model.is_judge,
            created=time.time(),
            calls=len(self._lines),
            size=self.size,
            beside=self._waiting(),
            limit=self._limit,
            settings=list(self._settings),
            path=self._path,
        )
        self._book.add(batch, self._lines)
        self._lines = []
        self._bytes = 0
        self._limit = 0
        self.size = 0
        file = self._file.replace(self._file.with_name(batch.file_name))
        if not self._poller.hand_in(batch, file):
            self.is_full = True
        file.unlink()

    def _fits(self, more: int) -> bool:
        preset = self._model.preset
        return len(self._lines) < preset.batch_requests and self._bytes + more <= preset.batch_megabytes * 10**6

    def _write(self, content: bytearray) -> None:
        with self._file.open("ab") as file:
            self._bytes += file.write(content)

    def _room(self) -> float:
        """What the quota still allows, as far as is known. Other work may have filled it, so more is tried in time."""
        room = math.inf
        passed = 0
        for batch in self._book.all():
            if batch.is_for(self._model) and batch.room:
                room = min(room, batch.room)
                passed = 0
            elif batch.is_for(self._model) and batch.has_replies:
                passed += 1
                if passed % _BATCHES_BEFORE_MORE_ROOM == 0:
                    room *= 2
        return room - self._waiting()

    def _waiting(self) -> int:
        own = (batch for batch in self._book.all() if batch.is_for(self._model))
        return sum(batch.size for batch in own if batch.stage in {"creating", "waiting"})
