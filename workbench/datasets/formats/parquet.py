"""Parquet. The native reader runs in a child process, since a damaged file can crash it."""

import itertools
from pathlib import Path

from workbench.datasets.formats.allowance import Allowance, check_all_cells
from workbench.datasets.formats.grid import tidy_name
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.table import DatasetError, ReadOptions, Row, Table
from workbench.system.phrases import distinct_names
from workbench.system.progress import Progress

SIGNATURE = b"PAR1"
_UNREADABLE = "The Parquet file is damaged, or of a kind that Tonebench does not know. Convert it to CSV or JSONL."


def read_parquet(path: Path, options: ReadOptions, progress: Progress) -> Table:
    return Allowance.of(path).call_in_child(_read, (path, options), progress=progress, if_it_ends=_UNREADABLE)


def _read(request: tuple[Path, ReadOptions]) -> Table:
    path, options = request
    try:
        _check_limits(path)
        names, rows = _cells(path)
    except (DatasetError, MemoryError):
        raise
    except Exception as error:  # the library has no error class of its own
        raise DatasetError(_UNREADABLE) from error
    if not rows:
        raise DatasetError("There is no data in it. Check that this is the right file.")
    if not options.long_cells:
        check_all_cells(rows, itertools.count(1))
    Allowance.of(path).check_text(rows)
    return Table(distinct_names(tidy_name(name) or f"column_{place}" for place, name in enumerate(names, 1)), rows)


def _check_limits(path: Path) -> None:
    """A first pass keeps nothing, so a file past a limit costs little memory."""
    from arro3 import io as arrow

    allowance = Allowance.of(path)
    rows = 0
    size = 0
    for batch in arrow.read_parquet(path):
        rows += batch.num_rows
        size += batch.nbytes
        allowance.check_shape(rows, batch.num_columns)
        allowance.check_bytes(size)


def _cells(path: Path) -> tuple[list[str], list[Row]]:
    from arro3 import io as arrow

    batches = arrow.read_parquet(path)
    names = batches.schema.names
    rows: list[Row] = []
    for batch in batches:
        columns = [map(cell_text, column.to_pylist()) for column in batch.columns]
        rows += map(list, zip(*columns, strict=True))
    return names, rows
