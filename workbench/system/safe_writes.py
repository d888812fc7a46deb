"""Writing a file so that a failure leaves the earlier one whole."""

import contextlib
import errno
import os
import threading
from collections.abc import Iterator
from pathlib import Path

from workbench.system.errors import UserError, os_reason


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write and close; it then takes the place of `path`."""
    draft = path.with_name(f".{path.stem}.{os.getpid()}-{threading.get_ident()}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        advice = "Free some space" if is_disk_full(error) else "Close it if another program has it open"
        raise UserError(
            f"{path.name} could not be saved: {os_reason(error)}. {advice}, or choose another place."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def save_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def save_bytes(path: Path, content: bytes) -> None:
    """For a library that packs a file: on a full disk it would leave its archive open, so it packs in memory."""
    with replacing(path) as draft:
        draft.write_bytes(content)
