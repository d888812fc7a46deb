"""Brings an ended batch's results into the book. It can be cut off and done again, and books no call twice."""

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from workbench.providers.batches.api import BatchApi
from workbench.providers.batches.book import Batch, Book, SentLine
from workbench.providers.batches.result_files import results_in
from workbench.providers.calls import Reply
from workbench.providers.failures import Action, Failure
from workbench.providers.ledger import Ledger
from workbench.providers.reasoning import objection_to
from workbench.system.progress import Progress

_LINES_AT_ONCE = 1000
_TEXT_AT_ONCE = 10_000_000


class Collector:
    def __init__(self, book: Book, ledger: Ledger, progress: Progress) -> None:
        self._book = book
        self._ledger = ledger
        self._progress = progress

    def collect(self, api: BatchApi, batch: Batch, file_id: str) -> bool:
        """Gives whether the file holds any reply."""
        has_replies = False
        with tempfile.TemporaryDirectory(prefix="tonebench-", ignore_cleanup_errors=True) as folder:
            file = Path(folder, "results.jsonl")
            api.download(file_id, file)
            results: dict[bytes, Reply | Failure] = {}
            text = 0
            for id, result in results_in(file, batch):
                if isinstance(result, Reply):
                    has_replies = True
                    text += len(result.text)
                results.setdefault(id, result)
                if len(results) >= _LINES_AT_ONCE or text >= _TEXT_AT_ONCE:
                    self._progress.check()
                    self._save(batch, results)
                    results = {}
                    text = 0
            self._save(batch, results)
        return has_replies

    def fail_the_rest(self, batch: Batch, failure: Failure) -> None:
        while lines := self._book.waiting_in(batch):
            self._book.settle([(line, self._booked(batch, line, failure)) for line in lines], self._ledger)

    def _save(self, batch: Batch, results: Mapping[bytes, Reply | Failure]) -> None:
        lines = self._book.waiting_in(batch, list(results))
        self._book.settle([(line, self._booked(batch, line, results[line.id])) for line in lines], self._ledger)

    def _booked(self, batch: Batch, line: SentLine, result: Reply | Failure) -> Reply | Failure:
        """What is kept of the result, once its cost is in the ledger."""
        if isinstance(result, Reply):
            self._ledger.settle_in_batch(line.reserved, result.cost)
            return objection_to(batch.called, result, batch.limit) or result
        if result.maybe_billed:
            self._ledger.settle_in_batch(line.reserved, None)
        if result.action is Action.SLOW_DOWN:  # the next batch is wait enough, and its tries must be bounded
            return replace(result, action=Action.RETRY, wait=0)
        return result
