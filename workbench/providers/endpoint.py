"""A server with a key: single attempts at a chat call, and what it says about its models."""

import contextlib
import json
import time
from collections.abc import Mapping
from typing import Any

import aiohttp
import httpx2
import openai

from workbench.providers.addresses import origin_of
from workbench.providers.calls import Reply
from workbench.providers.failures import Action, Failure, classify, wait_of
from workbench.providers.model import Model, Price
from workbench.providers.transport import ReplyTooLarge, Transport
from workbench.providers.wire import read_reply, settings_in
from workbench.system import limits

_LISTING_SECONDS = 10


class Endpoint:
    """Lives on the gateway's event loop."""

    def __init__(self, session: aiohttp.ClientSession, model: Model, address: str, key: str) -> None:
        self._model, self._address = model, address
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        extra = {name: value.format(key=key) for name, value in model.preset.listing_headers.items()}
        self._chat = _client(Transport(session, address, headers, model.seconds), address)
        self._listing = _client(Transport(session, address, headers | extra, _LISTING_SECONDS), address)

    async def send(self, body: dict[str, Any], price: Price | None) -> tuple[Reply | Failure, float]:
        """Also gives the seconds that the server wants before the next call."""
        started = time.monotonic()
        answer = await self._exchange(self._chat.post("/chat/completions", cast_to=httpx2.Response, body=body))
        if isinstance(answer, Failure):
            return answer, 0
        status, document, headers = answer
        if status == 200 and (reply := read_reply(document, price, time.monotonic() - started)):
            return reply, wait_of(headers) if headers.get("x-ratelimit-remaining-requests") == "0" else 0
        if status == 200 and not _holds_error(document):
            return Failure(Action.RETRY, "The server's answer could not be read.", maybe_billed=True), 0
        failure = classify(status, document, headers, settings_in(body))
        return failure, failure.wait

    async def listing(self) -> list[dict[str, Any]] | Failure:
        answer = await self._exchange(self._listing.get("/models", cast_to=httpx2.Response))
        if isinstance(answer, Failure):
            return answer
        status, document, headers = answer
        if status not in {200, 404, 405}:
            return classify(status, document, headers, ())
        entries = (document.get("data") or []) if isinstance(document, dict) and "data" in document else document
        if status != 200 or not isinstance(entries, list):
            return Failure(Action.FAIL_TRIAL, "This address gives no list of models. Check it; it often ends in /v1.")
        return [each for each in entries if isinstance(each, dict) and isinstance(each.get("id"), str)]

    async def loaded(self, entries: list[dict[str, Any]]) -> str:
        """Describes the weights behind the model's name, as far as a local server tells."""
        names = {self._model.model, f"{self._model.model}:latest"}
        ours = [each for each in entries if each["id"] in names] or entries  # llama.cpp answers to any name
        facts: list[Any] = [[each.get(fact) for fact in ("id", "root", "meta", "digest")] for each in ours]
        owners = {str(each.get("owned_by")) for each in ours}
        with contextlib.suppress(LookupError, TypeError):
            if "llamacpp" in owners:
                facts.append((await self._beside("/props"))["model_path"])
            elif "library" in owners or self._model.preset.key == "ollama":
                tags = (await self._beside("/api/tags"))["models"]
                facts += [each["digest"] for each in tags if each["name"] in names]
        return json.dumps(facts, sort_keys=True)

    async def _beside(self, path: str) -> Any:
        answer = await self._exchange(self._listing.get(origin_of(self._address) + path, cast_to=httpx2.Response))
        return None if isinstance(answer, Failure) else answer[1]

    async def _exchange(self, call: Any) -> tuple[int, Any, Mapping[str, str]] | Failure:
        try:
            response = await call
        except openai.APIStatusError as error:
            response = error.response
        except Exception as error:
            return self._unanswered((error.__cause__ or error) if isinstance(error, openai.APIError) else error)
        try:
            document = json.loads(response.content)
        except (ValueError, RecursionError):
            document = response.content[:2000].decode(errors="replace")
        return response.status_code, document, response.headers

    def _unanswered(self, cause: BaseException) -> Failure:
        place = origin_of(self._address)
        if isinstance(cause, ReplyTooLarge):
            text = f"The reply was above the limit of {limits.REPLY_BYTES // 10**6} MB."
            return Failure(Action.FAIL_TRIAL, text, maybe_billed=True)
        if isinstance(cause, aiohttp.ClientSSLError):
            advice = "Check the address, and whether it should start with http://."
            return Failure(Action.PAUSE_MODEL, f"No secure connection to {place} could be made. {advice}")
        if isinstance(cause, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
            advice = "that the server is running" if self._model.local else "your internet connection"
            return Failure(Action.CHECK_CONNECTION, f"Nothing answers at {place}. Check the address and {advice}.")
        if isinstance(cause, TimeoutError):
            return Failure(Action.CHECK_CONNECTION, f"{place} did not answer in time.", maybe_billed=True)
        if isinstance(cause, aiohttp.ClientError | OSError | ValueError):
            return Failure(Action.CHECK_CONNECTION, f"The connection to {place} broke off.", maybe_billed=True)
        raise cause


def _client(transport: Transport, address: str) -> openai.AsyncOpenAI:
    http = httpx2.AsyncClient(transport=transport, trust_env=False)
    # The transport holds the real key and the time-out; the session owns retries.
    return openai.AsyncOpenAI(api_key="unused", base_url=address, max_retries=0, timeout=None, http_client=http)


def _holds_error(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    return isinstance(first, dict) and bool(first.get("error"))
