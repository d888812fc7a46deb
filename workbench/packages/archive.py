"""A package's archive, for reading. Its files are read under names of ours, and never unpacked under their own."""

import contextlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath

from workbench.datasets import DatasetError
from workbench.datasets.formats.allowance import Allowance, values_in_json
from workbench.packages.manifest import MANIFEST
from workbench.system import limits
from workbench.system.errors import UserError, os_reason

# Other methods can swell without bound in a single step.
_PACKINGS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError)
_ANY_PACKAGE_BYTES = 100_000_000
_MOST_SWELLING = 300  # a long prompt that every trial repeats packs to about a hundredth
_CHUNK = 1_000_000


class Archive:
    """An open package, whose files are read within limits."""

    def __init__(self, path: Path, packed: zipfile.ZipFile) -> None:
        self._name = path.name
        self._packed = packed
        self._allowance = Allowance.of(path)
        self._check_limits()
        # Whoever unpacks a package and packs it again gets a folder round its files.
        found = [name for name in packed.namelist() if f"/{name}".endswith(f"/{MANIFEST}")]
        if not found:
            raise UserError(f"{path.name} is not a Tonebench package. Choose a file that was saved as one.")
        self._folder = min(found, key=len).removesuffix(MANIFEST)

    def check_every_file(self) -> Iterator[int]:
        """Against its checksum. It yields after each chunk, so that the caller can stop."""
        for entry in self._packed.infolist():
            with self._packed.open(entry) as file:
                while chunk := file.read(_CHUNK):
                    yield len(chunk)

    def read(self, name: str, most: int) -> bytes:
        with self._packed.open(self._entry(name, most)) as file:
            return self._checked(file.read(most))

    def lines(self, name: str, most: int) -> Iterator[bytes]:
        with io.BufferedReader(self._packed.open(self._entry(name, most))) as file:  # type: ignore[type-var]
            while line := file.readline(limits.PACKAGE_ITEM_BYTES + 1):
                if len(line) > limits.PACKAGE_ITEM_BYTES:
                    raise self._oversized("an item", limits.PACKAGE_ITEM_BYTES)
                yield self._checked(line)

    def _checked(self, record: bytes) -> bytes:
        """It is about to be parsed as a whole."""
        try:
            self._allowance.check_values(values_in_json(record.decode("latin-1")))
        except DatasetError as error:
            raise UserError(f"{self._name} has a record past the limit on values, so it was not opened.") from error
        return record

    def _entry(self, name: str, most: int) -> zipfile.ZipInfo:
        if self._folder + name not in self._packed.namelist():
            raise UserError(f"{self._name} lacks its file “{name}”, so it was not opened. Get the package again.")
        entry = self._packed.getinfo(self._folder + name)
        if entry.file_size > most:
            raise self._oversized(f"a file “{name}”", most)
        return entry

    def _check_limits(self) -> None:
        entries = self._packed.infolist()
        if len(entries) > limits.PACKAGE_FILES:
            raise UserError(
                f"{self._name} holds more than the limit of {limits.PACKAGE_FILES:,} files, so it was not opened."
            )
        most = min(limits.PACKAGE_BYTES, max(_ANY_PACKAGE_BYTES, _MOST_SWELLING * self._allowance.file_bytes))
        if sum(entry.file_size for entry in entries) > most:
            raise self._oversized("contents", most)
        for entry in entries:
            name = entry.filename.replace("\\", "/")
            if PureWindowsPath(name).anchor or ".." in PurePosixPath(name).parts:
                raise UserError(f"{self._name} names a file outside its own folder, so it was not opened.")
            if entry.compress_type not in _PACKINGS or entry.flag_bits & 1:
                raise UserError(
                    f"{self._name} has a password or an unusual compression. Get the package as it was saved."
                )

    def _oversized(self, what: str, most: int) -> UserError:
        return UserError(
            f"{self._name} has {what} above the limit of {most // 10**6:,} MB unpacked, so it was not opened. "
            "Ask for a package without its data."
        )


@contextlib.contextmanager
def opened_archive(path: Path) -> Iterator[Archive]:
    """Whatever turns out to be wrong with its bytes or its records meanwhile is told as damage."""
    try:
        with zipfile.ZipFile(path) as packed:
            yield Archive(path, packed)
    except _DAMAGE as error:
        raise UserError(f"{path.name} is damaged, or is no package. Nothing was changed; get it again.") from error
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {os_reason(error)}. Check the file, or get it again.") from error
