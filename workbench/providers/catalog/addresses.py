"""A server's address in one spelling, since keys and cached replies are filed under it."""

import functools
import ipaddress
import re
from urllib.parse import urlsplit

from workbench.system.errors import UserError

_DEFAULT_PORTS = {"http": 80, "https": 443}


def normal_address(text: str) -> str:
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        parts, host, port = urlsplit(""), "", None
    if parts.username is not None or parts.query:
        raise UserError("An address may hold no password, key or “?”. Give the key separately.")
    scheme = parts.scheme or ("http" if _is_nearby(host) else "https")
    if not re.fullmatch(r"[\w.:-]+", host) or scheme not in _DEFAULT_PORTS or re.search(r"[\s\\]", text):
        raise UserError("That is not a web address. It should look like http://localhost:8080/v1.")
    place = (f"[{host}]" if ":" in host else host) + (f":{port}" if port not in {None, _DEFAULT_PORTS[scheme]} else "")
    return f"{scheme}://{place}{parts.path.rstrip('/').removesuffix('/chat/completions')}"


@functools.lru_cache(maxsize=256)
def host_of(address: str) -> str:
    return urlsplit(address).hostname or ""


@functools.lru_cache(maxsize=256)  # each call asks several times
def origin_of(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc}"


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(host_of(address)).is_loopback
    except ValueError:
        return host_of(address) == "localhost"


@functools.lru_cache(maxsize=256)
def is_local(address: str) -> bool:
    """On this computer or its own network."""
    return _is_nearby(host_of(address))


def _is_nearby(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan"))
