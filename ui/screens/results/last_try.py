"""Which items changed since the last try at a rewrite."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from ui.screens.results.scorecard import OpenReplies
from ui.widgets.basics import button, card, label
from workbench.runs.results import SinceLastTry
from workbench.store import TrialFilter
from workbench.system import count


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
