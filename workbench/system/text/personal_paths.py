"""Takes folders out of names and messages that go to other people, since a folder may name its owner."""

import re
from pathlib import Path

_PATH = re.compile(r"(?:[A-Za-z]:|~|\.{0,2})[\\/]")
_FOLDERS_IN_TEXT = re.compile(r"""(?<![\w:/\\.])(?:[A-Za-z]:|~)?[\\/]+(?:[^\s\\/"'“”]+[\\/]+)+""")


def without_folder(name: str) -> str:
    """A server on one's own computer may call a model by the path of its file. “maker/model” is no path."""
    if not _PATH.match(name):
        return name
    return re.split(r"[\\/]", name.rstrip("\\/"))[-1] or name


def without_folders(message: str) -> str:
    home = str(Path.home())
    return _FOLDERS_IN_TEXT.sub("", message.replace(home, "~") if len(home) > 1 else message)
