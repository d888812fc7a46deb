"""The zip file in which Inspect keeps a log: a header, and one JSON document for each sample."""

import copy
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import zstandard

from workbench.datasets import DatasetError
from workbench.datasets.formats.allowance import Allowance
from workbench.datasets.layouts.results.result_file import check_trials, values_in_log
from workbench.system.json_text import parse_json
from workbench.system.progress import Progress

_HEADERS = ("header.json", "_journal/start.json")  # a run that has not ended has only the second
_ZSTANDARD = 93  # a zip method that zipfile knows only from Python 3.14
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, zstandard.ZstdError, EOFError, ValueError, RuntimeError)
_DAMAGED = "It is damaged or cut short, or is not a log of Inspect's. Get it again."


def header_in(path: Path) -> Any:
    allowance = Allowance.of(path)
    try:
        with zipfile.ZipFile(path) as archive:
            for name in _HEADERS:
                if name in archive.namelist():
                    text = _text(archive, archive.getinfo(name), allowance)
                    allowance.check_values(values_in_log(text))
                    return parse_json(text)
    except _DAMAGE as error:
        raise DatasetError(_DAMAGED) from error
    raise DatasetError("It is a zip file without the header of an Inspect log. Check that this is the right file.")


def samples_in(path: Path, progress: Progress) -> Iterator[Any]:
    """One at a time, because each holds its whole transcript."""
    allowance = Allowance.of(path)
    values = 0
    try:
        with zipfile.ZipFile(path) as archive:
            latest = {entry.filename: entry for entry in archive.infolist()}  # a retried sample is written again
            entries = [entry for name, entry in latest.items() if name.startswith("samples/") and not entry.is_dir()]
            check_trials(path, len(entries))
            allowance.check_bytes(sum(entry.file_size for entry in entries))
            for done, entry in enumerate(entries):
                progress.report(f"Reading {path.name}", done, len(entries))
                text = _text(archive, entry, allowance)
                values += values_in_log(text)
                allowance.check_values(values)
                yield parse_json(text)
    except _DAMAGE as error:
        raise DatasetError(_DAMAGED) from error


def _text(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: Allowance) -> str:
    """No more is unpacked than the entry declares, so a false size fails its checksum."""
    allowance.check_bytes(entry.file_size)
    if entry.compress_type in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        with archive.open(entry) as file:
            return file.read(entry.file_size).decode()
    if entry.compress_type != _ZSTANDARD:
        raise DatasetError("It is packed in a way that Inspect does not use. Give the log as Inspect wrote it.")
    packed = copy.copy(entry)
    packed.compress_type = zipfile.ZIP_STORED
    packed.file_size = entry.compress_size
    del packed.CRC  # it is that of the unpacked bytes
    with archive.open(packed) as file:
        data = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True).read(entry.file_size)
    if zlib.crc32(data) != entry.CRC:
        raise DatasetError(_DAMAGED)
    return data.decode()
