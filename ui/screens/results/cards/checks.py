"""The list of challenges: each one's question, how it went, and the click that would settle one that failed."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.screens.results.actions import Actions
from ui.widgets.basics import button, card, column, holding, label, row
from ui.widgets.folds import fold
from workbench.reports import FindingView
from workbench.reports.text import CheckSummary, not_applied, steps_to_settle

_MOST_SENTENCES = 2
_IDLE_COLUMNS = 3
_OUTCOMES = {"Passed": ("✓", "good"), "Failed": ("✗", "bad"), "Narrowed": ("!", "warning")}
_TOP = Qt.AlignmentFlag.AlignTop


def checks_card(view: FindingView, actions: Actions) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(9)
    grid.setColumnMinimumWidth(1, 280)
    grid.setColumnStretch(2, 1)
    for line, check in enumerate(view.checks):
        sign, look = _OUTCOMES[check.outcome]
        grid.addWidget(label(f"{sign} {check.outcome}", look, wrap=False), line, 0, _TOP)
        grid.addWidget(label(check.question, "strong"), line, 1, _TOP)
        grid.addWidget(_result(check, actions), line, 2)
    heading = label(view.checks_line or "There is no finding to check yet", "heading")
    about = label("Each check tries one way in which the finding could be wrong. The headline allows for them.", "soft")
    idle = fold("Checks that do not apply here", partial(_idle_checks, view))
    return card(column(heading, about, spacing=2), grid, idle, spacing=10)


def _idle_checks(view: FindingView) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(2)
    for place, question in enumerate(not_applied(view.checks)):
        grid.addWidget(label(question, "small"), *divmod(place, _IDLE_COLUMNS), _TOP)
    return grid


def _result(check: CheckSummary, actions: Actions) -> QWidget:
    layout = column(*map(label, check.sentences[:_MOST_SENTENCES]), spacing=3)
    more = check.sentences[_MOST_SENTENCES:]
    if more:
        layout.addWidget(fold(f"{len(more):,} more", lambda: column(*map(label, more), spacing=3)))
    failed = check.failed
    steps = failed and steps_to_settle(actions.results, failed.claim, failed.challenge)
    if steps and not actions.results.provisional:
        settle = button(steps.best.value, partial(actions.take, steps.best, steps))
        layout.addLayout(row(settle, (label(steps.why, "small"), 1)))
    layout.addStretch(1)
    return holding(layout)
