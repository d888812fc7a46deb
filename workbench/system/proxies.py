"""The proxy that the system or the environment names for an address."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from workbench.system.errors import UserError

_WHERE = "It is set in your system's network settings, or in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY."


@dataclass(frozen=True, slots=True)
class Proxy:
    """An HTTP proxy that calls and downloads go through."""

    url: str  # it may hold a password
    name: str  # fit to show

    @property
    def wants_password(self) -> str:
        return (
            f"The proxy {self.name} wants a user name and password, or did not accept yours. "
            f"Set the environment variable HTTPS_PROXY to http://NAME:PASSWORD@{self.name}, then start again."
        )


def proxy_for(address: str) -> Proxy | None:
    """Raises a UserError that names a proxy which cannot be used."""
    import urllib.request  # late, so that the window opens sooner

    target = urlsplit(address)
    host = target.hostname or ""
    if host in {"localhost", "::1"} or host.startswith("127.") or urllib.request.proxy_bypass(host):
        return None
    proxies = urllib.request.getproxies()
    given = (proxies.get(target.scheme) or proxies.get("all") or "").strip()
    if not given:
        return None
    url = given if "://" in given else f"http://{given}"
    name = url.partition("://")[2].rpartition("@")[2].rstrip("/")
    try:
        parts = urlsplit(url)
        is_address = bool(parts.hostname) and parts.port != 0 and " " not in name and not parts.path.strip("/")
    except ValueError:
        is_address = False
    if not is_address:
        raise UserError(f"The proxy “{name}” has no usable address. It should look like proxy.example:3128. {_WHERE}")
    if parts.scheme not in {"http", "https"}:
        kind = "SOCKS" if parts.scheme.startswith("socks") else parts.scheme
        raise UserError(f"The proxy {name} speaks {kind}, and Tonebench can use only an HTTP proxy. {_WHERE}")
    return Proxy(url, name)
