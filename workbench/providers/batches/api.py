"""A provider's files and batches. Each request is made once: creating a batch twice would pay twice."""

import time
from collections.abc import Coroutine, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from workbench.providers.batches.book import Batch
from workbench.providers.catalog.model import Model
from workbench.providers.gateway import Gateway
from workbench.providers.protocols.failures import Action, Failure, classify, error_in
from workbench.system.errors import UserError
from workbench.system.progress import Progress

if TYPE_CHECKING:
    from workbench.providers.protocols.link import Answer

ENDPOINT = "/v1/chat/completions"
_MARK = "tonebench"
_SECONDS = 120
_PENDING_SECONDS = 1800
FILE_POLL_SECONDS = 1.0
_CLOCKS_DIFFER = 2 * 86_400  # at most, between this computer and the provider
_UNREADABLE = Failure(Action.RETRY, "The provider's answer about a batch could not be read.")


class Trouble(Exception):
    def __init__(self, failure: Failure, code: object = None) -> None:
        super().__init__(failure.text)
        self.failure = failure
        self.code = code

    @property
    def is_lasting(self) -> bool:
        """If so, the request surely did nothing, and there is no use in making it again."""
        return self.failure.action in {Action.PAUSE_MODEL, Action.PROBE}

    @property
    def is_not_found(self) -> bool:
        return self.failure.status == 404


class BatchApi:
    """Blocks the job's thread. Whatever fails raises `Trouble`."""

    def __init__(self, gateway: Gateway, model: Model, progress: Progress) -> None:
        self._gateway = gateway
        self._progress = progress
        try:
            self._link = gateway.endpoint(model, progress).link
        except UserError as error:
            raise Trouble(Failure(Action.PAUSE_MODEL, str(error))) from error

    def upload(self, file: Path) -> str:
        """Azure takes no batch for a file that it is still reading in, so that is waited for."""
        stored = self._object(self._link.upload("/files", file, purpose="batch"))
        id = str(stored["id"])
        deadline = time.monotonic() + _PENDING_SECONDS
        while stored.get("status") in {"pending", "running"} and time.monotonic() < deadline:
            self._progress.wait(FILE_POLL_SECONDS)
            self._progress.check()
            stored = self._object(self._link.get(f"/files/{quote(id, safe='')}", _SECONDS))
        return id

    def create(self, batch: Batch) -> str:
        body = {
            "input_file_id": batch.input_file,
            "endpoint": ENDPOINT,
            "completion_window": "24h",
            "metadata": {_MARK: batch.mark},
        }
        return str(self._object(self._link.post("/batches", body, _SECONDS))["id"])

    def find(self, batch: Batch) -> str | None:
        """The provider's id for it, if it was created after all."""
        for entry in self._listed("/batches", batch):
            metadata = entry.get("metadata")
            has_mark = isinstance(metadata, dict) and metadata.get(_MARK) == batch.mark
            if has_mark or entry.get("input_file_id") == batch.input_file:
                return str(entry["id"])
        return None

    def find_upload(self, batch: Batch) -> str | None:
        files = self._listed("/files", batch)
        return next((str(each["id"]) for each in files if each.get("filename") == batch.file_name), None)

    def state(self, id: str) -> dict[str, Any]:
        return self._object(self._link.get(f"/batches/{quote(id, safe='')}", _SECONDS))

    def cancel(self, id: str) -> None:
        self._document(self._link.post(f"/batches/{quote(id, safe='')}/cancel", {}, _SECONDS))

    def download(self, id: str, file: Path) -> None:
        self._document(self._link.download(f"/files/{quote(id, safe='')}/content", file))

    def delete(self, id: str) -> None:
        try:
            self._document(self._link.delete(f"/files/{quote(id, safe='')}", _SECONDS))
        except Trouble as trouble:
            if not trouble.is_not_found:
                raise

    def _listed(self, path: str, batch: Batch) -> Iterator[dict[str, Any]]:
        """Newest first, as far back as the batch's own time."""
        query: dict[str, str] = {}
        while True:
            page = self._document(self._link.get(path, _SECONDS, limit="100", **query))
            entries = (page.get("data") or []) if isinstance(page, dict) else None
            if not isinstance(entries, list) or not all(isinstance(each, dict) and "id" in each for each in entries):
                raise Trouble(_UNREADABLE)
            yield from entries
            onward = _next_page(page, entries)
            if not onward or _is_past(entries, batch.created - _CLOCKS_DIFFER):
                return
            if onward == query:  # a part of the list must not be taken for all of it
                raise Trouble(_UNREADABLE)
            query = onward

    def _object(self, request: "Coroutine[Any, Any, Answer | Failure]") -> dict[str, Any]:
        document = self._document(request)
        if not isinstance(document, dict) or not document.get("id"):
            raise Trouble(_UNREADABLE)
        return document

    def _document(self, request: "Coroutine[Any, Any, Answer | Failure]") -> Any:
        answer = self._gateway.wait(request, self._progress)
        if isinstance(answer, Failure):
            raise Trouble(answer)
        error = error_in(answer.document)
        if not 200 <= answer.status < 300 or (error and "id" not in answer.document):
            raise Trouble(classify(*answer), error.get("code") if isinstance(error, dict) else None)
        return answer.document


def _next_page(page: dict[str, Any], entries: list[dict[str, Any]]) -> dict[str, str]:
    paging = page.get("paging")
    if isinstance(paging, dict) and paging.get("next_cursor"):  # as Groq has it
        return {"cursor": str(paging["next_cursor"])}
    return {"after": str(entries[-1]["id"])} if page.get("has_more") and entries else {}


def _is_past(entries: list[dict[str, Any]], when: float) -> bool:
    """Whether the page goes back in time, and past `when`."""
    times = [each.get("created_at") for each in entries]
    known = [time for time in times if isinstance(time, int | float)]
    return bool(known) and known[0] > when > known[-1]
