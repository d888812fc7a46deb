"""The SDK's aiohttp client, held to what we mean to send and to accept."""

import functools
import ssl
from typing import Any

import httpx2
import openai

from workbench import __version__
from workbench.system import limits
from workbench.system.proxies import Proxy

_CONNECT_SECONDS = 15
_MOST_REDIRECTS = 4
_HEADERS_OF_THE_BODY = ("host", "content-type", "content-length")
_ALWAYS = {"User-Agent": f"Tonebench/{__version__}", "Accept": "*/*", "Accept-Encoding": "gzip"}


class ReplyTooLarge(Exception):
    """An answer passed the limit on its size."""


class GuardedClient(openai.DefaultAioHttpClient):
    """The SDK adds headers from the environment, whatever the address, so its headers are all replaced.

    The key goes only to the origin that a request was made for. So does a request's body.
    """

    def __init__(self, key_headers: dict[str, str], proxy: Proxy | None, *, is_secure: bool) -> None:
        super().__init__(
            verify=_certificates() if is_secure else _no_certificates(),
            proxy=proxy.url if proxy else None,
            limits=httpx2.Limits(max_connections=0, keepalive_expiry=15),  # to aiohttp, 0 means any number
            trust_env=False,
            follow_redirects=False,
        )
        self._key_headers = key_headers

    async def send(self, request: httpx2.Request, *, stream: bool = False, **_: Any) -> httpx2.Response:
        """Only a file is streamed. It may be kept at another host, and may be of any size."""
        sdks_headers = request.headers  # it has notes for itself in them
        response = await self._follow(request, is_for_a_file=stream)
        request.headers = sdks_headers
        if stream and response.is_success:
            response.request = request
            return response
        try:
            content = await _read(response)
        finally:
            await response.aclose()
        kept = [pair for pair in response.headers.raw if pair[0].lower().startswith((b"retry-", b"x-ratelimit"))]
        return httpx2.Response(response.status_code, headers=kept, content=content, request=request)

    async def _follow(self, request: httpx2.Request, *, is_for_a_file: bool) -> httpx2.Response:
        origin = _origin(request)
        for _ in range(_MOST_REDIRECTS):
            request.headers = self._own_headers(request, has_key=_origin(request) == origin)
            response = await super().send(request, stream=True)
            onward = response.next_request
            if onward is None:
                break
            stays = response.status_code in {307, 308} and _origin(onward) == origin
            if not stays and not is_for_a_file:
                break
            await response.aclose()
            request = onward
        return response

    def _own_headers(self, request: httpx2.Request, *, has_key: bool) -> httpx2.Headers:
        headers = {name: request.headers[name] for name in _HEADERS_OF_THE_BODY if name in request.headers}
        return httpx2.Headers(headers | _ALWAYS | (self._key_headers if has_key else {}))


def timeout_of(silent_seconds: float) -> httpx2.Timeout:
    """For a connection that may stay silent for so long."""
    return httpx2.Timeout(silent_seconds, connect=_CONNECT_SECONDS, pool=_CONNECT_SECONDS)


async def _read(response: httpx2.Response) -> bytes:
    content = bytearray()
    if not response.is_closed:
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > limits.REPLY_BYTES:
                raise ReplyTooLarge
    return bytes(content)


def _origin(request: httpx2.Request) -> tuple[str, str, int | None]:
    return request.url.scheme, request.url.host, request.url.port


def _no_certificates() -> ssl.SSLContext:
    """It trusts nobody. Loading the real ones takes time that a plain address need not spend."""
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


_certificates = functools.cache(httpx2.create_ssl_context)
