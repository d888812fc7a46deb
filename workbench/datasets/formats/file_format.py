"""What a format must say and do for Tonebench to read its files."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from workbench.datasets.formats.allowance import Allowance
from workbench.datasets.table import DatasetError, PastLimit, ReadOptions, Table
from workbench.system.children import Child, ChildEnded, ChildOverspent
from workbench.system.progress import Progress


@dataclass(frozen=True, slots=True)
class TextFile:
    """A file, or what the user pasted, once it is unpacked and decoded."""

    text: str
    suffix: str  # “.csv” for “a.csv.gz” too
    has_byte_order_mark: bool
    options: ReadOptions
    allowance: Allowance


class TextFormat:
    """A way to write a table as text. The format that `recognises` a text gets it, or else the one with its suffix."""

    suffixes: tuple[str, ...]

    def recognises(self, file: TextFile) -> bool:
        """Whether the text is plainly of this format, whatever the file's name."""
        return False

    def read(self, file: TextFile, progress: Progress) -> Table:
        raise NotImplementedError


class BinaryFormat:
    """A format that a native library reads. That happens in a child process, since it can crash or run away."""

    suffixes: tuple[str, ...]  # for choosing a file
    signatures: tuple[bytes, ...]  # a file that starts with one of these is of this format
    if_unreadable: str  # what to say when the library raises an error
    if_it_crashes: str

    def read(self, path: Path, options: ReadOptions) -> Table:
        raise NotImplementedError

    def read_in_child(self, path: Path, options: ReadOptions, progress: Progress) -> Table:
        child = Child(self._read_or_explain, Allowance.of(path).quota)
        try:
            return child.call((path, options), seconds=600, progress=progress)
        except ChildOverspent as error:
            raise PastLimit(
                "Reading it passed the limit on memory or time for a file of its size. It may have a stray cell far "
                "from its table. Copy the table into a new file, or save it as CSV."
            ) from error
        except ChildEnded as error:
            raise DatasetError(self.if_it_crashes) from error
        finally:
            child.stop()

    def _read_or_explain(self, request: tuple[Path, ReadOptions]) -> Table:
        path, options = request
        try:
            table = self.read(path, options)
        except (DatasetError, MemoryError):
            raise
        except Exception as error:  # these libraries have no error class of their own
            raise DatasetError(self.if_unreadable) from error
        # Such a file stores a repeated text once, but a workspace stores it with each row.
        Allowance.of(path).check_bytes(sum(map(len, itertools.chain.from_iterable(table.rows))))
        return table
