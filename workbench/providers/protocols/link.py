"""Single requests to a server with a key. What keeps one from being answered comes back as a failure."""

import asyncio
import errno
import json
import traceback
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

import aiohttp
import httpx2
import openai

from workbench.providers.catalog.addresses import is_local, origin_of
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.protocols.http_client import GuardedClient, ReplyTooLarge, timeout_of
from workbench.system import limits
from workbench.system.proxies import Proxy

_SILENT_SECONDS = 86_400  # each request has a time of its own

Exchange = Callable[[openai.AsyncOpenAI], Awaitable[httpx2.Response]]


class HttpAnswer(NamedTuple):
    """What a server sent back, whether or not it is good news."""

    status: int
    document: Any  # its first text, if it is not JSON
    headers: Mapping[str, str]


class Link:
    """The SDK's client for one address and key. It lives on the gateway's event loop."""

    def __init__(self, address: str, key_headers: dict[str, str], proxy: Proxy | None) -> None:
        self._is_local = is_local(address)
        self._address = address
        self._proxy = proxy
        is_secure = address.startswith("https") or bool(proxy and proxy.url.startswith("https"))
        self._client = openai.AsyncOpenAI(
            api_key="unused",  # the HTTP client holds the real one
            base_url=address,
            max_retries=0,  # the session's policy decides on those
            timeout=timeout_of(_SILENT_SECONDS),
            http_client=GuardedClient(key_headers, proxy, is_secure=is_secure),
        )

    async def close(self) -> None:
        await self._client.close()

    async def exchange(self, exchange: Exchange, seconds: float | None) -> HttpAnswer | CallFailure:
        """`exchange` makes one request of the SDK's. With no `seconds`, it must set a timeout of its own."""
        try:
            async with asyncio.timeout(seconds):
                response = await exchange(self._client)
        except openai.APIStatusError as error:
            response = error.response
        except Exception as error:
            cause = _cause_of(error)
            return self._stopped_by_proxy(cause) or self._unanswered(cause)
        if response.status_code == 407:
            unnamed = "A proxy on the way wants a user name and password. Ask whoever runs your network."
            return CallFailure(Action.PAUSE_MODEL, self._proxy.wants_password if self._proxy else unnamed)
        try:
            document = json.loads(response.content)
        except (ValueError, RecursionError):
            document = response.content[:2000].decode(errors="replace")
        return HttpAnswer(response.status_code, document, response.headers)

    def _stopped_by_proxy(self, cause: BaseException) -> CallFailure | None:
        """Such a call never left the network, so it cannot have been billed."""
        proxy = self._proxy
        if proxy is None:
            return None
        if isinstance(cause, aiohttp.ClientHttpProxyError):
            if cause.status == 407:
                return CallFailure(Action.PAUSE_MODEL, proxy.wants_password)
            said = f"The proxy {proxy.name} did not let the call through to {self._place} (error {cause.status})."
            if cause.status >= 500:
                return CallFailure(Action.CHECK_CONNECTION, said)
            return CallFailure(Action.PAUSE_MODEL, f"{said} Ask whoever runs your network.")
        if _never_connected(cause) and not isinstance(cause, aiohttp.ClientSSLError):
            said = f"Nothing answers at the proxy {proxy.name}. Check your network, and that this is an HTTP proxy."
            return CallFailure(Action.CHECK_CONNECTION, said, at_proxy=True)
        return None

    def _unanswered(self, cause: BaseException) -> CallFailure:
        place = self._place
        if isinstance(cause, ReplyTooLarge):
            text = f"The reply was above the limit of {limits.REPLY_BYTES // 10**6} MB."
            return CallFailure(Action.FAIL_TRIAL, text, maybe_billed=True)
        if isinstance(cause, aiohttp.ClientConnectorCertificateError):
            advice = (
                "If your network has a sign-in page, sign in. If it inspects secure traffic, "
                "ask whoever runs it to install its certificate on this computer."
            )
            return CallFailure(
                Action.PAUSE_MODEL, f"The certificate of {place} is not trusted, so nothing was sent. {advice}"
            )
        if isinstance(cause, aiohttp.ClientSSLError):
            # To a remote address, the key would travel in the clear.
            other = "whether it should start with http://" if self._is_local else "your network"
            advice = f"Check the address, and {other}."
            return CallFailure(Action.PAUSE_MODEL, f"No secure connection to {place} could be made. {advice}")
        if _never_connected(cause):
            advice = "that the server is running" if self._is_local else "your internet connection"
            return CallFailure(Action.CHECK_CONNECTION, f"Nothing answers at {place}. Check the address and {advice}.")
        if isinstance(cause, TimeoutError):
            return CallFailure(Action.CHECK_CONNECTION, f"{place} did not answer in time.", maybe_billed=True)
        if isinstance(cause, OSError) and cause.errno == errno.ENOSPC:
            return CallFailure(Action.PAUSE_MODEL, "The disk is full. Free some space, then resume.")
        if isinstance(cause, aiohttp.ClientError | httpx2.HTTPError | OSError | ValueError):
            return CallFailure(Action.CHECK_CONNECTION, f"The connection to {place} broke off.", maybe_billed=True)
        raise cause

    @property
    def _place(self) -> str:
        return origin_of(self._address)


def _cause_of(error: BaseException) -> BaseException:
    """The SDK wraps httpx's errors, and httpx wraps aiohttp's, which alone tell what happened."""
    while isinstance(error, openai.APIError | httpx2.HTTPError) and error.__cause__:
        error = error.__cause__
    return error


def _never_connected(cause: BaseException) -> bool:
    """aiohttp raises the same errors for a tunnel that was never made as for a call that broke off."""
    if isinstance(cause, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        return True
    connecting = aiohttp.BaseConnector.connect.__code__
    passed = [frame.f_code for frame, _ in traceback.walk_tb(cause.__traceback__)]
    return isinstance(cause, aiohttp.ClientError) and connecting in passed
