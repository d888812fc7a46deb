"""Carries the openai SDK's requests over aiohttp, and lets through only what we mean to send."""

import functools
import urllib.request

import aiohttp
import httpx2
import yarl

from workbench import __version__
from workbench.providers.addresses import host_of, is_loopback
from workbench.system import limits


class ReplyTooLarge(Exception):
    pass


class Transport(httpx2.AsyncBaseTransport):
    """The SDK adds headers from the environment, whatever the address, so its headers are all replaced."""

    def __init__(self, session: aiohttp.ClientSession, address: str, headers: dict[str, str], seconds: float) -> None:
        self._session = session
        self._headers = {"Content-Type": "application/json", "User-Agent": f"Tonebench/{__version__}", **headers}
        self._timeout = aiohttp.ClientTimeout(total=seconds, sock_connect=min(15, seconds))
        self._ssl = _certificates() if address.startswith("https") else True
        direct = is_loopback(address) or urllib.request.proxy_bypass(host_of(address))
        self._proxy = None if direct else urllib.request.getproxies().get(address.partition(":")[0])

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url = yarl.URL(str(request.url), encoded=True)
        for _ in range(4):
            async with self._session.request(
                request.method,
                url,
                data=request.content or None,
                headers=self._headers,
                timeout=self._timeout,
                ssl=self._ssl,
                proxy=self._proxy,
                allow_redirects=False,
            ) as response:
                content = bytearray()
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) > limits.REPLY_BYTES:
                        raise ReplyTooLarge
            if response.status not in {307, 308}:
                break
            onward = url.join(yarl.URL(response.headers.get("Location", "")))
            if (onward.scheme, onward.host, onward.port) != (url.scheme, url.host, url.port):
                break
            url = onward
        kept = [pair for pair in response.raw_headers if pair[0].lower().startswith((b"retry-", b"x-ratelimit"))]
        return httpx2.Response(response.status, headers=kept, content=bytes(content))


_certificates = functools.cache(httpx2.create_ssl_context)
