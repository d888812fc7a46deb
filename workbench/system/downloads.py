"""Fetching a file that the user asked for, checked against its hash."""

import contextlib
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.system.errors import UserError, os_reason
from workbench.system.progress import Progress
from workbench.system.proxies import proxy_for

if TYPE_CHECKING:
    import httpx2


class DownloadError(UserError):
    """A file could not be fetched or kept."""


@dataclass(frozen=True, slots=True)
class Remote:
    """A published file, with the size and the hash that it must have."""

    url: str
    size: int
    sha256: str


@contextlib.contextmanager
def exclusively(path: Path, title: str, progress: Progress) -> Iterator[None]:
    """Keep two jobs or programs from preparing the same cached file at once."""
    import filelock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{path}.lock")
        while True:
            with contextlib.suppress(filelock.Timeout):
                lock.acquire(timeout=0.2)
                break
            progress.report(f"Waiting for {title}, which is already downloading")
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise DownloadError(
            f"There was a problem saving {title} in {path.parent}: {os_reason(error)}. "
            "Make sure that the disk has room, then try again."
        ) from error


def download(remote: Remote, path: Path, title: str, progress: Progress) -> Path:
    """Fetch `remote` unless `path` exists. An interrupted download goes on where it stopped."""
    if path.exists():
        return path
    with exclusively(path, title, progress):
        if not path.exists():
            partial = path.with_name(path.name + ".part")
            partial.touch()
            if partial.stat().st_size < remote.size:
                _fetch(remote, partial, title, progress)
            with partial.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            if digest != remote.sha256:
                partial.unlink()
                raise DownloadError(
                    f"The download of {title} is not the expected file, so it was discarded. "
                    "If your network has a sign-in page, sign in; then try again."
                )
            partial.replace(path)
    return path


def _fetch(remote: Remote, partial: Path, title: str, progress: Progress) -> None:
    have = partial.stat().st_size
    headers = {"Range": f"bytes={have}-", "Accept-Encoding": "identity"} if have else {}
    progress.report(f"Downloading {title}")
    with fetching(remote.url, title, headers) as response:
        if response.status_code != 206:
            have = 0
        with partial.open("ab" if have else "wb") as file:
            for chunk in response.iter_bytes():
                have += file.write(chunk)
                if have > remote.size:
                    return
                sizes = f": {have / 1e6:,.0f} of {remote.size / 1e6:,.0f} MB" if remote.size > 5e6 else ""
                progress.report(f"Downloading {title}{sizes}", have, remote.size)


@contextlib.contextmanager
def fetching(url: str, title: str, headers: dict[str, str] | None = None) -> Iterator["httpx2.Response"]:
    """A response to stream from. Whatever goes wrong on the way is a UserError."""
    import httpx2

    proxy = proxy_for(url)
    # The environment is not trusted, since httpx2 would fail on a SOCKS proxy that is meant for other addresses.
    client = httpx2.Client(proxy=proxy.url if proxy else None, trust_env=False, verify=httpx2.create_ssl_context())
    try:
        with client, client.stream("GET", url, headers=headers, follow_redirects=True, timeout=60) as response:
            if proxy and response.status_code == 407:
                raise DownloadError(proxy.wants_password)
            if response.is_error:
                raise DownloadError(
                    f"The server refused the download of {title} (error {response.status_code}). Try again later."
                )
            yield response
    except httpx2.HTTPError as error:
        if proxy and isinstance(error, httpx2.ProxyError) and "407" in str(error):
            raise DownloadError(proxy.wants_password) from error
        way = f"your internet connection and the proxy {proxy.name}" if proxy else "your internet connection"
        raise DownloadError(f"The download of {title} did not finish. Check {way}, then try again.") from error
