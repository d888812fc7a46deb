"""Fields that report only what the user changed, never what the program filled in."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from ui.problems import guarded
from ui.widgets.basics import named

Changed = Callable[[], object]


class Picker(QComboBox):
    """A drop-down list whose entries each stand for a value."""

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
        before = self.value
        listed = list(choices)
        with QSignalBlocker(self):
            self.clear()
            self._values = [value for value, _ in listed]
            self.addItems([name for _, name in listed])
        self.put(before)

    def put(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    @property
    def shown_text(self) -> str:
        """A long entry loses its middle, since names often differ only in their last words or their date."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        field = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        return self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideMiddle, field.width() - 2)

    def showPopup(self) -> None:
        """Entries that were laid out before the style reached them would overlap."""
        self.view().ensurePolished()
        self.view().doItemsLayout()
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.shown_text
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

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
        self._low = low
        self.setDecimals(decimals)
        self.setRange(low - 10**-decimals * bool(blank), high)
        self.setSingleStep(0.1 if decimals > 0 and high <= 2 else 1)
        self.setSuffix(unit and f" {unit}")
        self.setSpecialValueText(blank)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(100)
        self.setValue(self.minimum())
        self.lineEdit().cursorPositionChanged.connect(self._keep_cursor_before_unit)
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

    def stepBy(self, steps: int) -> None:
        """On the way into or out of the blank state, the arrows stop at the lowest number."""
        self.interpretText()
        leaves_blank = self.number is None and steps > 0
        skips_lowest = self.value() + steps * self.singleStep() < self._low < self.value()
        if leaves_blank or skips_lowest:
            self.setValue(self._low)
            self.selectAll()
        else:
            super().stepBy(steps)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if self._blank and not self._digits(text):
            return QValidator.State.Acceptable, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> float:
        return self.minimum() if self._blank and not self._digits(text) else super().valueFromText(text)

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        return text.rstrip("0").rstrip(self.locale().decimalPoint()) if self.decimals() else text

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing replaces the word that stands for a blank, even if something has dropped its selection."""
        if event.text().isalnum() and self._blank and self.text() == self.specialValueText():
            self.lineEdit().selectAll()
        super().keyPressEvent(event)

    def focusInEvent(self, event: Any) -> None:
        super().focusInEvent(event)
        if self.number is None:
            self.lineEdit().clear()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _keep_cursor_before_unit(self) -> None:
        """In a blank field Qt lets a click put the cursor in the unit, where every digit is refused."""
        if self.lineEdit().text() == self.suffix():
            self.lineEdit().setCursorPosition(0)

    def _digits(self, text: str) -> str:
        return text.removesuffix(self.suffix()).strip()


def checkbox(text: str, changed: Changed | None = None, about: str = "") -> QCheckBox:
    made = named(QCheckBox(text), text, about)
    if changed:
        made.clicked.connect(guarded(made, changed))
    return made


class Checklist(QListWidget):
    """A click anywhere on a line ticks or unticks it, as the space bar does."""

    def __init__(self, name: str, changed: Changed | None = None) -> None:
        super().__init__()
        named(self, name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._values: list[Any] = []
        if changed:
            self.itemChanged.connect(guarded(self, changed))

    @property
    def ticked(self) -> list[Any]:
        return [
            value for line, value in enumerate(self._values) if self.item(line).checkState() == Qt.CheckState.Checked
        ]

    def offer(self, choices: Iterable[tuple[Any, str]], ticked: Iterable[Any] = ()) -> None:
        wanted = list(ticked)
        self._values = []
        with QSignalBlocker(self):
            self.clear()
            for value, name in choices:
                self._values.append(value)
                item = QListWidgetItem(name, self)
                item.setCheckState(Qt.CheckState.Checked if value in wanted else Qt.CheckState.Unchecked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Qt's own handling is left out, since it would toggle a box again when the button comes up."""
        item = self.itemAt(event.position().toPoint())
        if item is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self.setCurrentItem(item)
        was_ticked = item.checkState() == Qt.CheckState.Checked
        item.setCheckState(Qt.CheckState.Unchecked if was_ticked else Qt.CheckState.Checked)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # the second of two quick presses arrives as this event


def typing_pause(owner: QObject, milliseconds: int, action: Changed) -> QTimer:
    """Start it at every keystroke, and the action comes once the typing has paused."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(guarded(owner, action))
    return timer


def name_field(owner: QObject, name: str, rename: Changed, longest: int = 120) -> QLineEdit:
    """A heading that can be typed over."""
    field = named(QLineEdit(maxLength=longest), name, "Click to rename")
    field.setProperty("look", "name")
    field.editingFinished.connect(guarded(owner, rename))
    return field
