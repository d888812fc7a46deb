"""The scorecard, and the items that changed since the last try. Each figure opens its replies."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from ui.widgets.basics import STRETCH, button, card, column, holding, label, row, tip
from workbench.reports.charts import Scorecard, ScorecardEntry, ScorecardRow
from workbench.runs.results import SinceLastTry
from workbench.store import TrialFilter
from workbench.system import count, shorten

OpenReplies = Callable[[str, TrialFilter], object]  # it gets the measure's name

_BESIDE_BASELINE = 2  # variants in one block; the baseline stands in each
_MOST_VARIANTS = 13


def scorecard_card(scorecard: Scorecard, title: str, open_replies: OpenReplies, *tools: QWidget) -> QWidget:
    baseline = scorecard.variants.index(scorecard.baseline)
    others = [place for place in range(len(scorecard.variants)) if place != baseline][: _MOST_VARIANTS - 1]
    starts = range(0, len(others), _BESIDE_BASELINE)
    blocks = [sorted([baseline, *others[start : start + _BESIDE_BASELINE]]) for start in starts]
    caption = scorecard.caption
    if scorecard.has_replies:
        caption = f"Click a figure to read the replies behind it. {caption}"
    if len(scorecard.variants) > _MOST_VARIANTS:
        caption += " Tables has the others."
    grids = [_block(scorecard, variants, open_replies) for variants in blocks or [[baseline]]]
    return card(row((label(title, "heading"), 1), *tools), *grids, label(caption, "small"), spacing=6)


def _block(scorecard: Scorecard, variants: Sequence[int], open_replies: OpenReplies) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(5)
    grid.setColumnStretch(0, 5)
    for place, variant in enumerate(variants, 1):
        heading = label(shorten(scorecard.variants[variant], 40), "strong")
        heading.setContentsMargins(10, 0, 0, 0)
        grid.addWidget(heading, 0, place)
        grid.setColumnStretch(place, 5)
    for line, measure in enumerate(scorecard.rows, 1):
        grid.addWidget(_name(measure), line, 0)
        for place, variant in enumerate(variants, 1):
            entry = measure.entries[variant]
            name = f"{measure.measure} for {scorecard.variants[variant]}"
            grid.addWidget(_figure(name, entry, partial(open_replies, measure.measure, entry.leads_to)), line, place)
    return grid


def _name(measure: ScorecardRow) -> QWidget:
    about = ", ".join(measure.roles).capitalize() or shorten(measure.meaning, 90)
    made = holding(column(STRETCH, label(measure.measure, "strong"), label(about, "small"), STRETCH, spacing=0))
    made.setToolTip(tip(measure.meaning))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def _figure(name: str, entry: ScorecardEntry, action: Callable[[], object]) -> QPushButton:
    tile = button("", action, "tile")
    tile.setAccessibleName(name)
    tile.setAccessibleDescription(", ".join([entry.figure, *entry.details, entry.verdict]))
    look = "small"
    if entry.gain:
        look = "good" if entry.gain > 0 else "bad"
    figure = label(entry.figure, "heading", wrap=False)
    verdict = label(entry.verdict, look, wrap=False)
    details = label(", ".join(entry.details), "small", wrap=False)
    details.setHidden(not entry.details)
    for part in (figure, verdict, details):
        part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    layout = column(STRETCH, row(figure, STRETCH, verdict), details, STRETCH, spacing=0)
    layout.setContentsMargins(10, 2, 10, 2)
    tile.setLayout(layout)
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    tile.setFixedHeight(46)
    return tile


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
                f"{count(len(positions), 'item')} got {side}", partial(open_replies, change.measure, wanted), "quiet"
            )
            link.setEnabled(bool(positions))
            grid.addWidget(link, line, place)
            grid.setColumnStretch(place, 5)
    return card(label(f"Since “{since.earlier.name}”", "heading"), grid, spacing=4)
