"""The log file, and the details of an unexpected error, both free of keys."""

import contextlib
import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from workbench import __version__
from workbench.system import paths
from workbench.system.text.redaction import redact_error


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact_error(super().format(record))


def log_file() -> Path:
    return paths.home() / "tonebench.log"


def start_logging() -> None:
    handler: logging.Handler = logging.NullHandler()
    with contextlib.suppress(OSError):
        paths.home().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(_Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.raiseExceptions = False  # a full disk must not print tracebacks
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)


def record_bug(error: BaseException) -> str:
    """Log an unexpected error and return details that are safe to share."""
    logging.getLogger("tonebench").error("Unexpected error", exc_info=error)
    heading = f"Tonebench {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
    return redact_error(heading + "".join(traceback.format_exception(error)))
