"""What every reader gives: a table of trials under our column names, and what the file says of itself."""

import contextlib
import enum
import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workbench.datasets import DatasetError, Table
from workbench.datasets.formats.allowance import Allowance, check_column_count, check_row_count, values_in_json
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.layouts.results.columns import NEEDED, OPTIONAL, SCORE_PREFIX
from workbench.datasets.roles.column_names import plain
from workbench.system.json_text import parse_json

_ABOUT_A_REPLY = "prompt response reply output completion replywords words outputtokens length finish parsed reading"
_ABOUT_A_RUN = "reused corrected answered judgment sequential lastturnonly stockopenings"
_RESERVED = {*map(plain, NEEDED + OPTIONAL), *_ABOUT_A_REPLY.split(), *_ABOUT_A_RUN.split()}
_VALUES_A_TRIAL = 50  # a trial takes about as long to read as this many values
_VALUES_AN_OBJECT = 8  # each may become a model of pydantic's
_AN_ITEM_MAY_SAY = {"variant", "group", "cluster"}


class Tool(enum.Enum):
    """What wrote a file."""

    UNKNOWN = enum.auto()
    PROMPTFOO = enum.auto()
    INSPECT = enum.auto()
    HARNESS = enum.auto()
    ALPACA_EVAL = enum.auto()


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
    tool: Tool = Tool.UNKNOWN
    task: str = ""
    settings: Mapping[str, str] = field(default_factory=dict)  # that the task was run with
    started: str = ""
    contents: Mapping[str, str] = field(default_factory=dict)  # by an item's id, what the item is
    aliases: Mapping[str, str] = field(default_factory=dict)  # the table's columns, by the tool's names for them

    def place(self, column: str) -> int | None:
        """Letter case does not count."""
        spelt = [name.strip().casefold() for name in self.table.columns]
        wanted = column.strip().casefold()
        return spelt.index(wanted) if wanted in spelt else None

    def cells(self, column: str) -> list[str]:
        """They are empty if the table has no such column."""
        place = self.place(column)
        if place is None:
            return [""] * len(self.table.rows)
        return [row[place].strip() for row in self.table.rows]

    def put(self, column: str, cells: Sequence[str]) -> None:
        place = self.place(column)
        if place is None:
            place = len(self.table.columns)
            self.table.columns.append(column)
        for row, cell in zip(self.table.rows, cells, strict=True):
            row[place : place + 1] = [cell]


def values_in_log(text: str) -> int:
    return max(values_in_json(text), _VALUES_AN_OBJECT * text.count("{"))


def check_trials(path: Path, trials: int) -> None:
    check_row_count(trials)
    Allowance.of(path).check_values(trials * _VALUES_A_TRIAL)


def table_of(path: Path, trials: Sequence[ToolTrial], warnings: Sequence[str] = ()) -> Table:
    """A call that errored has no scores, whatever its tool wrote down for it."""
    allowance = Allowance.of(path)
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
    filled = dict.fromkeys(name for record in records for name in record)
    measures = dict.fromkeys(SCORE_PREFIX + cell_text(name) for trial in trials for name in trial.scores)
    columns = [name for name in measures | filled if name in filled]  # a missing first score must not reorder them
    if not any(column.startswith(SCORE_PREFIX) for column in columns):
        if trials and all(trial.errored for trial in trials):
            raise DatasetError("Every call in it ended in an error, so it has no scores. Run it again.")
        raise DatasetError(" ".join(["It has no score for any item.", *warnings, "Have the tool score the replies."]))
    allowance.check_shape(len(records), len(columns))
    rows = [[record.get(column, "") for column in columns] for record in records]
    return Table(columns, rows, list(warnings))


def records_of(path: Path, table: Table) -> list[dict[str, str]]:
    """Each row's filled cells, by column."""
    check_trials(path, len(table.rows))
    Allowance.of(path).check_values(sum(values_in_json("".join(row)) for row in table.rows))
    return [{name: cell for name, cell in zip(table.columns, row, strict=True) if cell} for row in table.rows]


def unpacked(cell: str) -> Any:
    """The list or the object that a cell holds as JSON text, or else the cell."""
    if cell.startswith(("[", "{")):
        with contextlib.suppress(ValueError):
            return parse_json(cell)
    return cell


def _data_column(name: str, trial: ToolTrial) -> str:
    """A field such as an item's own “score” or “output” must not pass for the trial's."""
    is_taken = trial.cells.get(name.casefold()) is not None
    return f"data_{name}" if is_taken or _is_reserved(name) else name


@functools.lru_cache(maxsize=4096)
def _is_reserved(name: str) -> bool:
    return plain(name) in _RESERVED - _AN_ITEM_MAY_SAY or name.startswith(SCORE_PREFIX)
