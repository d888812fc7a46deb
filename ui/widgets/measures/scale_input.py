"""The lowest and the highest rating."""

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import STRETCH, label, named, row
from ui.widgets.inputs import Changed, Number


class ScaleInput(QWidget):
    """Whichever end is changed, the other gives way, so that the scale always rises."""

    def __init__(self, changed: Changed) -> None:
        super().__init__()
        self._changed = changed
        self._low = named(Number(0, 99, self._follow_low), "Lowest rating")
        self._high = named(Number(1, 100, self._follow_high), "Highest rating")
        self.setLayout(row(self._low, label("to", wrap=False), self._high, STRETCH))

    @property
    def ends(self) -> tuple[int, int]:
        return self._low.number, self._high.number

    def put(self, ends: tuple[int, int]) -> None:
        self._low.put(ends[0])
        self._high.put(ends[1])

    def _follow_low(self) -> None:
        self._high.put(max(self._high.number, self._low.number + 1))
        self._changed()

    def _follow_high(self) -> None:
        self._low.put(min(self._low.number, self._high.number - 1))
        self._changed()
