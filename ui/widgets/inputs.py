"""Fields that report only what the user changed, never what the program filled in."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QListView, QListWidget, QListWidgetItem

from ui.problems import guarded
from ui.widgets.basics import named

Changed = Callable[[], object]


class Picker(QComboBox):
    def __init__(self, name: str, changed: Changed | None = None, choices: Iterable[tuple[Any, str]] = ()) -> None:
        super().__init__(minimumContentsLength=8, maxVisibleItems=18)
        named(self, name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setView(QListView())
        self._values: list[Any] = []
        self.offer(choices)
        if changed:
            self.currentIndexChanged.connect(guarded(self, changed))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def offer(self, choices: Iterable[tuple[Any, str]]) -> None:
        """Each is a value and its name. The current value stays chosen if it is still there."""
        before, listed = self.value, list(choices)
        with QSignalBlocker(self):
            self.clear()
            self._values = [value for value, _ in listed]
            self.addItems([name for _, name in listed])
        self.put(before)

    def put(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change a setting


class Number(QDoubleSpinBox):
    """With `blank`, the field may be emptied. It then shows that word, and its number is None."""

    def __init__(
        self,
        low: float,
        high: float,
        changed: Changed | None = None,
        *,
        decimals: int = 0,
        blank: str = "",
        unit: str = "",
    ) -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        self._blank = blank
        self.setDecimals(decimals)
        self.setRange(low - 10**-decimals * bool(blank), high)
        self.setSingleStep(0.1 if decimals > 0 and high <= 2 else 1)
        self.setSuffix(unit and f" {unit}")
        self.setSpecialValueText(blank)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(100)
        self.setValue(self.minimum())
        if changed:
            self.valueChanged.connect(guarded(self, changed))

    @property
    def number(self) -> Any:
        if self._blank and self.value() == self.minimum():
            return None
        return self.value() if self.decimals() else round(self.value())

    def put(self, number: float | None) -> None:
        with QSignalBlocker(self):
            self.setValue(self.minimum() if number is None else number)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if self._blank and not self._digits(text):
            return QValidator.State.Acceptable, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> float:
        return self.minimum() if self._blank and not self._digits(text) else super().valueFromText(text)

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        return text.rstrip("0").rstrip(self.locale().decimalPoint()) if self.decimals() else text

    def focusInEvent(self, event: Any) -> None:
        super().focusInEvent(event)
        if self.number is None:
            self.lineEdit().clear()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _digits(self, text: str) -> str:
        return text.removesuffix(self.suffix()).strip()


def checkbox(text: str, changed: Changed | None = None, about: str = "") -> QCheckBox:
    made = named(QCheckBox(text), text, about)
    if changed:
        made.clicked.connect(guarded(made, changed))
    return made


class Checklist(QListWidget):
    """A click anywhere on a line ticks it, as the space bar does."""

    def __init__(self, name: str, changed: Changed | None = None) -> None:
        super().__init__()
        named(self, name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._values: list[Any] = []
        self._pressed = Qt.CheckState.Unchecked
        self.itemPressed.connect(lambda item: setattr(self, "_pressed", item.checkState()))
        self.itemClicked.connect(self._toggle)
        if changed:
            self.itemChanged.connect(guarded(self, changed))

    @property
    def ticked(self) -> list[Any]:
        return [
            value for line, value in enumerate(self._values) if self.item(line).checkState() == Qt.CheckState.Checked
        ]

    def offer(self, choices: Iterable[tuple[Any, str]], ticked: Iterable[Any] = ()) -> None:
        wanted, self._values = list(ticked), []
        with QSignalBlocker(self):
            self.clear()
            for value, name in choices:
                self._values.append(value)
                item = QListWidgetItem(name, self)
                item.setCheckState(Qt.CheckState.Checked if value in wanted else Qt.CheckState.Unchecked)

    def _toggle(self, item: QListWidgetItem) -> None:
        if item.checkState() == self._pressed:  # else the click was on the box, which has ticked itself
            ticked = self._pressed == Qt.CheckState.Checked
            item.setCheckState(Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)
