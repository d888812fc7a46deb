"""The scorecard, and the items that changed since the last try. Each figure opens its replies."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QSizePolicy, QWidget

from ui.theme import theme
from ui.widgets.basics import STRETCH, button, card, column, holding, label, refill, row, tip
from ui.widgets.clamped_label import ClampedLabel
from ui.widgets.folds import fold
from ui.widgets.inputs import Picker
from workbench.reports.charts import Scorecard, ScorecardEntry, ScorecardRow
from workbench.runs.results import SinceLastTry
from workbench.store import TrialFilter
from workbench.system import count, first_words

OpenReplies = Callable[[str, TrialFilter], object]  # it gets the measure's name

_BESIDE_BASELINE = 2  # variants in one block; the baseline stands in each
_MOST_VARIANTS = 13
_LETTERS_BESIDE = 16  # longer details get a line of their own, under the figure


def scorecard_card(scorecards: Sequence[Scorecard], open_replies: OpenReplies, *tools: QWidget) -> QWidget:
    """Of several models it shows one at a time, and first the one with which the most got worse."""
    table = column()

    def show() -> None:
        refill(table, [holding(_table(scorecards[model.value], open_replies))])

    model = Picker("Model of the scorecard", show, enumerate(map(_with_its_worries, scorecards)))
    model.put(scorecards.index(max(scorecards, key=_worries)))
    model.setMinimumWidth(340)
    show()
    made = card(row(label("Scorecard", "heading", wrap=False), model, STRETCH, *tools, spacing=14), table, spacing=4)
    model.setVisible(len(scorecards) > 1)
    return made


def _worries(scorecard: Scorecard) -> int:
    return sum(measure.is_worrying for measure in scorecard.rows)


def _with_its_worries(scorecard: Scorecard) -> str:
    worries = _worries(scorecard)
    return f"{scorecard.model}: {worries:,} to look at" if worries else scorecard.model


def _table(scorecard: Scorecard, open_replies: OpenReplies) -> QLayout:
    caption = scorecard.caption
    if scorecard.has_replies:
        caption = f"Click a figure to read the replies behind it. {caption}"
    if len(scorecard.variants) > _MOST_VARIANTS:
        caption += " Tables has the others."
    table = column(_blocks(scorecard, scorecard.telling, open_replies), spacing=4)
    if scorecard.unbroken:
        table.addWidget(fold(scorecard.unbroken_line, partial(_blocks, scorecard, scorecard.unbroken, open_replies)))
    table.addWidget(label(caption, "small"))
    return table


def _blocks(scorecard: Scorecard, measures: Sequence[ScorecardRow], open_replies: OpenReplies) -> QLayout:
    baseline = scorecard.variants.index(scorecard.baseline)
    others = [place for place in range(len(scorecard.variants)) if place != baseline][: _MOST_VARIANTS - 1]
    blocks = column()
    for start in range(0, max(1, len(others)), _BESIDE_BASELINE):
        variants = sorted([baseline, *others[start : start + _BESIDE_BASELINE]])
        blocks.addLayout(_block(scorecard, measures, variants, open_replies))
    return blocks


def _block(
    scorecard: Scorecard, measures: Sequence[ScorecardRow], variants: Sequence[int], open_replies: OpenReplies
) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(3)
    grid.setColumnStretch(0, 7)
    for place, variant in enumerate(variants, 1):
        name = scorecard.variants[variant]
        heading = label(first_words(name, 60), "strong")
        heading.setContentsMargins(10, 0, 0, 0)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        grid.addWidget(heading, 0, place)
        grid.setColumnStretch(place, 5 if name == scorecard.baseline else 8)
    for line, measure in enumerate(measures, 1):
        grid.addWidget(_name(measure), line, 0)
        letters = max(len(", ".join(measure.entries[variant].details)) for variant in variants)
        is_narrow = len(variants) > 2 or letters > _LETTERS_BESIDE
        for place, variant in enumerate(variants, 1):
            entry = measure.entries[variant]
            tile = _figure(entry, partial(open_replies, measure.measure, entry.leads_to), is_narrow=is_narrow)
            tile.setAccessibleName(f"{measure.title} for {scorecard.variants[variant]}")
            grid.addWidget(tile, line, place)
    return grid


def _name(measure: ScorecardRow) -> QWidget:
    roles = ", ".join(measure.roles)
    name = label(measure.title, "strong" if measure.is_main else "")
    made = holding(row((name, 1), label(roles, "small", wrap=False)))
    made.setToolTip(tip(measure.meaning))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def _figure(entry: ScorecardEntry, action: Callable[[], object], *, is_narrow: bool) -> QPushButton:
    tile = button("", action, "tile")
    tile.setAccessibleDescription(", ".join([entry.figure, *entry.details, entry.verdict]))
    tile.setToolTip(tip(", ".join(entry.details)))
    look = "small"
    if entry.gain:
        look = "good" if entry.gain > 0 else "bad"
    figure = label(entry.figure, "strong", wrap=False)
    figure.setMinimumWidth(max(60, figure.sizeHint().width()))
    verdict = label(entry.verdict, look, wrap=False)
    details = ClampedLabel(", ".join(entry.details), "small")
    details.setAlignment(Qt.AlignmentFlag.AlignVCenter)
    bar = _Bar(entry)
    for part in (figure, bar, verdict, details):
        part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    if is_narrow:
        layout = column(STRETCH, row(figure, bar, STRETCH, verdict, spacing=6), details, STRETCH, spacing=0)
    else:
        layout = row(figure, bar, (details, 1), verdict, spacing=6)
    layout.setContentsMargins(10, 2, 10, 2)
    tile.setLayout(layout)
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    tile.setFixedHeight(42 if is_narrow else 30)
    return tile


class _Bar(QWidget):
    """A score that is a share. It is green or red where the variant is clearly better, or gives cause to worry."""

    def __init__(self, entry: ScorecardEntry) -> None:
        super().__init__()
        self._entry = entry
        self.setFixedSize(0 if entry.share is None else 52, 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        fill = colours.faint
        if self._entry.gain:
            fill = colours.good if self._entry.gain > 0 else colours.bad
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, colour in ((1.0, colours.line), (self._entry.share or 0, fill)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(0, 0, share * self.width(), self.height()), 3, 3)


def last_try_card(since: SinceLastTry, variants: list[str], open_replies: OpenReplies) -> QWidget:
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    grid.setColumnStretch(0, 6)
    is_one_variant = len({change.variant for change in since.changes}) == 1
    for line, change in enumerate(since.changes):
        name = change.measure if is_one_variant else f"{change.measure}, {variants[change.variant]}"
        grid.addWidget(label(name), line, 0)
        for place, (side, positions) in enumerate((("better", change.better), ("worse", change.worse)), 1):
            wanted = TrialFilter(change.variant, positions=positions)
            link = button(
                f"{count(len(positions), 'input')} got {side}", partial(open_replies, change.measure, wanted), "quiet"
            )
            link.setEnabled(bool(positions))
            grid.addWidget(link, line, place)
            grid.setColumnStretch(place, 5)
    return card(label(f"Since “{since.earlier.name}”", "heading"), grid, spacing=4)
