"""The politeness score of a wording."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ui.screens.prompts.tone_strip import ToneStrip
from ui.theme import theme, translucent
from ui.widgets.basics import STRETCH, column, holding, label, named, row, say
from workbench.politeness import LEVELS, ToneReading
from workbench.system import shorten

_NAMED = 3
_FEWEST_ALONG = 4  # sentences, for the tone along the text to be shown
_POLITENESS = "Politeness"
_ABOUT = "How polite people would probably find this wording, from 0 to 1. A plain command is near 0.5."


class _Scale(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.score: float | None = None
        self.setFixedHeight(18)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        step = (self.width() - 14) / len(LEVELS)
        up, down = colours.series[:2]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, (colour, opacity) in enumerate(((down, 1), (down, 0.5), (colours.edge, 1), (up, 0.5), (up, 1))):
                painter.setBrush(translucent(colour, opacity * (0.3 if self.score is None else 1)))
                painter.drawRoundedRect(QRectF(8 + index * step, 5, step - 2, 8), 3, 3)
            if self.score is not None:
                painter.setPen(QPen(QColor(colours.text), 2))
                painter.setBrush(QColor(colours.surface))
                painter.drawEllipse(QPointF(7 + self.score * step * len(LEVELS), 9), 6, 6)


class Gauge(QWidget):
    """Shows a score on the scale from direct to polite, or says why there is none."""

    def __init__(self) -> None:
        super().__init__()
        named(self, _POLITENESS, _ABOUT)
        self._value = label(look="heading", wrap=False)
        self._scale = _Scale()
        self._reasons = label(look="small")
        self._title = label(_POLITENESS, "heading", wrap=False)
        top = row(self._title, STRETCH, self._value)
        self.strip = ToneStrip()
        ends = row(label("By sentence", "small", wrap=False), (self.strip, 1), spacing=6)
        self._along = holding(ends)
        self._along.hide()
        self.setLayout(column(top, self._scale, self._along, self._reasons, spacing=5))

    @property
    def score(self) -> float | None:
        return self._scale.score

    def show_measure(self, measure: str) -> None:
        self._title.setText(shorten(measure, 20))
        named(self, measure, _ABOUT if measure == _POLITENESS else "From 0 to 1, by a scorer from the Lab.")

    def show_notice(self, text: str) -> None:
        self._along.hide()
        self._show(None, "", text)

    def show_reading(self, text: str, reading: ToneReading) -> None:
        if reading.score is None:
            self.show_notice(reading.notice)
            return
        strongest = sorted(reading.highlights, key=lambda mark: -abs(mark.effect))
        lines = []
        for verb, sign in (("Raised by", 1), ("Lowered by", -1)):
            own = [mark for mark in strongest if mark.effect * sign > 0]
            names = list(dict.fromkeys(mark.name or f"“{shorten(text[mark.start : mark.end], 28)}”" for mark in own))
            if names:
                lines.append(f"{verb}: {'; '.join(names[:_NAMED])}")
        lines = lines or ["Its sentences are all plain." if reading.passages else "No single phrase decides it."]
        if reading.carries_material:
            lines.append("Quotations, examples and code are not counted.")
        if reading.language and not reading.language.is_english:
            checked = "" if reading.language.checked else " Native raters have not checked the score in this language."
            lines.append(f"Read as {reading.language.name}.{checked}")
        self.strip.show_passages(text, reading.passages)
        self._along.setVisible(len(reading.passages) >= _FEWEST_ALONG)
        self._show(reading.score, f"{reading.score:.2f}  {reading.level}", "\n".join(lines))

    def _show(self, score: float | None, value: str, reasons: str) -> None:
        self._scale.score = score
        self._scale.update()
        self._value.setText(value)
        self.setAccessibleDescription(f"{value} {reasons}")
        say(self._reasons, reasons)
