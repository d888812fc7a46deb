"""Chooses the format for a file, by its content first and its name second."""

import codecs
import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from workbench.datasets.formats.allowance import Allowance, check_size
from workbench.datasets.formats.compression import text_bytes, unpacked_name
from workbench.datasets.formats.delimited import Delimited
from workbench.datasets.formats.encodings import decode
from workbench.datasets.formats.file_format import BinaryFormat, TextFile, TextFormat
from workbench.datasets.formats.other_files import refuse_pictures_and_pages
from workbench.datasets.table import DatasetError, ReadOptions, Table
from workbench.system.discovery import subclasses_in
from workbench.system.errors import os_reason
from workbench.system.progress import Progress

_TEXT_FORMATS = [kind() for kind in subclasses_in("workbench.datasets.formats", TextFormat)]
_BINARY_FORMATS = [kind() for kind in subclasses_in("workbench.datasets.formats", BinaryFormat)]
SUFFIXES = (*itertools.chain(*(kind.suffixes for kind in _TEXT_FORMATS + _BINARY_FORMATS)), ".gz")
_FENCE = re.compile(r"```\w*\n")


def read_file(path: Path, options: ReadOptions | None = None, progress: Progress | None = None) -> Table:
    progress = progress or Progress()
    with opening(path, progress):
        return table_in(path, options or ReadOptions(), progress)


@contextlib.contextmanager
def opening(path: Path, progress: Progress) -> Iterator[None]:
    """Whatever goes wrong in reading the file becomes a message that names it."""
    progress.report(f"Reading {path.name}")
    if "\0" in str(path):
        raise DatasetError(f"{path.name!r} is not a file's name. Check it.")
    try:
        check_size(path.stat().st_size)
        yield
    except OSError as error:
        raise DatasetError(f"{path.name} could not be opened: {os_reason(error)}. Check {path}.") from error
    except MemoryError:
        raise DatasetError(f"{path.name} does not fit in this computer's free memory. Use a part of it.") from None
    except RecursionError:
        raise DatasetError(f"{path.name} could not be read. Its values are nested too deeply.") from None
    except DatasetError as error:
        raise type(error)(f"{path.name} could not be read. {error}") from error


def read_pasted(text: str, options: ReadOptions | None = None, progress: Progress | None = None) -> Table:
    """Cells copied from a spreadsheet, or any text that a file could hold."""
    data = text.encode(errors="replace")
    check_size(len(data))
    options = replace(options or ReadOptions(), encoding="utf-8")
    table = read_text(data, options, Allowance(len(data)), suffix=".tsv", progress=progress or Progress())
    table.used = replace(table.used, encoding=None)
    return table


def table_in(path: Path, options: ReadOptions, progress: Progress) -> Table:
    """As `read_file`, for a caller that is already `opening` the file."""
    with path.open("rb") as file:
        binary = _binary_format(file.read(100))
    if binary:
        return binary.read_in_child(path, options, progress)
    suffix = unpacked_name(path).suffix.lower()
    return read_text(text_bytes(path, progress), options, Allowance.of(path), suffix=suffix, progress=progress)


def _binary_format(data: bytes) -> BinaryFormat | None:
    return next((kind for kind in _BINARY_FORMATS if data.startswith(kind.signatures)), None)


def _text_format(file: TextFile) -> TextFormat:
    by_content = [kind for kind in _TEXT_FORMATS if kind.recognises(file)]
    by_name = [kind for kind in _TEXT_FORMATS if file.suffix in kind.suffixes]
    return [*by_content, *by_name, Delimited()][0]


def read_text(data: bytes, options: ReadOptions, allowance: Allowance, *, suffix: str, progress: Progress) -> Table:
    refuse_pictures_and_pages(data[:1000])
    if _binary_format(data) or data[257:262] == b"ustar":
        raise DatasetError("It is a compressed spreadsheet or archive. Unpack it first, and choose the file inside.")
    is_marked = data.startswith(codecs.BOM_UTF8)
    warnings: list[str] = []
    text, encoding = decode(data, options.encoding, warnings)
    del data
    if fenced := _FENCE.match(text):  # as copied from a chat
        text = "\n" + text[fenced.end() :].rstrip().removesuffix("```")
    file = TextFile(text, suffix, has_byte_order_mark=is_marked, options=options, allowance=allowance)
    table = _text_format(file).read(file, progress)
    table.warnings[:0] = warnings
    table.used = replace(table.used, encoding=encoding)
    return table
