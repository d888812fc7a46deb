"""Carries requests over aiohttp, the openai SDK's among them, and lets through only what we mean to send."""

import functools
from pathlib import Path
from typing import Any

import aiohttp
import httpx2
import yarl

from workbench import __version__
from workbench.system import limits
from workbench.system.proxies import Proxy

_FILE_TIMEOUT = aiohttp.ClientTimeout(connect=15, sock_read=300)  # a large file may take as long as it moves


class ReplyTooLarge(Exception):
    pass


class NeverConnected(Exception):
    """The other side, most likely a proxy, hung up or talked nonsense before any request could be sent."""


class Connector(aiohttp.TCPConnector):
    """aiohttp raises the same errors for a tunnel that was never made as for a call that broke off."""

    async def connect(self, *arguments: Any, **options: Any) -> aiohttp.connector.Connection:
        try:
            return await super().connect(*arguments, **options)
        except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError):
            raise
        except aiohttp.ClientError as error:
            raise NeverConnected from error


def open_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=Connector(limit=0), cookie_jar=aiohttp.DummyCookieJar())


class Transport(httpx2.AsyncBaseTransport):
    """The SDK adds headers from the environment, whatever the address, so its headers are all replaced."""

    def __init__(
        self, session: aiohttp.ClientSession, address: str, headers: dict[str, str], proxy: Proxy | None
    ) -> None:
        self._headers = {"User-Agent": f"Tonebench/{__version__}", **headers}
        ssl = _certificates() if address.startswith("https") else True
        self._request = functools.partial(session.request, ssl=ssl, proxy=proxy.url if proxy else None)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        seconds = request.extensions["timeout"]["read"]
        url = yarl.URL(str(request.url), encoded=True)
        for _ in range(4):
            async with self._request(
                request.method,
                url,
                data=request.content or None,
                headers={"Content-Type": "application/json", **self._headers},
                timeout=aiohttp.ClientTimeout(total=seconds, connect=min(15, seconds)),
                allow_redirects=False,
            ) as response:
                whole = await _read(response)
            if response.status not in {307, 308}:
                break
            onward = url.join(yarl.URL(response.headers.get("Location", "")))
            if (onward.scheme, onward.host, onward.port) != (url.scheme, url.host, url.port):
                break
            url = onward
        return whole

    async def upload(self, url: str, file: Path, fields: dict[str, str]) -> httpx2.Response:
        with file.open("rb") as content:
            form = aiohttp.FormData(fields)
            form.add_field("file", content, filename=file.name, content_type="application/jsonl")
            async with self._request(
                "POST", url, data=form, headers=self._headers, timeout=_FILE_TIMEOUT, allow_redirects=False
            ) as response:
                return await _read(response)

    async def download(self, url: str, file: Path) -> httpx2.Response:
        """A file may be kept at another host. aiohttp follows there without the key."""
        async with self._request("GET", url, headers=self._headers, timeout=_FILE_TIMEOUT) as response:
            if response.status != 200:
                return await _read(response)
            with file.open("wb") as saved:
                async for chunk in response.content.iter_any():
                    saved.write(chunk)
        return httpx2.Response(200, content=b"{}")


async def _read(response: aiohttp.ClientResponse) -> httpx2.Response:
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        if len(content) > limits.REPLY_BYTES:
            raise ReplyTooLarge
    kept = [pair for pair in response.raw_headers if pair[0].lower().startswith((b"retry-", b"x-ratelimit"))]
    return httpx2.Response(response.status, headers=kept, content=bytes(content))


_certificates = functools.cache(httpx2.create_ssl_context)
