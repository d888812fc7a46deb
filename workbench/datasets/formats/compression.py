"""A file's bytes, unpacked if need be, and given up on as soon as they pass a limit."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from pathlib import Path
from typing import IO, cast

from workbench.datasets.formats.allowance import Allowance, check_row_count
from workbench.datasets.table import DatasetError
from workbench.system.progress import Progress

DAMAGED = (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError)
_PACKED_SUFFIXES = {".gz", ".bz2", ".xz"}
_UNKNOWN_PACKINGS = {b"\x28\xb5\x2f\xfd": "Zstandard", b"7z\xbc\xaf": "7-Zip", b"Rar!": "RAR"}
_BZIP2 = re.compile(rb"BZh\d1AY&SY")
_CHUNK = 2_000_000
_SLACK = 1000  # rows: titles, notes, and those that are counted twice because a chunk ends in them
_JSON_OPENING = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[\[{]")
_JSON_LINE = re.compile(rb"\n\0?\{")
_FILLED_LINE = re.compile(rb"[^\s,;|\0][^\r\n]*")


def unpacked_name(path: Path) -> Path:
    """“a.csv” for “a.csv.gz”."""
    return Path(path.stem) if path.suffix.lower() in _PACKED_SUFFIXES else path


def text_bytes(path: Path, progress: Progress) -> bytes:
    content = io.BytesIO()
    allowance = Allowance.of(path)
    rows = _RowCounter()
    try:
        with opened(path) as file:
            while chunk := file.read(_CHUNK):
                progress.check()
                content.write(chunk)
                allowance.check_bytes(content.tell())
                rows.add(chunk)
                check_row_count(rows.seen - _SLACK)
    except DAMAGED as error:
        raise DatasetError("The compressed file is damaged or cut short. Get it again.") from error
    return content.getvalue()


def opened(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        start = file.read(10)
    if packing := _UNKNOWN_PACKINGS.get(start[:4]):
        raise DatasetError(f"It is compressed with {packing}. Unpack it first, and choose the file inside.")
    if start.startswith(b"\x1f\x8b"):
        return cast("IO[bytes]", gzip.GzipFile(path))
    if start.startswith(b"\xfd7zXZ"):
        return lzma.LZMAFile(path)
    return bz2.BZ2File(path) if _BZIP2.match(start) else path.open("rb")


class _RowCounter:
    """Counts rows roughly, without keeping them: lines that open a JSON object, or else lines outside quotes."""

    def __init__(self) -> None:
        self.seen = 0
        self._is_json: bool | None = None
        self._in_quotes = False

    def add(self, chunk: bytes) -> None:
        if self._is_json is None:
            self._is_json = bool(_JSON_OPENING.match(chunk))
        if self._is_json:
            self.seen += len(_JSON_LINE.findall(chunk))
            return
        parts = chunk.split(b'"')
        unquoted = parts[1::2] if self._in_quotes else parts[::2]
        self.seen += len(_FILLED_LINE.findall(b"_".join(unquoted)))
        if len(parts) % 2 == 0:
            self._in_quotes = not self._in_quotes
