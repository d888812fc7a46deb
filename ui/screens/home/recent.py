"""Home's row of recent work. Headlines are worked out afresh each time that it is shown, and are never stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.charts.thumbnail import Thumbnail
from ui.desk import Desk
from ui.widgets.basics import STRETCH, card, column, holding, label, refill, row
from ui.widgets.clamped_label import ClampedLabel
from ui.widgets.icons import icon
from ui.widgets.tiles import badge, tile_of
from workbench.experiments.design import designs
from workbench.experiments.plan import plan_of
from workbench.store import Run
from workbench.studies.search import Search, searches
from workbench.system import Progress, moment

if TYPE_CHECKING:
    from workbench.reports import Glance

_PLACES = 3
_WHEN_EMPTY = 120  # pixels
_LOWEST = 190
_HIGHEST = 320
_PICTURES = {"Results": "play-circle-outline", "Experiments": "flask-outline", "Improving": "trending-up"}
_SAME_MOMENT = 2  # seconds; a design is saved as it is launched
_STEPS = (
    ("content-paste", "1. Bring your wordings", "Paste two prompts, or pick a question."),
    ("table", "2. Add your inputs", "A sheet, a chat log or a public set."),
    ("chart-bar", "3. Read the answer", "Your latest results will stand here."),
)


@dataclass(frozen=True, slots=True)
class _Work:
    name: str
    kind: str
    updated: float
    screen: str
    id: int
    about: str = ""
    result: Run | Search | None = None  # if it is at rest, and so has a headline


class _WorkTile(QWidget):
    def __init__(self, work: _Work, desk: Desk) -> None:
        super().__init__()
        self.result = work.result
        self._headline = ClampedLabel(work.about, "soft" if work.about else "", lines=3)
        if work.result:
            self._headline.put("Working out the result…")
        self._chart = Thumbnail()
        when = ClampedLabel(f"{work.kind}, {moment(work.updated)}", "small")
        picture = self._chart if work.result else _faint_picture(_PICTURES[work.screen])
        contents = column(ClampedLabel(work.name, "strong"), when, self._headline, (picture, 1), spacing=2)
        contents.setContentsMargins(14, 10, 14, 8)
        self._button = tile_of(work.name, contents, partial(desk.go.emit, work.screen, work.id))
        self.setLayout(column(self._button))

    def show_glance(self, glance: "Glance | None") -> None:
        text = glance.headline if glance else "Open it to read the result."
        self._headline.put(text)
        self._button.setAccessibleDescription(text)
        self._chart.put(glance.chart if glance else None)


class RecentWork(QWidget):
    """A tile for each of the latest runs, designs and searches."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._waiting: list[_WorkTile] = []  # for their headlines
        self._is_due = False
        self.is_empty = True
        self._places = row(spacing=12)
        self.setLayout(self._places)
        desk.board.changed.connect(self._follow)
        desk.searches.changed.connect(self._follow)

    def reload(self) -> None:
        self._desk.jobs.cancel(self, "glance")
        latest = sorted(self._all_work(), key=lambda work: -work.updated)[:_PLACES]
        tiles = [_WorkTile(work, self._desk) for work in latest]
        refill(self._places, tiles)
        for place in range(len(tiles)):
            self._places.setStretch(place, 1)
        if len(tiles) < _PLACES:
            self._places.addWidget(_room_for_more() if tiles else _first_steps(), _PLACES - len(tiles))
        self.is_empty = not tiles
        self.setMinimumHeight(_LOWEST if tiles else _WHEN_EMPTY)
        self.setMaximumHeight(_HIGHEST if tiles else _WHEN_EMPTY)
        self._waiting = [tile for tile in tiles if tile.result]
        self._is_due = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The analysis loads slow libraries, so it begins only once Home is on the screen."""
        if self._is_due:
            self._is_due = False
            QTimer.singleShot(0, self, self._glance_at_next)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._waiting = []
            self._desk.jobs.cancel(self, "glance")

    def _follow(self) -> None:
        if self.isVisible():
            self.reload()

    def _glance_at_next(self) -> None:
        if not self._waiting:
            return
        tile = self._waiting[0]
        workspace = self._desk.workspace
        result = tile.result

        def work(progress: Progress) -> "Glance | None":
            from workbench.reports import glance_at, glance_at_search

            assert result
            if isinstance(result, Search):
                return glance_at_search(workspace, result, progress)
            return glance_at(workspace, result, progress)

        def show(glance: "Glance | None") -> None:
            self._waiting.remove(tile)
            tile.show_glance(glance)
            self._glance_at_next()

        self._desk.jobs.start(self, work, show, on_error=lambda _: show(None), replaces="glance")

    def _all_work(self) -> Iterator[_Work]:
        """A design that has not changed since its launch is left to its run."""
        workspace = self._desk.workspace
        launched: dict[int | None, float] = {}
        for run in sorted(workspace.runs.all(), key=lambda run: -run.updated)[:_PLACES]:
            launched.setdefault(plan_of(run).design, run.updated)
            if run.id in self._desk.board.active:
                yield _Work(run.name, "Running", run.updated, "Results", run.id, "Open it to watch the replies come.")
            else:
                kind = "Results" if run.state == "done" else "Paused"
                yield _Work(run.name, kind, run.updated, "Results", run.id, result=run)
        for design in designs(workspace).all():
            if design.updated > launched.get(design.id, 0) + _SAME_MOMENT:
                yield _Work(design.name, "Design", design.updated, "Experiments", design.id, "Open it to go on.")
        for search in searches(workspace).all():
            kind = "Trim" if search.body.trim else "Search"
            is_active = search.id in self._desk.searches.active or search.body.run in self._desk.board.active
            if search.body.has_ended and not is_active:
                yield _Work(search.name, kind, search.updated, "Improving", search.id, result=search.body)
                continue
            if not is_active:
                kind = f"Paused {kind.lower()}"
            yield _Work(search.name, kind, search.updated, "Improving", search.id, "Open it to see where it stands.")


def _faint_picture(name: str) -> QWidget:
    picture = label(wrap=False)
    picture.setPixmap(icon(name).pixmap(56, QIcon.Mode.Disabled))
    picture.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return picture


def _first_steps() -> QWidget:
    steps = row(spacing=12)
    for picture, name, about in _STEPS:
        words = column(STRETCH, label(name, "strong"), label(about, "soft"), STRETCH, spacing=2)
        steps.addWidget(holding(row(badge(picture), (words, 1), spacing=12)), 1)
    return card(steps, look="aside", margin=18)


def _room_for_more() -> QWidget:
    words = label("Your next results will stand here.", "soft")
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    room = card(words, look="aside")
    room.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
    return room
