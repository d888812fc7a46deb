"""A provider's files and batches. Each request is made once: creating a batch twice would pay twice."""

import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any, cast

import httpx2
from openai import AsyncOpenAI, types

from workbench.providers.batches.book import Batch
from workbench.providers.batches.trouble import Trouble
from workbench.providers.catalog.model import Model
from workbench.providers.gateway import Gateway
from workbench.providers.protocols.failures import Action, CallFailure, classify, error_in
from workbench.providers.protocols.http_client import timeout_of
from workbench.providers.protocols.link import HttpAnswer
from workbench.system.errors import UserError
from workbench.system.progress import Progress

RawRequest = Callable[[AsyncOpenAI], Awaitable[Any]]  # one of the SDK's, made `with_raw_response`

_MARK = "tonebench"
_SECONDS = 120
_FILE_TIMEOUT = timeout_of(300)  # a large file may take as long as it moves
_PENDING_SECONDS = 1800
FILE_POLL_SECONDS = 1.0
_CLOCKS_DIFFER = 2 * 86_400  # at most, between this computer and the provider
_UNREADABLE = CallFailure(Action.RETRY, "The provider's answer about a batch could not be read.")


class BatchApi:
    """Blocks the job's thread. Whatever fails raises `Trouble`."""

    def __init__(self, gateway: Gateway, model: Model, progress: Progress) -> None:
        self._gateway = gateway
        self._progress = progress
        try:
            self._link = gateway.endpoint(model, progress).link
        except UserError as error:
            raise Trouble(CallFailure(Action.PAUSE_MODEL, str(error))) from error

    def upload(self, file: Path) -> str:
        """Azure takes no batch for a file that it is still reading in, so that is waited for."""

        async def send(client: AsyncOpenAI) -> Any:
            with file.open("rb") as content:
                named = (file.name, content, "application/jsonl")
                return await client.files.with_raw_response.create(file=named, purpose="batch", timeout=_FILE_TIMEOUT)

        stored = self._file(send, seconds=None)
        id = str(stored.id)
        deadline = time.monotonic() + _PENDING_SECONDS
        while str(stored.status) in {"pending", "running"} and time.monotonic() < deadline:
            self._progress.wait(FILE_POLL_SECONDS)
            self._progress.check()
            stored = self._file(lambda client: client.files.with_raw_response.retrieve(id))
        return id

    def create(self, batch: Batch) -> str:
        created = self._batch(
            lambda client: client.batches.with_raw_response.create(
                input_file_id=batch.input_file or "",
                endpoint=cast(Any, batch.path),
                completion_window="24h",
                metadata={_MARK: batch.mark},
            )
        )
        return str(created.id)

    def find(self, batch: Batch) -> str | None:
        """The provider's id for it, if it was created after all."""
        for entry in self._listed(lambda client: client.batches.with_raw_response.list, batch):
            metadata = entry.get("metadata")
            has_mark = isinstance(metadata, dict) and metadata.get(_MARK) == batch.mark
            if has_mark or entry.get("input_file_id") == batch.input_file:
                return str(entry["id"])
        return None

    def find_upload(self, batch: Batch) -> str | None:
        for entry in self._listed(lambda client: client.files.with_raw_response.list, batch):
            if entry.get("filename") == batch.file_name:
                return str(entry["id"])
        return None

    def state(self, id: str) -> types.Batch:
        return self._batch(lambda client: client.batches.with_raw_response.retrieve(id))

    def cancel(self, id: str) -> None:
        self._document(lambda client: client.batches.with_raw_response.cancel(id))

    def download(self, id: str, file: Path) -> None:
        async def fetch(client: AsyncOpenAI) -> httpx2.Response:
            async with client.files.with_streaming_response.content(id, timeout=_FILE_TIMEOUT) as response:
                with file.open("wb") as saved:
                    async for chunk in response.iter_bytes():
                        saved.write(chunk)
            return httpx2.Response(200, json={})

        self._checked(self._gateway.wait(self._link.exchange(fetch, None), self._progress))

    def delete(self, id: str) -> None:
        try:
            self._document(lambda client: client.files.with_raw_response.delete(id))
        except Trouble as trouble:
            if not trouble.is_not_found:
                raise

    def _listed(self, lister: Callable[[AsyncOpenAI], Any], batch: Batch) -> Iterator[dict[str, Any]]:
        """Newest first, as far back as the batch's own time. The SDK's own paging does not know Groq's."""
        query: dict[str, str] = {}

        async def next_page(client: AsyncOpenAI) -> Any:
            return await lister(client)(limit=100, extra_query=query)

        while True:
            page = self._document(next_page)
            entries = (page.get("data") or []) if isinstance(page, dict) else None
            if not isinstance(entries, list) or not all(isinstance(entry, dict) and "id" in entry for entry in entries):
                raise Trouble(_UNREADABLE)
            yield from entries
            onward = _next_page(page, entries)
            if not onward or _is_past(entries, batch.created - _CLOCKS_DIFFER):
                return
            if onward == query:  # a part of the list must not be taken for all of it
                raise Trouble(_UNREADABLE)
            query = onward

    def _batch(self, request: RawRequest) -> types.Batch:
        return types.Batch.construct(**self._object(request, _SECONDS))

    def _file(self, request: RawRequest, seconds: float | None = _SECONDS) -> types.FileObject:
        return types.FileObject.construct(**self._object(request, seconds))

    def _object(self, request: RawRequest, seconds: float | None) -> dict[str, Any]:
        document = self._document(request, seconds)
        if not isinstance(document, dict) or not document.get("id"):
            raise Trouble(_UNREADABLE)
        return document

    def _document(self, request: RawRequest, seconds: float | None = _SECONDS) -> Any:
        async def exchange(client: AsyncOpenAI) -> httpx2.Response:
            response: httpx2.Response = (await request(client)).http_response
            return response

        return self._checked(self._gateway.wait(self._link.exchange(exchange, seconds), self._progress))

    def _checked(self, answer: HttpAnswer | CallFailure) -> Any:
        if isinstance(answer, CallFailure):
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
    times = [entry.get("created_at") for entry in entries]
    known = [time for time in times if isinstance(time, int | float)]
    return bool(known) and known[0] > when > known[-1]
