"""Follows each batch from its upload to the deletion of its files, from whatever stage a crash left it at."""

import contextlib
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.providers.batches.book import Batch, Book
from workbench.providers.batches.collector import Collector
from workbench.providers.batches.trouble import Trouble
from workbench.providers.catalog.model import Model
from workbench.providers.gateway import Gateway
from workbench.providers.notes import CallNote, FilesLeft
from workbench.providers.protocols.failures import Action, CallFailure, words_of
from workbench.providers.scheduling.ledger import Ledger
from workbench.system.progress import Progress

if TYPE_CHECKING:
    from openai import types

    from workbench.providers.batches.api import BatchApi

GRACE_SECONDS = 6.0  # for a request to create a batch, whose answer was lost, to show in the provider's list
_ENDED = {"completed", "failed", "expired", "cancelled"}
_ABOVE_QUOTA = "token_limit_exceeded"
_FEWEST_BYTES_A_TOKEN = 3
_TRIES_TO_DELETE = 3
_TRIES_TO_READ = 3
_UNTICK = "Resume to try again, or launch it again without “Half price”."
_LEFT_OUT = {
    "completed": CallFailure(Action.RETRY, "The provider's results left this call out.", maybe_billed=True),
    "expired": CallFailure(Action.RETRY, "Its batch expired before this call was run."),
    "cancelled": CallFailure(
        Action.PAUSE_MODEL, "A batch was cancelled at the provider. Resume to send the rest again."
    ),
}


