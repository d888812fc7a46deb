"""The candidates of a search, the leader first, and the chosen one as a difference from the original."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ui.theme import theme, translucent
from ui.widgets.basics import STRETCH, card, column, label, named, row, say, scrolling
from ui.widgets.library import draw_two_lines
from ui.widgets.tables import Index
from ui.widgets.texts.difference import Difference
from workbench.reports.text import RaceRow, race_rows
from workbench.studies.search import Search, as_its_owner_writes

_ROW = Qt.ItemDataRole.UserRole
_BAR_WIDTH = 120


class _Lane(QStyledItemDelegate):
    """A candidate's name and standing, with a bar that points right if it leads the original."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, 2 * option.fontMetrics.height() + 12)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        lane: RaceRow = index.data(_ROW)
        colours = theme.colours
        box = option.rect.adjusted(10, 6, -10, -6)
        words = box.adjusted(0, 0, -_BAR_WIDTH - 8, 0)
        painter.save()
        draw_two_lines(painter, option, words, (lane.name, lane.standing), is_dim=not lane.is_in)
        if lane.reach is not None:
            middle = box.right() - _BAR_WIDTH / 2
            bar = QRectF(middle, box.center().y() - 5, lane.reach * _BAR_WIDTH / 2, 10).normalized()
            painter.fillRect(bar, translucent(colours.series[lane.reach < 0], 1 if lane.is_in else 0.35))
            painter.fillRect(QRectF(middle, option.rect.top(), 1, option.rect.height()), QColor(colours.edge))
        painter.restore()


class RaceView(QWidget):
    """Shows the candidates on the left, and the chosen one's changes on the right."""

    def __init__(self) -> None:
        super().__init__()
        self._search: Search | None = None
        self._rows: list[RaceRow] = []
        self._chosen: int | None = None  # by the user; else the leader is shown
        self.lanes = named(QListWidget(), "Candidates")
        self.lanes.setItemDelegate(_Lane(self.lanes))
        self.lanes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lanes.setMinimumHeight(150)
        self.lanes.currentRowChanged.connect(self._choose)
        self._name = label(look="heading")
        self._reason = label(look="soft")
        self._why = label(look="warning")
        self.difference = Difference(whole=True)
        caption = "A bar to the right did better than your prompt. Early leads are mostly luck: only the test counts."
        left = column((self.lanes, 1), label(caption, "small"), spacing=4)
        key = label("What it takes from your prompt is struck out, and what it adds is underlined.", "small")
        reading = scrolling(column(self._reason, self._why, self.difference, STRETCH))
        self.setLayout(row((left, 4), (column((card(self._name, (reading, 1)), 1), key, spacing=4), 5), spacing=14))

    def show_search(self, search: Search, *, is_new: bool = False) -> None:
        chosen = None if is_new else self._chosen
        self._search = search
        self._rows = race_rows(search)
        self.lanes.clear()
        for lane in self._rows:
            item = QListWidgetItem(f"{lane.name}: {lane.standing}", self.lanes)
            item.setData(_ROW, lane)
        places = [lane.place for lane in self._rows]
        self.lanes.setCurrentRow(places.index(chosen) if chosen in places else 0)
        self._chosen = chosen
        if not self._rows:
            self._name.setText("The writer's candidates appear once your prompt has been tried.")
            self._reason.hide()
            self._why.hide()
            self.difference.compare("", "")

    def _choose(self, line: int) -> None:
        if line < 0 or not self._search:
            return
        search = self._search
        lane = self._rows[line]
        self._chosen = lane.place
        candidate = search.candidates[lane.place]
        self._name.setText(lane.name)
        say(self._reason, lane.source)
        say(self._why, candidate.why)
        old, new = (as_its_owner_writes(search, variant.template) for variant in (search.original, candidate.variant))
        self.difference.compare(old, new)
