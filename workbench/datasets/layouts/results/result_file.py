"""What every layout of results gives: a table of trials under our column names, and what the file says of itself."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workbench.datasets import DatasetError, Table
from workbench.datasets.formats.allowance import Allowance, check_column_count
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.layouts.file_layout import FileLayout, SourceFile
from workbench.datasets.layouts.results.columns import NEEDED, OPTIONAL, SCORE_PREFIX, places_by_name
from workbench.datasets.roles.column_names import plain

_ABOUT_A_REPLY = "prompt response reply output completion replywords words outputtokens length finish parsed reading"
_ABOUT_A_RUN = "reused corrected answered judgment sequential lastturnonly stockopenings"
_AN_ITEM_MAY_SAY = {"variant", "group", "cluster"}
_RESERVED = {*map(plain, NEEDED + OPTIONAL), *_ABOUT_A_REPLY.split(), *_ABOUT_A_RUN.split()} - _AN_ITEM_MAY_SAY


class ResultLayout(FileLayout["ResultFile"]):
    """How one tool writes its results, and what that tells about them."""

    labels_are_prompts = False  # it names a variant by its whole prompt, which is too long to show
    scores_are_passes = False  # they rise as more assertions pass, whatever their names
    scores_are_opinions = False  # they are a judge's, even where they look like shares
    aliases: Mapping[str, str] = {}  # the columns of our table, by the tool's names for them

    def file_of(self, source: SourceFile, trials: Sequence["ToolTrial"], warnings: Sequence[str] = ()) -> "ResultFile":
        return ResultFile(source.path, _table_of(trials, warnings, source.allowance), self)

    def notes_on(self, files: Sequence["ResultFile"]) -> list[str]:
        """What the user should know of this tool's files, when they are analysed together."""
        return []


class OnlyTotals(DatasetError):
    """The file has a run's averages, and no score for each item."""


@dataclass(frozen=True, slots=True)
class ToolTrial:
    """One reply as another tool recorded it."""

    item: str
    scores: dict[str, object]  # by measure, the main one first
    cells: Mapping[str, object]  # under our names, such as model, prompt and response
    data: Mapping[str, object]  # the item's own fields
    errored: bool = False


@dataclass(slots=True, eq=False)
class ResultFile:
    """One file's trials. Pooling fills in the table's variants, and renames its items."""

    path: Path
    table: Table
    tool: ResultLayout | None = None  # None for a plain table of trials
    task: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)  # that the task was run with
    started: str = ""
    contents: Mapping[str, str] = field(default_factory=dict)  # by an item's id, what the item is

    def place(self, column: str) -> int | None:
        """Letter case does not count."""
        return places_by_name(self.table.columns).get(column.strip().casefold())

    def cells(self, column: str) -> list[str]:
        """They are empty if the table has no such column."""
        place = self.place(column)
        if place is None:
            return [""] * len(self.table.rows)
        return self.table.cells_at(place)

    def put(self, column: str, cells: Sequence[str]) -> None:
        place = self.place(column)
        if place is None:
            place = len(self.table.columns)
            self.table.columns.append(column)
        for row, cell in zip(self.table.rows, cells, strict=True):
            row[place : place + 1] = [cell]


def distinct_cells(files: Sequence[ResultFile], column: str) -> list[str]:
    return list(dict.fromkeys(itertools.chain.from_iterable(file.cells(column) for file in files)))


def _table_of(trials: Sequence[ToolTrial], warnings: Sequence[str], allowance: Allowance) -> Table:
    """A call that errored has no scores, whatever its tool wrote down for it."""
    size = 0
    records = []
    for trial in trials:
        record = {"item": cell_text(trial.item), "status": "failed" if trial.errored else ""}
        for name, value in trial.cells.items():
            if value is not None:
                record[name] = cell_text(value)
        for name, value in trial.scores.items():
            if not trial.errored and value is not None:
                record[SCORE_PREFIX + cell_text(name)] = cell_text(value)
        for name, value in trial.data.items():
            record[_data_column(cell_text(name), trial)] = cell_text(value)
        check_column_count(len(record))
        size += sum(map(len, record.values()))
        allowance.check_bytes(size)
        records.append(record)
    filled = dict.fromkeys(itertools.chain.from_iterable(records))
    measures = dict.fromkeys(itertools.chain.from_iterable(trial.scores for trial in trials))
    scored = dict.fromkeys(SCORE_PREFIX + cell_text(name) for name in measures)
    columns = [name for name in scored | filled if name in filled]  # a missing first score must not reorder them
    if not any(column.startswith(SCORE_PREFIX) for column in columns):
        if trials and all(trial.errored for trial in trials):
            raise DatasetError("Every call in it ended in an error, so it has no scores. Run it again.")
        raise DatasetError(" ".join(["It has no score for any item.", *warnings, "Have the tool score the replies."]))
    allowance.check_shape(len(records), len(columns))
    rows = [list(map(cell_text, map(record.get, columns))) for record in records]
    return Table(columns, rows, list(warnings))


def _data_column(name: str, trial: ToolTrial) -> str:
    """A field such as an item's own “score” or “output” must not pass for the trial's."""
    is_taken = trial.cells.get(name.casefold()) is not None
    return f"data_{name}" if is_taken or _is_reserved(name) else name


@functools.lru_cache(maxsize=4096)
def _is_reserved(name: str) -> bool:
    return plain(name) in _RESERVED or name.startswith(SCORE_PREFIX)