class Poller:
    """Talks to the providers about a job's batches."""

    def __init__(
        self,
        gateway: Gateway,
        models: Sequence[Model],
        book: Book,
        ledger: Ledger,
        progress: Progress,
        show: Callable[[str], None],
    ) -> None:
        self._gateway = gateway
        self._models = models
        self._book = book
        self._progress = progress
        self._show = show
        self._ledger = ledger
        self._short_reads = Counter[str]()
        self._apis: dict[Model, BatchApi] = {}
        self._tries_to_delete = Counter[str]()
        self.notes: list[CallNote] = []
        self.stuck: dict[str, str] = {}  # by mark: why a batch cannot be followed until the user has done something
        self.troubles: list[tuple[float, str]] = []  # the passing ones since the provider last took a step: when, what

    def hand_in(self, batch: Batch, file: Path) -> bool:
        """For one that was just written into the book. Gives whether the provider has it."""
        self._show("Handing a batch to the provider. Keep Tonebench open until that is done.")
        try:
            batch = self._save(batch, input_file=self._api(batch).upload(file), stage="creating", asked=time.time())
            return self._create(batch).stage == "waiting"
        except Trouble as trouble:
            if trouble.is_lasting:
                self._turned_down(batch, trouble)
            else:
                self.troubles.append((time.monotonic(), trouble.failure.text))
            return False

    def tend(self, batch: Batch) -> bool:
        """Take it as far as it can go now. Gives whether it has ended, so that the job has something new to do."""
        try:
            if batch.stage == "uploading":
                batch = self._abandon_upload(batch)
            if batch.stage == "creating":
                batch = self._find_or_withdraw(batch)
            if batch.stage == "waiting":
                batch = self._poll(batch)
        except Trouble as trouble:
            if batch.is_stopping and _is_out_of_sight(trouble):
                batch = self._end(batch)
            elif trouble.is_lasting:
                self.stuck[batch.mark] = f"{batch.model.label}: {_why_stuck(trouble)}"
            else:
                self.troubles.append((time.monotonic(), trouble.failure.text))
        if batch.stage != "clearing":
            return False
        self._clear(batch)
        return True

    def _abandon_upload(self, batch: Batch) -> Batch:
        """No batch was asked for, but the file may have arrived."""
        stray = None
        with contextlib.suppress(Trouble):
            stray = self._api(batch).find_upload(batch)
        return self._end(batch.but(input_file=stray))

    def _find_or_withdraw(self, batch: Batch) -> Batch:
        """If it is not in the list, its file is deleted first, so that a batch that appears late has nothing to run."""
        is_overdue = abs(time.time() - batch.asked) >= GRACE_SECONDS
        api = self._api(batch)
        found = api.find(batch)
        if found:
            return self._save(batch, id=found, stage="waiting")
        if not is_overdue:
            return batch
        if batch.is_withdrawn:
            return self._end(batch)
        batch = self._save(batch, is_withdrawn=True, asked=time.time())
        if batch.input_file:
            with contextlib.suppress(Trouble):
                api.delete(batch.input_file)
        return batch

    def _create(self, batch: Batch) -> Batch:
        try:
            id = self._api(batch).create(batch)
        except Trouble as trouble:
            if trouble.is_lasting or trouble.code == _ABOVE_QUOTA:
                return self._turned_down(batch, trouble)
            self._save(batch, asked=time.time())
            raise
        self.troubles.clear()
        return self._save(batch, id=id, stage="waiting")

    def _turned_down(self, batch: Batch, trouble: Trouble) -> Batch:
        failure = trouble.failure
        if trouble.code == _ABOVE_QUOTA:
            return self._above_quota(batch, failure.said)
        if failure.action is Action.PROBE or failure.status in {404, 405}:
            failure = CallFailure(Action.PAUSE_MODEL, f"The provider did not take a batch. {_UNTICK}", failure.said)
        return self._end(batch, failure)

    def _poll(self, batch: Batch) -> Batch:
        assert batch.id
        api = self._api(batch)
        state = api.state(batch.id)
        status = str(state.status)
        if status in _ENDED:
            return self._collect(batch, status, state)
        if batch.is_stopping and status != "cancelling":
            try:
                api.cancel(batch.id)
            except Trouble as trouble:
                if trouble.failure.action is not Action.PROBE:  # else it has just ended by itself
                    raise
        self.troubles.clear()
        return self._save(batch, finished=(_count(state, "completed") or 0) + (_count(state, "failed") or 0))

    def _collect(self, batch: Batch, status: str, state: "types.Batch") -> Batch:
        self._show("Collecting the replies of a batch.")
        files = [str(id) for id in (state.output_file_id, state.error_file_id) if id]
        collector = Collector(batch, self._book, self._ledger, _count(state, "failed") or 0)
        for file in files:
            collector.collect(self._api(batch), file, self._progress)
        billed = _count(state, "completed")
        if billed is None:
            billed = batch.calls if status == "completed" else 0
        self._check_whole(batch, collector.lines_read, billed)
        self.troubles.clear()
        batch = batch.but(result_files=files, has_replies=collector.has_replies)
        if batch.is_stopping or (batch.is_withdrawn and status == "failed"):
            return self._end(batch)
        if status != "failed":
            return self._end(batch, _LEFT_OUT[status])
        error = _first_error(state)
        if error.get("code") == _ABOVE_QUOTA:
            return self._above_quota(batch, words_of(error))
        return self._end(
            batch, CallFailure(Action.PAUSE_MODEL, f"A batch failed at the provider. {_UNTICK}", words_of(error))
        )

    def _check_whole(self, batch: Batch, read: int, billed: int) -> None:
        """What is paid for must not be deleted and bought again because a download went wrong. A few lines may be."""
        if read >= billed:
            return
        self._short_reads[batch.mark] += 1
        said = f"Of {billed:,} results, only {read:,} could be read."
        if self._short_reads[batch.mark] < _TRIES_TO_READ:
            raise Trouble(CallFailure(Action.RETRY, said))
        if read < billed / 2:
            raise Trouble(CallFailure(Action.PROBE, said))

    def _above_quota(self, batch: Batch, said: str) -> Batch:
        """Less is sent at once from now on. A quota that the provider's words name spares some halvings."""
        if batch.calls == 1 and not batch.beside:
            for earlier in self._book.all():  # other work may have filled the quota, so the next try starts afresh
                if earlier.room:
                    self._save(earlier, room=None)
            advice = f"The quota for waiting batches has no room even for one call. {_UNTICK}"
            return self._end(batch, CallFailure(Action.PAUSE_MODEL, advice, said))
        room = (batch.size + batch.beside) // 2
        stated = re.search(r"limit\W{1,3}(\d[\d,]{2,15})", said, re.IGNORECASE)
        if stated:
            room = min(room, _FEWEST_BYTES_A_TOKEN * int(stated[1].replace(",", "")))
        return self._end(batch.but(room=max(1, room)))

    def _end(self, batch: Batch, for_the_rest: CallFailure | None = None) -> Batch:
        """The calls that still wait get that failure, or are simply sent anew."""
        if for_the_rest:
            Collector(batch, self._book, self._ledger).fail_the_rest(for_the_rest)
        else:
            self._book.free(batch)
        return self._save(batch, stage="clearing")

    def _clear(self, batch: Batch) -> None:
        try:
            for file in filter(None, [batch.input_file, *batch.result_files]):
                self._api(batch).delete(file)
        except Trouble as trouble:
            self._tries_to_delete[batch.mark] += 1
            if not trouble.is_lasting and self._tries_to_delete[batch.mark] < _TRIES_TO_DELETE:
                return
            self.notes.append(FilesLeft(model=batch.model.label))
        self._save(batch, stage="closed")

    def _save(self, batch: Batch, **changes: object) -> Batch:
        changed = batch.but(**changes)
        self._book.update(changed)
        return changed

    def _api(self, batch: Batch) -> "BatchApi":
        """With the key that the job's model has now."""
        from workbench.providers.batches.api import BatchApi  # late: the SDK takes a second to load

        model = next((model for model in self._models if batch.is_for(model)), batch.model)
        if model not in self._apis:
            self._apis[model] = BatchApi(self._gateway, model, self._progress)
        return self._apis[model]


def _is_out_of_sight(trouble: Trouble) -> bool:
    return trouble.is_not_found or trouble.failure.action is Action.PROBE


def _why_stuck(trouble: Trouble) -> str:
    if not _is_out_of_sight(trouble):
        return trouble.failure.text
    return trouble.failure.quoted_after(
        "The provider does not show a batch or its results. Resume with the key that sent it "
        "and a network that lets files through, "
        "or cancel the batches to have its calls made again."
    )


def _count(state: "types.Batch", name: str) -> int | None:
    number = getattr(state.request_counts, name, None)
    return number if isinstance(number, int) else None


def _first_error(state: "types.Batch") -> dict[str, Any]:
    errors = state.to_dict(warnings=False).get("errors")  # some providers give a bare list
    listed = errors.get("data") if isinstance(errors, dict) else errors
    return next((error for error in listed if isinstance(error, dict)), {}) if isinstance(listed, list) else {}
