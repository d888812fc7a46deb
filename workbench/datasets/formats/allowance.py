"""The limits on a file's content. Each is checked before the memory is spent."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.datasets.table import DatasetError, PastLimit, Row
from workbench.system import limits
from workbench.system.children import Quota

_SMALLEST_FILE = 1_000_000
_WAY_OUT = "Use a part of it, or unpack it and save it as plain CSV."


@dataclass(frozen=True, slots=True)
class Allowance:
    """What a file may grow to as it is read, in proportion to its size on the disk."""

    file_bytes: int

    @classmethod
    def of(cls, *paths: Path) -> "Allowance":
        return cls(sum(path.stat().st_size for path in paths))

    def check_bytes(self, size: int) -> None:
        check_size(size)
        most = limits.UNPACKED_BYTES_A_BYTE * max(self.file_bytes, _SMALLEST_FILE)
        if size > most:
            raise PastLimit(f"It unpacks past the limit of {most // 10**6} MB for a file of its size. {_WAY_OUT}")

    def check_values(self, values: int) -> None:
        most = min(limits.VALUES_A_BYTE * max(self.file_bytes, _SMALLEST_FILE), limits.DATASET_VALUES)
        if values > most:
            raise PastLimit(
                f"It has more than the limit of {most:,} cells or values for a file of its size, "
                f"counting empty ones. {_WAY_OUT}"
            )

    def check_shape(self, rows: int, columns: int) -> None:
        check_row_count(rows)
        check_column_count(columns)
        self.check_values(rows * columns)

    @property
    def quota(self) -> Quota:
        """For a native reader, which does not tell what it is about to spend."""
        megabytes = self.file_bytes / 10**6
        seconds = 8 if megabytes <= 0.5 else 30 * megabytes
        return Quota(processor_seconds=seconds, memory_bytes=max(700_000_000, 200 * self.file_bytes))


def values_in_json(text: str) -> int:
    """At least as many as parsing it would build. A field's name counts too."""
    return sum(map(text.count, ",:[{"))


def check_row_count(rows: int) -> None:
    if rows > limits.DATASET_ROWS:
        raise PastLimit(f"The data has more than the limit of {limits.DATASET_ROWS:,} rows. Use a part of it.")


def check_column_count(columns: int) -> None:
    if columns > limits.DATASET_COLUMNS:
        raise PastLimit(
            f"The data has {columns:,} columns, above the limit of {limits.DATASET_COLUMNS:,} columns. "
            "Keep those that you need."
        )


def check_size(size: int) -> None:
    if size > limits.DATASET_BYTES:
        raise PastLimit(
            f"The data takes more than the limit of {limits.DATASET_BYTES // 10**6} MB unpacked. Use a part of it."
        )


def oversized_cell(row_number: int) -> DatasetError:
    return DatasetError(
        f"Row {row_number:,} has a cell above the limit of {limits.CELL_BYTES // 10**6} MB. "
        "Shorten it, or check whether a quotation mark is left open."
    )


def check_cells(row: Row, row_number: int) -> None:
    for cell in row:
        if len(cell) * 4 > limits.CELL_BYTES and len(cell.encode()) > limits.CELL_BYTES:
            raise oversized_cell(row_number)


def check_all_cells(rows: Sequence[Row], row_numbers: Iterable[int]) -> None:
    longest = max(map(len, itertools.chain.from_iterable(rows)), default=0)
    if longest * 4 > limits.CELL_BYTES:
        for row, number in zip(rows, row_numbers, strict=False):
            check_cells(row, number)
