"""How one reply did on each measure, a line for each."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.widgets.basics import label, tip
from workbench.experiments.plan import Plan
from workbench.reports.text import score_words
from workbench.store import Trial
from workbench.system import shorten

_LONGEST_REASON = 260  # characters; the tooltip has more


def score_lines(plan: Plan, trial: Trial, tools: Mapping[str, QWidget] | None = None) -> QGridLayout:
    """`tools` has a button for the lines of some measures, by their names."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 4, 0, 0)
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(1, 1)
    if trial.response is None:
        return grid
    is_narrow = len(plan.models if plan.compares_models else plan.variants) > 2  # so many cards stand side by side
    for place, rated in enumerate(plan.rated_measures):
        words = score_words(plan, rated, trial)
        about = f"{rated.name}: {shorten(words.detail, 90)}" if words.detail else rated.name
        grid.addWidget(label(words.text, words.look, wrap=False), 3 * place, 0)
        grid.addWidget(label(about), 3 * place, 1)
        if tools and rated.name in tools:
            if is_narrow:
                grid.addWidget(tools[rated.name], 3 * place + 2, 1, Qt.AlignmentFlag.AlignRight)
            else:
                grid.addWidget(tools[rated.name], 3 * place, 2)
        if words.reasons:
            reason = label(shorten(words.reasons, _LONGEST_REASON), "small")
            reason.setAccessibleName(f"The judge's reasons on {rated.name}")
            reason.setToolTip(tip(words.reasons[:3000]))
            reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            grid.addWidget(reason, 3 * place + 1, 1, 1, 2)
    return grid
