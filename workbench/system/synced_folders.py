"""Tells whether a file lies in a folder that a cloud service keeps in step with other computers."""

import os
import re
from pathlib import Path

_FOLDERS = {
    "Dropbox": r"Dropbox( \(.+\)|-.+)?|.+ Dropbox",
    "OneDrive": r"OneDrive( - .+|-.+)?",
    "iCloud": r"Mobile Documents|iCloud ?Drive",
    "Google Drive": r"Google ?Drive(-.+)?|My Drive",
}
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveCommercial", "OneDriveConsumer")


def syncing_service(path: Path) -> str | None:
    """`path` is resolved."""
    for folder in path.parents:
        for service, pattern in _FOLDERS.items():
            if re.fullmatch(pattern, folder.name, re.IGNORECASE):
                return service
        if os.path.isfile(folder / ".dropbox"):  # noqa: PTH113 (Path.is_file raises where access is denied)
            return "Dropbox"
    if any(path.is_relative_to(os.environ[name]) for name in _ONEDRIVE_VARIABLES if os.environ.get(name)):
        return "OneDrive"
    # macOS leaves these two folders in place when iCloud takes them over, and links to them from its own.
    icloud = Path.home() / "Library" / "Mobile Documents" / "com~apple~CloudDocs"
    for name in ("Desktop", "Documents"):
        if path.is_relative_to(Path.home() / name) and os.path.lexists(icloud / name):
            return "iCloud"
    return None
