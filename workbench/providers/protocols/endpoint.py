"""A server with a key: single attempts at a chat call, and what it says about its models."""

import contextlib
import json
import time
from typing import Any

import aiohttp

from workbench.providers.calls import Reply
from workbench.providers.catalog.addresses import origin_of
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.traits import remember
from workbench.providers.protocols.chat_completions import read_answer
from workbench.providers.protocols.dialect import settings_in
from workbench.providers.protocols.failures import Action, Failure, classify, wait_of
from workbench.providers.protocols.link import Link
from workbench.system.proxies import Proxy

_LISTING_SECONDS = 10
_MOST_PAGES = 100


class Endpoint:
    """Lives on the gateway's event loop."""

    def __init__(
        self, session: aiohttp.ClientSession, model: Model, address: str, key: str, proxy: Proxy | None
    ) -> None:
        self._model = model.batched(False)
        self._address = address
        self.has_key = bool(key)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        extra = {name: value.format(key=key) for name, value in model.preset.listing_headers.items()}
        self.link = Link(session, model, address, headers, proxy)
        self._listing = Link(session, model, address, headers | extra, proxy) if extra else self.link

    async def send(self, body: dict[str, Any], seconds: float) -> tuple[Reply | Failure, float]:
        """Also gives the seconds that the server wants before the next call."""
        started = time.monotonic()
        answer = await self.link.post("/chat/completions", body, seconds)
        if isinstance(answer, Failure):
            return answer, 0
        status, document, headers = answer
        result = read_answer(self._model, status, document, headers, settings_in(body), time.monotonic() - started)
        if isinstance(result, Failure):
            return result, result.wait
        return result, wait_of(headers) if headers.get("x-ratelimit-remaining-requests") == "0" else 0

    async def listing(self) -> list[dict[str, Any]] | Failure:
        found: dict[str, dict[str, Any]] = {}
        query: dict[str, str] = {}
        for _ in range(_MOST_PAGES):
            page = await self.fetch("/models", **query)
            if isinstance(page, Failure):
                return page
            entries = (page.get("data") or []) if isinstance(page, dict) and "data" in page else page
            if not isinstance(entries, list):
                return _NO_LIST
            new = {each["id"]: each for each in entries if isinstance(each, dict) and isinstance(each.get("id"), str)}
            has_more = isinstance(page, dict) and page.get("has_more") and new.keys() - found.keys()
            found |= new
            if not has_more:
                break
            query = {"after_id": str(page.get("last_id") or list(new)[-1])}
        return list(found.values())

    async def fetch(self, path: str, **query: str) -> Any:
        """The document at that path, or a failure."""
        answer = await self._listing.get(path, _LISTING_SECONDS, **query)
        if isinstance(answer, Failure):
            return answer
        if answer.status in {404, 405}:
            return _NO_LIST
        return answer.document if answer.status == 200 else classify(*answer)

    async def loaded(self, entries: list[dict[str, Any]]) -> str:
        """Describes the weights behind the model's name, as far as a local server tells."""
        names = {self._model.model, f"{self._model.model}:latest"}
        ours = [each for each in entries if each["id"] in names] or entries  # llama.cpp answers to any name
        facts: list[Any] = [[each.get(fact) for fact in ("id", "root", "meta", "digest")] for each in ours]
        owners = {str(each.get("owned_by")) for each in ours}
        origin = origin_of(self._address)
        with contextlib.suppress(LookupError, TypeError):
            if "llamacpp" in owners:
                facts.append((await self.fetch(f"{origin}/props"))["model_path"])
            facts += [tag["digest"] for tag in await self.ollama_tags(ours) if tag["name"] in names]
        return json.dumps(facts, sort_keys=True)

    async def ollama_tags(self, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """What Ollama tells of its models, if this is Ollama. Which of them run in its cloud is remembered."""
        is_ollama = self._model.preset.key == "ollama" or any(entry.get("owned_by") == "library" for entry in entries)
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


_NO_LIST = Failure(Action.FAIL_TRIAL, "This address gives no list of models. Check it; it often ends in /v1.")
