"""A server with a key: single attempts at a chat call, and what it says about its models."""

import contextlib
import json
import time
from collections.abc import Callable
from typing import Any

import httpx2
import openai
from openai.types import Model as ListedModel

from workbench.chat import Reply
from workbench.providers.catalog.addresses import origin_of
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.traits import remember
from workbench.providers.protocols.failures import Action, CallFailure, classify, wait_of
from workbench.providers.protocols.interface import Body, WireProtocol
from workbench.providers.protocols.link import Exchange, Link

_LISTING_SECONDS = 10
_MOST_PAGES = 100
_NO_LIST = CallFailure(Action.FAIL_TRIAL, "This address gives no list of models. Check it; it often ends in /v1.")


class Endpoint:
    """A model at its address. It lives on the gateway's event loop."""

    def __init__(self, model: Model, address: str, key: str, link_with: Callable[[dict[str, str]], Link]) -> None:
        """`link_with` gives the link to that address which sends these headers."""
        self._model = model.batched(False)
        self._address = address
        self.has_key = bool(key)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        extra = {name: value.format(key=key) for name, value in model.preset.listing_headers.items()}
        self.link = link_with(headers)
        self._listing = link_with(headers | extra)

    async def send(self, protocol: WireProtocol, body: Body, seconds: float) -> tuple[Reply | CallFailure, float]:
        """Also gives the seconds that the server wants before the next call."""
        started = time.monotonic()
        answer = await self.link.exchange(lambda client: protocol.send(client, body), seconds)
        if isinstance(answer, CallFailure):
            return answer, 0
        result = protocol.read(
            self._model,
            answer.status,
            answer.document,
            headers=answer.headers,
            settings=protocol.settings_in(body),
            seconds=time.monotonic() - started,
        )
        if isinstance(result, CallFailure):
            return result, result.wait
        is_last_allowed = answer.headers.get("x-ratelimit-remaining-requests") == "0"
        return result, wait_of(answer.headers) if is_last_allowed else 0

    async def listing(self) -> list[ListedModel] | CallFailure:
        """The SDK's own paging knows neither Together's bare list nor Anthropic's further pages."""
        found: dict[str, ListedModel] = {}
        query: dict[str, str] = {}

        async def next_page(client: openai.AsyncOpenAI) -> httpx2.Response:
            return (await client.models.with_raw_response.list(extra_query=query)).http_response

        for _ in range(_MOST_PAGES):
            page = await self._document(next_page)
            if isinstance(page, CallFailure):
                return page
            entries = (page.get("data") or []) if isinstance(page, dict) and "data" in page else page
            if not isinstance(entries, list):
                return _NO_LIST
            known = len(found)
            for entry in entries:
                if isinstance(entry, dict) and isinstance(entry.get("id"), str):
                    found[entry["id"]] = ListedModel.construct(**entry)
            if not (isinstance(page, dict) and page.get("has_more") and len(found) > known):
                break
            query = {"after_id": str(page.get("last_id") or list(found)[-1])}
        return list(found.values())

    async def fetch(self, path: str) -> Any:
        """The document at a path of the provider's own, or a failure."""
        return await self._document(lambda client: client.get(path, cast_to=httpx2.Response))

    async def loaded(self, entries: list[ListedModel]) -> str:
        """Describes the weights behind the model's name, as far as a local server tells."""
        names = {self._model.model, f"{self._model.model}:latest"}
        ours = [entry for entry in entries if entry.id in names] or entries  # llama.cpp answers to any name
        facts: list[Any] = []
        for entry in ours:
            facts.append([getattr(entry, fact, None) for fact in ("id", "root", "meta", "digest")])
        with contextlib.suppress(LookupError, TypeError):
            if any(entry.owned_by == "llamacpp" for entry in ours):
                facts.append((await self.fetch(f"{origin_of(self._address)}/props"))["model_path"])
            facts += [tag["digest"] for tag in await self.ollama_tags(ours) if tag["name"] in names]
        return json.dumps(facts, sort_keys=True)

    async def ollama_tags(self, entries: list[ListedModel]) -> list[dict[str, Any]]:
        """What Ollama tells of its models, if this is Ollama. Which of them run in its cloud is remembered."""
        is_ollama = self._model.preset.key == "ollama" or any(entry.owned_by == "library" for entry in entries)
        if not is_ollama:
            return []
        with contextlib.suppress(LookupError, TypeError, AttributeError):
            tags = list((await self.fetch(f"{origin_of(self._address)}/api/tags"))["models"])
            for tag in tags:
                for name in (tag["name"], tag["name"].removesuffix(":latest")):
                    place = self._model.model_copy(update={"model": name}).place
                    remember(place, is_in_a_cloud=bool(tag.get("remote_host")))
            return tags
        return []

    async def _document(self, exchange: Exchange) -> Any:
        answer = await self._listing.exchange(exchange, _LISTING_SECONDS)
        if isinstance(answer, CallFailure):
            return answer
        if answer.status in {404, 405}:
            return _NO_LIST
        return answer.document if answer.status == 200 else classify(*answer)
