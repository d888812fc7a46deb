"""What the commands borrow from the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.reports.charts import Figure
    from workbench.reports.document import ReportDocument


@dataclass(frozen=True, slots=True)
class Desktop:
    """The parts that need Qt, which this package must not import."""

    open_window: Callable[[Path | None], int]
    self_test: Callable[[], None]
    save_document: Callable[["ReportDocument", Path], None]
    draw: Callable[[Sequence["Figure"]], list[bytes]]  # as PNG files for a document
