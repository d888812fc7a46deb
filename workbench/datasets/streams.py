"""A log's records one after another, without holding its text. Whatever is irregular is left to the full readers."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from workbench.datasets.formats.allowance import Allowance, values_in_json
from workbench.datasets.formats.compression import opened
from workbench.datasets.table import DatasetError, Table
from workbench.system import limits
from workbench.system.text.json_text import integer_or_digits, mended

HEAD = 1_000_000  # bytes, by which a file's kind is told
_GAP = re.compile(r"[\s,\ufeff]*+")
_A_LIST_A_LINE = re.compile(r"\[[^\n]*\]\s*\n\[")
_DECODER = json.JSONDecoder(parse_int=integer_or_digits, strict=False)


class Irregular(DatasetError):
    """The file cannot be read piece by piece. A full reader may mend it, or say what is wrong."""


def json_values(file: IO[bytes], head: bytes, allowance: Allowance) -> Iterator[Any]:
    """The entries of the list that the file is, or else the values that follow one another in it."""
    text = _Window(io.TextIOWrapper(file, encoding=json.detect_encoding(head)), allowance)
    try:
        in_list = text.next_sign() == "[" and not _A_LIST_A_LINE.match(text.rest)
        if in_list:
            text.position += 1
        while sign := text.next_sign():
            if sign == "]" and in_list:
                in_list = False
                text.position += 1
            else:
                yield text.value()
    except UnicodeError as error:
        raise Irregular("It is not Unicode text.") from error
    if in_list:
        raise Irregular("It is cut short. Export it again.")


def delimited_records(path: Path, start: Table) -> Iterator[dict[str, str]]:
    """`start` is what the full reader made of the file's first lines."""
    used = start.used
    if not used.separator or not used.header_row or not used.encoding:
        raise Irregular("It has no header.")
    csv.field_size_limit(limits.CELL_BYTES)
    allowance = Allowance.of(path)
    size = 0
    with io.TextIOWrapper(opened(path), encoding=used.encoding) as file:
        rows = csv.reader(file, delimiter=used.separator, strict=True)
        try:
            header = [next(rows, []) for _ in range(used.header_row)][-1]
            header = [name.lstrip("\ufeff") for name in header]
            for row in rows:
                size += sum(map(len, row)) + len(row) + 1
                allowance.check_bytes(size)
                if not any(row) or row == header:
                    continue
                if len(row) != len(start.columns):
                    raise Irregular("Its rows differ in length.")
                yield dict(zip(start.columns, row, strict=True))
        except (csv.Error, UnicodeError) as error:
            raise Irregular("It is not regular CSV.") from error


class _Window:
    """The part of a text that is being parsed."""

    def __init__(self, file: IO[str], allowance: Allowance) -> None:
        self.position = 0
        self._file = file
        self._allowance = allowance
        self._text = ""
        self._characters = 0
        self._values = 0

    @property
    def rest(self) -> str:
        return self._text[self.position :]

    def next_sign(self) -> str:
        """It is empty at the end of the file."""
        while True:
            gap = _GAP.match(self._text, self.position)
            assert gap
            self.position = gap.end()
            if self.position < len(self._text) or not self._widen():
                return self._text[self.position : self.position + 1]

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self.position)
            except ValueError as error:
                if not self._widen():
                    raise Irregular("It is not valid JSON. Export it again.") from error
                continue
            source = self._text[self.position : end]
            self.position = end
            return mended(value, source)

    def _widen(self) -> bool:
        rest = self.rest
        more = self._file.read(max(HEAD, len(rest)))
        self._characters += len(more)
        self._values += values_in_json(more)
        self._allowance.check_bytes(self._characters)
        self._allowance.check_values(self._values)
        self._text = rest + more
        self.position = 0
        return bool(more)
