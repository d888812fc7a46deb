"""Brings an ended batch's results into the book. It can be cut off and done again, and books no call twice."""

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.chat import Reply
from workbench.providers.batches.book import Batch, Book, SentLine
from workbench.providers.batches.result_files import results_in
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.protocols.reasoning import objection_to
from workbench.providers.scheduling.ledger import Ledger
from workbench.system.progress import Progress

if TYPE_CHECKING:
    from workbench.providers.batches.api import BatchApi

_LINES_AT_ONCE = 1000
_TEXT_AT_ONCE = 10_000_000
_FEW_FAILURES = 5


class Collector:
    """For one batch."""

    def __init__(self, batch: Batch, book: Book, ledger: Ledger, failed: int = 0) -> None:
        """`failed` is the number of its calls that did, by the provider's count."""
        self._batch = batch
        self._book = book
        self._ledger = ledger
        self._has_many_failures = failed > max(_FEW_FAILURES, batch.calls / 10)
        self.lines_read = 0
        self.has_replies = False

    def collect(self, api: "BatchApi", file_id: str, progress: Progress) -> None:
        with tempfile.TemporaryDirectory(prefix="tonebench-", ignore_cleanup_errors=True) as folder:
            file = Path(folder, "results.jsonl")
            api.download(file_id, file)
            results: dict[bytes, Reply | CallFailure] = {}
            text = 0
            for id, result in results_in(file, self._batch):
                self.lines_read += 1
                if isinstance(result, Reply):
                    self.has_replies = True
                    text += len(result.text)
                if result:
                    results.setdefault(id, result)
                if len(results) >= _LINES_AT_ONCE or text >= _TEXT_AT_ONCE:
                    progress.check()
                    self._save(results)
                    results = {}
                    text = 0
            self._save(results)

    def fail_the_rest(self, failure: CallFailure) -> None:
        while lines := self._book.waiting_in(self._batch):
            self._book.settle([(line, self._booked(line, failure)) for line in lines], self._ledger)

    def _save(self, results: Mapping[bytes, Reply | CallFailure]) -> None:
        lines = self._book.waiting_in(self._batch, list(results))
        self._book.settle([(line, self._booked(line, results[line.id])) for line in lines], self._ledger)

    def _booked(self, line: SentLine, result: Reply | CallFailure) -> Reply | CallFailure:
        """What is kept of the result, once its cost is in the ledger."""
        if isinstance(result, Reply):
            self._ledger.book(result.cost, line.reserved)
            limit = max(self._batch.limit, result.output_tokens or 0)  # some of its calls may have had a higher one
            return objection_to(self._batch.called, result, limit) or result
        if result.reached_the_server:
            self._ledger.book(None if result.maybe_billed else 0, line.reserved)
        # A probe comes a day late: credit that ran out amid the batch may be back by then. So such calls go once more.
        is_in_doubt = result.action is Action.PROBE and not result.moderated and not line.strikes
        may_be_the_account = is_in_doubt and self.has_replies and self._has_many_failures
        if may_be_the_account or result.action is Action.SLOW_DOWN:
            return replace(result, action=Action.RETRY, wait=0)
        return result
