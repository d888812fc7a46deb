"""The frame of a plot, with the numbers, names and titles round it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from ui.charts.lettering import MOST_LINES, Label, Lettering
from workbench.analysis import Interval
from workbench.reports.charts import Axis

GAP = 8  # pixels between a label and what it stands beside
_MOST_STEPS = 7
_LONGEST_TURNED = 170  # pixels of a name that stands upright under its column


class Tick(NamedTuple):
    """A round number on an axis."""

    value: float
    text: str


def range_of(axis: Axis, padding: float = 0) -> Interval:
    """`padding` is a share of the range, for each end."""
    room = padding * (axis.high - axis.low) if axis.high > axis.low else 1 / axis.factor
    return Interval(axis.low - room, axis.high + room)


def ticks_of(axis: Axis, most_steps: float = _MOST_STEPS) -> list[Tick]:
    """Round ones, in the axis's own unit."""
    low, high = (end * axis.factor for end in range_of(axis))
    power = 10 ** math.floor(math.log10((high - low) / most_steps))
    step = next(size * power for size in (1, 2, 5, 10, 20) if (high - low) / (size * power) <= most_steps + 1e-9)
    step = max(step, axis.whole)
    values = [n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    return [Tick(value / axis.factor, f"{value:,.10g}{axis.unit}".replace("-", "−")) for value in values]


def widest(labels: Sequence[Label]) -> float:
    return max((label.wide for label in labels), default=0)


def tallest(labels: Sequence[Label]) -> float:
    return max((label.high for label in labels), default=0)


class Frame:
    """Where a plot lies in its chart. `bottom` moves down as labels are written under it."""

    def __init__(self, lettering: Lettering, area: QRectF, across: Interval, down: Interval) -> None:
        """`down` runs from the value at the top to that at the bottom."""
        self._lettering = lettering
        self.area = area
        self.across = across
        self.down = down
        self.bottom = area.bottom()

    def x(self, value: float) -> float:
        left, right = self.across
        return self.area.left() + self.area.width() * (value - left) / (right - left)

    def y(self, value: float) -> float:
        top, bottom = self.down
        return self.area.top() + self.area.height() * (value - top) / (bottom - top)

    def at(self, x: float, y: float) -> QPointF:
        return QPointF(self.x(x), self.y(y))

    def write_left(self, label: Label, y: float) -> None:
        self._lettering.put(label, QPointF(self.area.left() - GAP, self.y(y)), (1, 0.5))

    def write_upright_title(self, title: Label) -> None:
        self._lettering.put(title, QPointF(0, self.area.center().y()), (0, 0.5))

    def write_numbers_below(self, axis: Axis) -> list[Tick]:
        """As many as have room."""
        lettering = self._lettering
        room = max((lettering.width_of(tick.text) for tick in ticks_of(axis)), default=0) + 2 * GAP
        ticks = ticks_of(axis, max(2, min(_MOST_STEPS, self.area.width() / room)))
        self._write_below([(tick.value, lettering.label(tick.text)) for tick in ticks])
        return ticks

    def write_names_below(self, names: Sequence[str]) -> None:
        """They stand at 0, 1, 2 and so on, and upright if a word or a name is too long for its column."""
        lettering = self._lettering
        names = [" ".join(name.split()) for name in names]
        column = self.x(1) - self.x(0) - GAP / 2
        words_fit = all(lettering.width_of(word) <= column for name in names for word in name.split())
        is_roomy = column >= _LONGEST_TURNED
        if is_roomy or (words_fit and all(lettering.width_of(name) < (MOST_LINES - 1) * column for name in names)):
            labels = [lettering.label(name, column) for name in names]
        else:
            lines = max(1, min(MOST_LINES, int(column // lettering.line_height)))
            right = Qt.AlignmentFlag.AlignRight
            labels = [lettering.label(name, _LONGEST_TURNED, lines=lines, align=right).turned() for name in names]
        self._write_below(list(enumerate(labels)))

    def write_title_below(self, title: str, colour: str) -> None:
        if title:
            self._write_below([(sum(self.across) / 2, self._lettering.label(title, colour=colour))])

    def _write_below(self, labels: Sequence[tuple[float, Label]]) -> None:
        top = self.bottom + GAP / 2
        for value, label in labels:
            self._lettering.put_if_free(label, QPointF(self.x(value), top), (0.5, 0))
        self.bottom = top + tallest([label for _, label in labels])
