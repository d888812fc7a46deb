"""A line for each check, across a prompt's versions and dates."""

import itertools
from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from ui.theme import theme, translucent
from ui.widgets.basics import STRETCH, column, named, scrolling, tip
from workbench.reports.text import occasion_in_words, score_in_short, score_in_words, shift_in_short
from workbench.runs.results import CheckHistory, History, Shift
from workbench.system import first_words

_NAMES = 330  # pixels
_SCROLL_BAR = 16
_NARROWEST = 80
_WIDEST = 150
_HEAD = 50
_ROW = 42
_LEAST_SHARE = 0.5  # of its scale that a line's height stands for, so that a wobble does not look like a fall
_CENTRED = Qt.AlignmentFlag.AlignCenter


class HistoryChart(QWidget):
    """Shows the latest occasions that fit. Its heading stays while the checks scroll."""

    run_chosen = Signal(int)
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.history = History([], [], has_preferences=False)
        self.checks: Sequence[CheckHistory] = ()
        self.in_use = 0  # the version's number
        self._skipped = 0  # of the latest occasions
        self._head = named(_Head(self), "Versions and dates")
        self._lines = named(_Lines(self), "Scores over time")
        self._head.setFixedHeight(_HEAD)
        self._head.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area = scrolling(column(self._lines, STRETCH))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setMinimumHeight(_ROW)
        self.setLayout(column(self._head, (named(area, "Measures"), 1), spacing=0))

    def show_history(self, history: History, checks: Sequence[CheckHistory], in_use: int) -> None:
        if history is not self.history:
            self._skipped = 0
        self.history = history
        self.checks = checks
        self.in_use = in_use
        self._lines.setFixedHeight(_ROW * len(checks))
        self._head.setAccessibleDescription(" ".join(map(occasion_in_words, history.occasions[-8:])))
        self._lines.setAccessibleDescription(" ".join(score_in_words(check, check.latest) for check in checks))
        self.update()

    @property
    def places(self) -> range:
        """Of the occasions that are shown."""
        fitting = max(1, self._room // _NARROWEST)
        end = max(len(self.history.occasions) - self._skipped, min(fitting, len(self.history.occasions)))
        return range(max(0, end - fitting), end)

    def move_by(self, pages: int) -> None:
        """Toward the latest. Pages overlap by one, so that no step is out of sight."""
        shown = len(self.places)
        skipped = self._skipped - pages * max(1, shown - 1)
        self._skipped = min(max(0, skipped), len(self.history.occasions) - shown)
        self.update()

    def box_of(self, place: int, top: float, height: float) -> QRectF:
        width = min(_WIDEST, self._room / max(1, len(self.places)))
        return QRectF(_NAMES + (place - self.places.start) * width, top, width, height)

    def place_at(self, x: float) -> int | None:
        for place in self.places:
            if self.box_of(place, 0, 1).contains(QPointF(x, 0)):
                return place
        return None

    def resizeEvent(self, event: object) -> None:
        self.resized.emit()

    @property
    def _room(self) -> int:
        return max(_NARROWEST, self.width() - _NAMES - _SCROLL_BAR)


class _Part(QWidget):
    """A click on an occasion opens its run."""

    def __init__(self, chart: HistoryChart) -> None:
        super().__init__()
        self._chart = chart
        self.setMouseTracking(True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self._chart.place_at(event.position().x())
        self.setCursor(Qt.CursorShape.ArrowCursor if place is None else Qt.CursorShape.PointingHandCursor)
        QToolTip.showText(event.globalPosition().toPoint(), tip(self._about(place, event.position().y())), self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        place = self._chart.place_at(event.position().x())
        if place is not None:
            self._chart.run_chosen.emit(self._chart.history.occasions[place].run)

    def _about(self, place: int | None, y: float) -> str:
        if place is None:
            return ""
        occasion = self._chart.history.occasions[place]
        return f"{occasion_in_words(occasion)}\n{occasion.run_name}"

    def _paint_columns(self, painter: QPainter) -> None:
        """The version in use is tinted, and a line stands where the model changed."""
        for place in self._chart.places:
            occasion = self._chart.history.occasions[place]
            box = self._chart.box_of(place, 0, self.height())
            if occasion.version == self._chart.in_use:
                painter.fillRect(box, translucent(theme.colours.accent, 0.08))
            if _has_new_model(occasion.shifts):
                painter.setPen(QPen(QColor(theme.colours.warning), 1.5, Qt.PenStyle.DashLine))
                painter.drawLine(box.topLeft(), box.bottomLeft())

    def _write(self, painter: QPainter, box: QRectF, text: str, colour: str, *, is_bold: bool = False) -> None:
        font = QFont(self.font())
        font.setPixelSize(12 if is_bold else 11)
        font.setBold(is_bold)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
        painter.drawText(box, _CENTRED, fitted)


class _Head(_Part):
    def paintEvent(self, event: QPaintEvent) -> None:
        chart = self._chart
        colours = theme.colours
        with QPainter(self) as painter:
            self._paint_columns(painter)
            for place in chart.places:
                occasion = chart.history.occasions[place]
                when = datetime.fromtimestamp(occasion.when)
                self._write(
                    painter, chart.box_of(place, 2, 16), f"Version {occasion.version}", colours.text, is_bold=True
                )
                self._write(painter, chart.box_of(place, 18, 14), f"{when.day} {when:%b %Y}", colours.soft)
                names_model = Shift.MODEL in occasion.shifts or (place == chart.places.start and not occasion.shifts)
                mark = occasion.model if names_model else shift_in_short(occasion)
                colour = colours.warning if _has_new_model(occasion.shifts) else colours.soft
                self._write(painter, chart.box_of(place, 32, 15), mark, colour)
            if any(check.is_pass_rate for check in chart.checks):
                painter.setFont(self.font())
                painter.setPen(QColor(colours.soft))
                painter.drawText(QRectF(0, 0, _NAMES, _HEAD - 6), Qt.AlignmentFlag.AlignBottom, "Replies that passed")
            painter.setPen(QColor(colours.accent if self.hasFocus() else colours.edge))
            painter.drawLine(0, _HEAD - 1, self.width(), _HEAD - 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Space) and self._chart.places:
            self._chart.run_chosen.emit(self._chart.history.occasions[self._chart.places[-1]].run)
        else:
            super().keyPressEvent(event)


class _Lines(_Part):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_columns(painter)
            for row, check in enumerate(self._chart.checks):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                self._paint_name(painter, check.name, row * _ROW)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_line(painter, check, row * _ROW)

    def _about(self, place: int | None, y: float) -> str:
        check = self._chart.checks[min(max(0, int(y // _ROW)), len(self._chart.checks) - 1)]
        if place not in check.scores:
            return check.name
        return f"{score_in_words(check, check.scores[place])}\n{super()._about(place, y)}"

    def _paint_name(self, painter: QPainter, name: str, top: int) -> None:
        """On two lines at most, and never cut inside a word."""
        box = QRectF(0, top, _NAMES - 10, _ROW - 1)
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        painter.setFont(self.font())
        shown = name
        for letters in range(min(len(name), 80), 20, -4):
            shown = first_words(name, letters)
            if painter.boundingRect(box, flags, shown).height() <= box.height():
                break
        painter.setPen(QColor(theme.colours.text))
        painter.drawText(box, flags, shown)
        painter.setPen(QColor(theme.colours.line))
        painter.drawLine(0, top + _ROW - 1, self.width(), top + _ROW - 1)

    def _paint_line(self, painter: QPainter, check: CheckHistory, top: int) -> None:
        chart = self._chart
        colour = QColor(theme.colours.accent)
        values = [score.value for score in check.scores.values()]
        high = 1 if check.is_pass_rate else max(values)
        whole = abs(high) if check.scale.open_ended or check.scale.is_stated else check.scale.span
        span = max(high - min(values), _LEAST_SHARE * whole) or 1
        points = {}
        for place in sorted(set(check.scores).intersection(chart.places)):
            depth = (high - check.scores[place].value) / span
            points[place] = QPointF(chart.box_of(place, top, _ROW).center().x(), top + 18 + depth * (_ROW - 24))
        taken = [place for place in points if chart.history.occasions[place].was_taken]
        for before, place in itertools.pairwise(taken):
            shifts = {shift for later in chart.history.occasions[before + 1 : place + 1] for shift in later.shifts}
            style = Qt.PenStyle.DotLine if shifts & {Shift.INPUTS, Shift.SETUP} else Qt.PenStyle.SolidLine
            between = [point for point in points if before < point <= place]
            if not any(check.scores[point].is_redefined for point in between):
                painter.setPen(QPen(colour, 1.5, style))
                painter.drawLine(points[before], points[place])
        for place, point in points.items():
            painter.setPen(QPen(colour if place in taken else QColor(theme.colours.soft), 1))
            painter.setBrush(colour if place in taken else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(point, 3, 3)
            ink = theme.colours.text if place in taken else theme.colours.soft
            above = chart.box_of(place, point.y() - 18, 14)
            self._write(painter, above, score_in_short(check, check.scores[place]), ink)


def _has_new_model(shifts: Sequence[Shift]) -> bool:
    return Shift.MODEL in shifts or Shift.SERVED_MODEL in shifts
