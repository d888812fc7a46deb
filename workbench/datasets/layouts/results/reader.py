"""Finds out which tool wrote a file, by what it holds."""

import itertools
from pathlib import Path

from pydantic import ValidationError

from workbench.datasets import SUFFIXES, DatasetError, ReadOptions
from workbench.datasets.formats.allowance import Allowance, values_in_json
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.layouts.file_layout import SourceFile, found_in_table, found_in_whole, unpacked
from workbench.datasets.layouts.results.columns import NEEDED, SCORE_PREFIX, TrialLayout, place_of
from workbench.datasets.layouts.results.result_file import ResultFile, ResultLayout
from workbench.datasets.reader import opening, table_in
from workbench.system.discovery import subclasses_in
from workbench.system.progress import Progress

_TOOLS = [kind() for kind in subclasses_in("workbench.datasets.layouts.results", ResultLayout)]
RESULT_SUFFIXES = (*SUFFIXES, *itertools.chain(*(tool.suffixes for tool in _TOOLS)))


def read_result_file(path: Path, layout: TrialLayout, progress: Progress) -> ResultFile:
    with opening(path, progress):
        source = SourceFile(path, Allowance.of(path), progress)
        try:
            return found_in_whole(_TOOLS, source) or _from_table(source, layout)
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"])) or "an entry"
            raise DatasetError(
                f"It is not as its tool writes it ({where}: {problem['msg'].lower()}). Export it again."
            ) from error


def _from_table(source: SourceFile, layout: TrialLayout) -> ResultFile:
    """A table is taken as it is where it has our columns, or where only it has those that the user named."""
    as_it_is = ResultFile(source.path, table_in(source.path, ReadOptions(long_cells=True), source.progress))
    if any(as_it_is.place(name) is None for name in NEEDED):
        found = found_in_table(_TOOLS, source, as_it_is.table)
        if found and (_has_named_columns(found, layout) or not _has_named_columns(as_it_is, layout)):
            return found
    _spread_scores(as_it_is, source.allowance)
    return as_it_is


def _has_named_columns(file: ResultFile, layout: TrialLayout) -> bool:
    named = [*layout.columns.values(), *layout.factors]
    aliases = file.tool.aliases if file.tool else {}
    return all(place_of(aliases.get(name, name), file.table.columns) is not None for name in named)


def _spread_scores(file: ResultFile, allowance: Allowance) -> None:
    """Our own export as JSON Lines has one object of scores, where the others have a column for each."""
    if "scores" not in file.table.columns:
        return
    allowance.check_values(sum(map(values_in_json, file.cells("scores"))))
    objects = [unpacked(cell) for cell in file.cells("scores")]
    if not all(isinstance(scores, dict) for scores in objects):
        return
    names = list(dict.fromkeys(itertools.chain.from_iterable(objects)))
    allowance.check_shape(len(objects), len(file.table.columns) + len(names))
    place = file.table.columns.index("scores")
    file.table.columns[place : place + 1] = [SCORE_PREFIX + cell_text(name) for name in names]
    for row, scores in zip(file.table.rows, objects, strict=True):
        row[place : place + 1] = [cell_text(scores.get(name)) for name in names]
