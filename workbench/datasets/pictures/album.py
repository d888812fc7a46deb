"""The pictures that a file brings with it, until the workspace takes them. No address is ever fetched."""

import base64
import binascii
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from workbench.chat import Image
from workbench.chat.parts import digest_of
from workbench.datasets.pictures.preparation import BadPicture, check_picture_size, prepared
from workbench.datasets.spool import Spool

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://|[/\\]{2}", re.IGNORECASE)  # Windows would open a network share


class Album(Mapping[str, bytes]):
    """Each picture's bytes, by their digest."""

    def __init__(self, folder: Path | None, *, allows_outside: bool = False) -> None:
        """`folder` is that of the data's file. Pasted rows have none."""
        self.outside: dict[str, None] = {}  # the files that were asked for and not opened, in order
        self._folder = folder and Path(os.path.normpath(folder.absolute()))
        self._allows_outside = allows_outside
        self._contents = Spool[bytes]()
        self._places: dict[str, int] = {}
        self._prepared: dict[str, Image] = {}  # by the digest of the original

    def add(self, name: str, content: bytes) -> Image:
        original = digest_of(content)
        if original not in self._prepared:
            picture = prepared(name, content)
            if picture.digest not in self._places:
                self._places[picture.digest] = len(self._contents)
                self._contents.append(picture.data)
            self._prepared[original] = replace(picture, data=b"")
        return replace(self._prepared[original], name=name)

    def add_encoded(self, encoded: str) -> Image:
        """From Base64, or from a data: URL."""
        encoded = encoded.rpartition(",")[2]
        check_picture_size(len(encoded) * 3 // 4)
        try:
            return self.add("picture", base64.b64decode(encoded + "=="))
        except (binascii.Error, ValueError) as error:
            raise BadPicture("is damaged") from error

    def add_named(self, reference: str) -> Image:
        """From a data: URL, or from a file's path."""
        if reference.startswith("data:"):
            return self.add_encoded(reference)
        path = self._allowed_path(reference)
        try:
            if not path.is_file():
                raise BadPicture("was not found")
            check_picture_size(path.stat().st_size)
            return self.add(path.name, path.read_bytes())
        except OSError as error:
            raise BadPicture("could not be opened") from error

    def could_have(self, reference: str) -> bool:
        """Whether it is there, or may be once the user allows it. Nothing outside the folder is looked at."""
        if reference.startswith("data:"):
            return True
        if _ADDRESS.match(reference) or "\0" in reference:
            return False
        if self._folder is None and not self._path(reference).is_absolute():
            return False
        return not self._is_inside(reference) or Path(self._path(reference)).is_file()

    def _allowed_path(self, reference: str) -> Path:
        if _ADDRESS.match(reference):
            raise BadPicture("is at an address, and Tonebench fetches none")
        if "\0" in reference:
            raise BadPicture("was not found")
        if not self._allows_outside and not self._is_inside(reference):
            self.outside[str(self._path(reference))] = None
            raise BadPicture("is outside the data's folder")
        return self._path(reference)

    def _path(self, reference: str) -> Path:
        relative = reference.replace("\\", "/")  # the sheet may have been written on Windows
        if PureWindowsPath(reference).drive:
            return Path(relative)
        return Path(os.path.normpath((self._folder or Path()) / relative))

    def _is_inside(self, reference: str) -> bool:
        path = self._path(reference)
        if self._folder is None or not path.is_relative_to(self._folder):
            return False
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._folder))  # a link may lead out

    def __getitem__(self, digest: str) -> bytes:
        return self._contents[self._places[digest]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
