"""Writing a file so that a failure leaves the earlier one whole."""

import contextlib
import errno
import os
import threading
from collections.abc import Iterator
from pathlib import Path

from workbench.system.errors import UserError, os_reason


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write and close; it then takes the place of `path`."""
    draft = path.with_name(f".{path.stem}.{os.getpid()}-{threading.get_ident()}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        advice = "Free some space" if error.errno == errno.ENOSPC else "Close it if another program has it open"
        raise UserError(
            f"{path.name} could not be saved: {os_reason(error)}. {advice}, or choose another place."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def save_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
