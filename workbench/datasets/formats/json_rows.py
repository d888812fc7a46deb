"""JSON and JSON Lines. Nested values become JSON text."""

import contextlib
import itertools
import json
import re
from dataclasses import replace
from typing import Any

from workbench.datasets.formats.allowance import Allowance, check_row_count, values_in_json
from workbench.datasets.formats.file_format import TextFile, TextFormat
from workbench.datasets.formats.grid import arrange, named_table
from workbench.datasets.table import NO_DATA, DatasetError, PastLimit, Table
from workbench.system import limits
from workbench.system.progress import Progress
from workbench.system.text.json_text import integer_or_digits, whole_characters

_OPENING = re.compile(r'\s*+(\[\s*+)?\{\s*+"')
_GAP = re.compile(r"(?:[\s,]++|(?://|#).*)*+")  # between values; comment lines too
_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*[]}])')
_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)


class _Decimal(float):
    """Remembers its spelling, so that 1.50 stays 1.50."""

    __slots__ = ("spelling",)
    spelling: str

    def __new__(cls, spelling: str) -> "_Decimal":
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number


class JsonRows(TextFormat):
    """One document that holds the rows, or one value for each row."""

    suffixes = (".json", ".jsonl", ".ndjson")

    def recognises(self, file: TextFile) -> bool:
        return file.options.separator is None and bool(_OPENING.match(file.text))

    def read(self, file: TextFile, progress: Progress) -> Table:
        text, allowance = file.text, file.allowance
        allowance.check_values(values_in_json(text))
        _check_first_list(text)
        try:
            values = _values(text, progress)
        except PastLimit:
            raise
        except DatasetError:  # JSON that was edited by hand often has a comma before a closing bracket
            allowance.check_values(text.count('"'))
            values = _values(_LAST_COMMA.sub(r"\1", text), progress)
        warnings: list[str] = []
        has_a_row_a_line = len(values) > 1 or (file.suffix != ".json" and isinstance(values[0], dict))
        records = values if has_a_row_a_line else records_in(values[0], allowance, warnings)
        check_row_count(len(records))
        if all(isinstance(record, list) for record in records):
            grid = [list(map(cell_text, record)) for record in records]
            return arrange(grid, file.options, allowance, ragged_is_error=False)
        return replace(_table_of(records, file), warnings=warnings)


def _table_of(records: list[Any], file: TextFile) -> Table:
    if not any(isinstance(record, dict) for record in records):
        records = [{"text": record} for record in records]
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise DatasetError(f"Entry {number:,} has no named fields, unlike the others. Correct or remove it.")
    keys = list(dict.fromkeys(itertools.chain.from_iterable(records)))
    if not keys:
        raise DatasetError("The entries have no fields. Check that this is the right file.")
    file.allowance.check_shape(len(records), len(keys))
    rows = [list(map(cell_text, map(record.get, keys))) for record in records]
    return named_table(list(map(cell_text, keys)), rows, file.options)


def _check_first_list(text: str) -> None:
    """Counts its entries without keeping them, so that a document of millions is refused before it is built."""
    position = text.find("[", 0, 10_000) + 1
    if not position or text.count(",") < limits.DATASET_ROWS:
        return
    decoder = json.JSONDecoder(strict=False)
    entries = 0
    with contextlib.suppress(ValueError, RecursionError):  # the list's end, or a mistake that is explained later
        while gap := _GAP.match(text, position):
            _, position = decoder.raw_decode(text, gap.end())
            entries += 1
            check_row_count(entries - 1)  # the first may be a header


def _values(text: str, progress: Progress) -> list[Any]:
    decoder = json.JSONDecoder(parse_float=_Decimal, parse_int=integer_or_digits, strict=False)
    values: list[Any] = []
    position = 0
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            start = text.count("\n", 0, gap.end()) + 1
            line = start if values else getattr(error, "lineno", start)
            reason = getattr(error, "msg", "it is nested too deeply").lower().removesuffix(" at")
            raise DatasetError(f"Line {line:,} is not valid JSON ({reason}). Correct or remove it.") from None
        values.append(value)
        if len(values) % 10_000 == 0:
            check_row_count(len(values))
            progress.report("Reading the file", position, len(text))
    if not values:
        raise DatasetError(NO_DATA)
    return values


def records_in(document: Any, allowance: Allowance, warnings: list[str]) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if tables := [key for key, value in lists.items() if value and isinstance(value[0], dict)]:
        key = max(tables, key=lambda name: len(lists[name]))
        if len(tables) > 1:
            warnings.append(f"The file holds several lists. This is the longest, “{cell_text(key)}”.")
        return lists[key]
    if {"columns", "data"} <= lists.keys():
        return [lists["columns"], *lists["data"]]
    if values and len(lists) == len(values) and len({len(value) for value in values}) == 1:
        allowance.check_shape(len(values[0]), len(values))
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdigit() for key in values[0]):  # columns, each keyed by row number
            allowance.check_shape(len(values[0]), len(values))
            columns = [map(cells.get, values[0]) for cells in values]
            return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]
        return [{"id": key, **value} for key, value in document.items()]
    return [document]


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return whole_characters(value)
    if value is None:
        return ""
    if isinstance(value, _Decimal):
        return value.spelling
    if type(value) is int or not isinstance(value, bool | float | list | dict):
        return str(value)
    return whole_characters(_ENCODER.encode(value))
