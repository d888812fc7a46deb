"""Chooses the reader for a file, by its content first and its name second."""

import codecs
import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from workbench.datasets.formats import parquet
from workbench.datasets.formats.allowance import Allowance, check_size
from workbench.datasets.formats.compression import inner_suffix, text_bytes
from workbench.datasets.formats.delimited import read_delimited
from workbench.datasets.formats.encodings import decode
from workbench.datasets.formats.formula_guard import remove_guards
from workbench.datasets.formats.json_rows import read_json
from workbench.datasets.formats.other_files import refuse_pictures_and_pages
from workbench.datasets.formats.spreadsheets import SIGNATURES, read_spreadsheet
from workbench.datasets.table import DatasetError, ReadOptions, Table
from workbench.system.errors import os_reason
from workbench.system.progress import Progress

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".parquet", ".gz")
_LIKELY_SEPARATOR = {".csv": ",", ".tsv": "\t"}
_FENCE = re.compile(r"```\w*\n")
_JSON_START = re.compile(r'\s*+(\[\s*+)?\{\s*+"')


def read_file(path: Path, options: ReadOptions | None = None, progress: Progress | None = None) -> Table:
    progress = progress or Progress()
    progress.report(f"Reading {path.name}")
    if "\0" in str(path):
        raise DatasetError(f"{path.name!r} is not a file's name. Check it.")
    with naming_failures(path):
        return _read(path, options or ReadOptions(), progress)


@contextlib.contextmanager
def naming_failures(path: Path) -> Iterator[None]:
    """Whatever goes wrong in reading the file becomes a message that names it."""
    try:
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
    table = _read_text(data, options, Allowance(len(data)), suffix=".tsv", progress=progress or Progress())
    table.used = replace(table.used, encoding=None)
    return table


def _read(path: Path, options: ReadOptions, progress: Progress) -> Table:
    check_size(path.stat().st_size)
    with path.open("rb") as file:
        signature = file.read(4)
    if signature in SIGNATURES:
        return read_spreadsheet(path, options, progress)
    if signature == parquet.SIGNATURE:
        return parquet.read_parquet(path, options, progress)
    return _read_text(
        text_bytes(path, progress), options, Allowance.of(path), suffix=inner_suffix(path), progress=progress
    )


def _read_text(data: bytes, options: ReadOptions, allowance: Allowance, *, suffix: str, progress: Progress) -> Table:
    refuse_pictures_and_pages(data[:1000])
    if data[:4] in {*SIGNATURES, parquet.SIGNATURE} or data[257:262] == b"ustar":
        raise DatasetError("It is a compressed spreadsheet or archive. Unpack it first, and choose the file inside.")
    is_marked = data.startswith(codecs.BOM_UTF8)
    warnings: list[str] = []
    text, encoding = decode(data, options.encoding, warnings)
    del data
    if fenced := _FENCE.match(text):  # as copied from a chat
        text = "\n" + text[fenced.end() :].rstrip().removesuffix("```")
    if suffix in {".json", ".jsonl", ".ndjson"} or (options.separator is None and _JSON_START.match(text)):
        table = read_json(text, options, allowance, lines=suffix != ".json", progress=progress)
    else:
        table = read_delimited(text, options, allowance, likely=_LIKELY_SEPARATOR.get(suffix, ""), progress=progress)
        if "'" in text:
            remove_guards(table, is_marked=is_marked)
    table.warnings[:0] = warnings
    table.used = replace(table.used, encoding=encoding)
    return table
