"""Single requests to a server with a key. What keeps one from being answered comes back as a failure."""

import errno
import json
from collections.abc import Awaitable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp
import httpx2
import openai

from workbench.providers.catalog.addresses import origin_of
from workbench.providers.catalog.model import Model
from workbench.providers.protocols.failures import Action, Failure
from workbench.providers.protocols.transport import NeverConnected, ReplyTooLarge, Transport
from workbench.system import limits
from workbench.system.proxies import Proxy

_UNREACHED = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, NeverConnected)


class Answer(NamedTuple):
    status: int
    document: Any  # its first text, if it is not JSON
    headers: Mapping[str, str]


class Link:
    """Lives on the gateway's event loop."""

    def __init__(
        self, session: aiohttp.ClientSession, model: Model, address: str, headers: dict[str, str], proxy: Proxy | None
    ) -> None:
        self._is_local = model.local
        self._address = address
        self._proxy = proxy
        self._transport = Transport(session, address, headers, proxy)
        http = httpx2.AsyncClient(transport=self._transport, trust_env=False)
        # The transport holds the real key, and the session owns retries.
        self._client = openai.AsyncOpenAI(api_key="unused", base_url=address, max_retries=0, http_client=http)

    async def get(self, path: str, seconds: float, **query: str) -> Answer | Failure:
        options: openai.RequestOptions = {"timeout": seconds, "params": query}
        return await self._exchange(self._client.get(path, cast_to=httpx2.Response, options=options))

    async def post(self, path: str, body: dict[str, Any], seconds: float) -> Answer | Failure:
        options: openai.RequestOptions = {"timeout": seconds}
        return await self._exchange(self._client.post(path, cast_to=httpx2.Response, body=body, options=options))

    async def delete(self, path: str, seconds: float) -> Answer | Failure:
        return await self._exchange(self._client.delete(path, cast_to=httpx2.Response, options={"timeout": seconds}))

    async def upload(self, path: str, file: Path, **fields: str) -> Answer | Failure:
        return await self._exchange(self._transport.upload(self._address + path, file, fields))

    async def download(self, path: str, file: Path) -> Answer | Failure:
        return await self._exchange(self._transport.download(self._address + path, file))

    async def _exchange(self, call: Awaitable[httpx2.Response]) -> Answer | Failure:
        try:
            response = await call
        except openai.APIStatusError as error:
            response = error.response
        except Exception as error:
            cause = (error.__cause__ or error) if isinstance(error, openai.APIError) else error
            return self._stopped_by_proxy(cause) or self._unanswered(cause)
        if response.status_code == 407:
            unnamed = "A proxy on the way wants a user name and password. Ask whoever runs your network."
            return Failure(Action.PAUSE_MODEL, self._proxy.wants_password if self._proxy else unnamed)
        try:
            document = json.loads(response.content)
        except (ValueError, RecursionError):
            document = response.content[:2000].decode(errors="replace")
        return Answer(response.status_code, document, response.headers)

    def _stopped_by_proxy(self, cause: BaseException) -> Failure | None:
        """Such a call never left the network, so it cannot have been billed."""
        proxy = self._proxy
        if proxy is None:
            return None
        if isinstance(cause, aiohttp.ClientHttpProxyError):
            if cause.status == 407:
                return Failure(Action.PAUSE_MODEL, proxy.wants_password)
            said = f"The proxy {proxy.name} did not let the call through to {self._place} (error {cause.status})."
            if cause.status >= 500:
                return Failure(Action.CHECK_CONNECTION, said)
            return Failure(Action.PAUSE_MODEL, f"{said} Ask whoever runs your network.")
        is_unreached = isinstance(cause, _UNREACHED)
        if is_unreached and not isinstance(cause, aiohttp.ClientSSLError):
            said = f"Nothing answers at the proxy {proxy.name}. Check your network, and that this is an HTTP proxy."
            return Failure(Action.CHECK_CONNECTION, said, at_proxy=True)
        return None

    def _unanswered(self, cause: BaseException) -> Failure:
        place = self._place
        if isinstance(cause, ReplyTooLarge):
            text = f"The reply was above the limit of {limits.REPLY_BYTES // 10**6} MB."
            return Failure(Action.FAIL_TRIAL, text, maybe_billed=True)
        if isinstance(cause, aiohttp.ClientConnectorCertificateError):
            advice = (
                "If your network has a sign-in page, sign in. If it inspects secure traffic, "
                "ask whoever runs it to install its certificate on this computer."
            )
            return Failure(
                Action.PAUSE_MODEL, f"The certificate of {place} is not trusted, so nothing was sent. {advice}"
            )
        if isinstance(cause, aiohttp.ClientSSLError):
            # To a remote address, the key would travel in the clear.
            other = "whether it should start with http://" if self._is_local else "your network"
            advice = f"Check the address, and {other}."
            return Failure(Action.PAUSE_MODEL, f"No secure connection to {place} could be made. {advice}")
        if isinstance(cause, _UNREACHED):
            advice = "that the server is running" if self._is_local else "your internet connection"
            return Failure(Action.CHECK_CONNECTION, f"Nothing answers at {place}. Check the address and {advice}.")
        if isinstance(cause, TimeoutError):
            return Failure(Action.CHECK_CONNECTION, f"{place} did not answer in time.", maybe_billed=True)
        if isinstance(cause, OSError) and cause.errno == errno.ENOSPC:
            return Failure(Action.PAUSE_MODEL, "The disk is full. Free some space, then resume.")
        if isinstance(cause, aiohttp.ClientError | OSError | ValueError):
            return Failure(Action.CHECK_CONNECTION, f"The connection to {place} broke off.", maybe_billed=True)
        raise cause

    @property
    def _place(self) -> str:
        return origin_of(self._address)
