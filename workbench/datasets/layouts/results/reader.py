"""Finds out which tool wrote a file, by what it holds."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from workbench import datasets
from workbench.datasets import DatasetError, ReadOptions, Table, read_file
from workbench.datasets.formats.allowance import Allowance, check_size, values_in_json
from workbench.datasets.formats.compression import inner_suffix, text_bytes
from workbench.datasets.formats.encodings import decode
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.layouts.results import alpaca_eval, harness, inspect_log, promptfoo, promptfoo_csv
from workbench.datasets.layouts.results.columns import NEEDED, SCORE_PREFIX, TrialLayout, place_of
from workbench.datasets.layouts.results.result_file import ResultFile, unpacked, values_in_log
from workbench.datasets.reader import naming_failures
from workbench.system.json_text import parse_json
from workbench.system.progress import Progress

RESULT_SUFFIXES = (*datasets.SUFFIXES, inspect_log.ARCHIVE_SUFFIX)
_OPTIONS = ReadOptions(long_cells=True)
_DOCUMENT_READERS = (inspect_log.from_document, promptfoo.from_document, harness.from_totals)
_TABLE_READERS = (promptfoo.from_lines, harness.from_lines, alpaca_eval.from_table, promptfoo_csv.from_table)


def read_result_file(path: Path, layout: TrialLayout, progress: Progress) -> ResultFile:
    progress.report(f"Reading {path.name}")
    with _explained(path):
        found = _from_document(path, progress)
    if found:
        return found
    table = read_file(path, _OPTIONS, progress)
    as_it_is = ResultFile(path, table)
    if any(as_it_is.place(name) is None for name in NEEDED):
        found = _from_table(path, table, progress)
    if found and (_has_named_columns(found, layout) or not _has_named_columns(as_it_is, layout)):
        return found
    with _explained(path):
        _spread_scores(as_it_is)
    return as_it_is


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Names the file in whatever goes wrong."""
    with naming_failures(path):
        try:
            yield
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"])) or "an entry"
            raise DatasetError(
                f"It is not as its tool writes it ({where}: {problem['msg'].lower()}). Export it again."
            ) from error


def _from_document(path: Path, progress: Progress) -> ResultFile | None:
    check_size(path.stat().st_size)
    if path.suffix.lower() == inspect_log.ARCHIVE_SUFFIX:
        return inspect_log.from_archive(path, progress)
    if inner_suffix(path) not in {".json", ".txt", ""}:
        return None
    document = _document_in(path, progress)
    for reader in _DOCUMENT_READERS if isinstance(document, dict) else ():
        if found := reader(path, document):
            return found
    return None


def _document_in(path: Path, progress: Progress) -> Any:
    """None if it is not one JSON document. The reader of tables then says what is wrong with it, if anything."""
    text, _ = decode(text_bytes(path, progress), None, [])
    if not text.lstrip().startswith("{"):
        return None
    Allowance.of(path).check_values(values_in_log(text))
    try:
        return parse_json(text)
    except ValueError:
        return None


def _from_table(path: Path, table: Table, progress: Progress) -> ResultFile | None:
    if table.used.header_row == 0 and any(cell.startswith("[") for cell in table.rows[0]):
        # promptfoo's headings are whole prompts, which look like data.
        table = read_file(path, replace(_OPTIONS, header_row=1), progress)
    with _explained(path):
        for reader in _TABLE_READERS:
            if found := reader(path, table):
                return found
    return None


def _has_named_columns(file: ResultFile, layout: TrialLayout) -> bool:
    named = [*layout.columns.values(), *layout.factors]
    return all(place_of(file.aliases.get(name, name), file.table.columns) is not None for name in named)


def _spread_scores(file: ResultFile) -> None:
    """Our own export as JSON Lines has one object of scores, where the others have a column for each."""
    if "scores" not in file.table.columns:
        return
    allowance = Allowance.of(file.path)
    allowance.check_values(sum(map(values_in_json, file.cells("scores"))))
    objects = [unpacked(cell) for cell in file.cells("scores")]
    if not all(isinstance(scores, dict) for scores in objects):
        return
    names = list(dict.fromkeys(name for scores in objects for name in scores))
    allowance.check_shape(len(objects), len(file.table.columns) + len(names))
    place = file.table.columns.index("scores")
    file.table.columns[place : place + 1] = [SCORE_PREFIX + cell_text(name) for name in names]
    for row, scores in zip(file.table.rows, objects, strict=True):
        row[place : place + 1] = [cell_text(scores.get(name)) for name in names]
