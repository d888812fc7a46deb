"""Parquet, in which most public sets are published."""

from pathlib import Path

from workbench.datasets.formats.allowance import Allowance
from workbench.datasets.formats.file_format import BinaryFormat
from workbench.datasets.formats.grid import named_table
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.table import ReadOptions, Row, Table


class Parquet(BinaryFormat):
    """Its lists and objects become JSON text."""

    suffixes = (".parquet",)
    signatures = (b"PAR1",)
    if_unreadable = (
        "The Parquet file is damaged, or of a kind that Tonebench does not know. Convert it to CSV or JSONL."
    )
    if_it_crashes = if_unreadable

    def read(self, path: Path, options: ReadOptions) -> Table:
        from arro3.io import read_parquet

        # A first pass keeps nothing, so a file past a limit costs little memory.
        allowance = Allowance.of(path)
        height = size = 0
        for batch in read_parquet(path):
            height += batch.num_rows
            size += batch.nbytes
            allowance.check_shape(height, batch.num_columns)
            allowance.check_bytes(size)
        batches = read_parquet(path)
        names = batches.schema.names
        rows: list[Row] = []
        for batch in batches:
            columns = [map(cell_text, column.to_pylist()) for column in batch.columns]
            rows += map(list, zip(*columns, strict=True))
        return named_table(names, rows, options)
