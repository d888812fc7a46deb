"""Long sequences that wait in a temporary file, so that a large log takes no more memory than a small one."""

import pickle
import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar, overload

from workbench.datasets.table import Row

Value = TypeVar("Value")


class Spool(Generic[Value]):
    """A list that can only grow. Its file has no name, and goes when the spool does."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._ends = array("q", [0])
        self._lock = threading.Lock()  # the window reads a page while a job saves them all
        weakref.finalize(self, self._file.close)

    def append(self, value: Value) -> None:
        content = pickle.dumps(value)
        with self._lock:
            if self._file.tell() != self._ends[-1]:
                self._file.seek(self._ends[-1])
            self._file.write(content)
            self._ends.append(self._ends[-1] + len(content))

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, index: int) -> Value:
        with self._lock:
            self._file.seek(self._ends[index])
            content = self._file.read(self._ends[index + 1] - self._ends[index])
        value: Value = pickle.loads(content)
        return value

    def __iter__(self) -> Iterator[Value]:
        return map(self.__getitem__, range(len(self)))


class SpooledRows(Sequence[Row]):
    """A table's rows. They are added by their cells' names, and read under whatever `columns` then are."""

    def __init__(self) -> None:
        self.columns: list[str] = []
        self._known: set[str] = set()
        self._records = Spool[Mapping[str, str]]()

    def add(self, cells: Mapping[str, str]) -> None:
        if not self._known.issuperset(cells):
            self.columns += [name for name in cells if name not in self._known]
            self._known.update(cells)
        self._records.append(cells)

    def __len__(self) -> int:
        return len(self._records)

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        cells = self._records[range(len(self))[index]]
        return [cells.get(name, "") for name in self.columns]
