"""Parquet. The native reader runs in a child process, since a damaged file can crash it."""

from pathlib import Path

from workbench.datasets.json_rows import cell_text
from workbench.datasets.layout import tidy_name
from workbench.datasets.table import DatasetError, ReadOptions, Row, Table, check_cells, check_row_count, check_size
from workbench.system.children import Child, ChildEnded
from workbench.system.phrasing import distinct_names
from workbench.system.progress import Progress

SIGNATURE = b"PAR1"
_UNREADABLE = "The Parquet file is damaged, or of a kind that Tonebench does not know. Convert it to CSV or JSONL."


def read_parquet(path: Path, options: ReadOptions, progress: Progress) -> Table:
    child = Child(_read)
    try:
        return child.call((path, options), seconds=600, progress=progress)
    except ChildEnded as error:
        raise DatasetError(_UNREADABLE) from error
    finally:
        child.stop()


def _read(request: tuple[Path, ReadOptions]) -> Table:
    path, options = request
    try:
        _check_limits(path)
        names, rows = _cells(path)
    except DatasetError:
        raise
    except Exception as error:  # the library has no error class of its own
        raise DatasetError(_UNREADABLE) from error
    if not rows:
        raise DatasetError("There is no data in it. Check that this is the right file.")
    if not options.long_cells:
        for number, row in enumerate(rows, 1):
            check_cells(row, number)
    return Table(distinct_names(tidy_name(name) or f"column_{place}" for place, name in enumerate(names, 1)), rows)


def _check_limits(path: Path) -> None:
    """A first pass keeps nothing, so a file past a limit costs little memory."""
    from arro3 import io as arrow

    rows = 0
    size = 0
    for batch in arrow.read_parquet(path):
        rows += batch.num_rows
        size += batch.nbytes
        check_row_count(rows)
        check_size(size)


def _cells(path: Path) -> tuple[list[str], list[Row]]:
    from arro3 import io as arrow

    batches = arrow.read_parquet(path)
    names = batches.schema.names
    rows: list[Row] = []
    for batch in batches:
        columns = [map(cell_text, column.to_pylist()) for column in batch.columns]
        rows += map(list, zip(*columns, strict=True))
    return names, rows
