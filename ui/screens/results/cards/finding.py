"""The finding in words, with each term explained on hover, and the cards that go with it."""

import html
import re
from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from ui.screens.results.actions import Actions
from ui.theme import theme
from ui.widgets.basics import Part, announce, button, card, column, holding, label, menu_button, named, row, tip
from ui.widgets.icons import GREY, icon
from workbench.reports import FindingView
from workbench.reports.text import TERMS, adherence_of, replication_sentences
from workbench.runs.results import Results
from workbench.system import listing, shorten

_TERM = re.compile("|".join(rf"\b{re.escape(term)}\b" for term in TERMS))
_HASH = re.compile(r"\b([0-9a-f]{8})[0-9a-f]{56}\b")
_SENTENCES = 12
_MOST_BOLD_VERDICTS = 2
_LONG_CHECKS_LINE = 60  # letters; it leaves no room beside it for the step's reason
_IN_FULL = "The finding in full"


class Sentence(QLabel):
    """A label whose terms are explained on hover."""

    def __init__(self, text: str, explained: set[str]) -> None:
        """Terms that are in `explained` stay plain, and the others are added to it."""
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setMinimumWidth(40)
        named(self, text)
        self.plain = text
        self._terms = set(_TERM.findall(text)) - explained
        explained |= self._terms
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.linkHovered.connect(lambda term: self._explain(term, QCursor.pos()))
        self.linkActivated.connect(lambda term: self._explain(term, self.mapToGlobal(self.rect().bottomLeft())))
        theme.changed.connect(self._write)
        self._write()

    def _explain(self, term: str, where: QPoint) -> None:
        QToolTip.showText(where, tip(TERMS.get(term, "")), self)
        announce(self, TERMS.get(term, ""))

    def _write(self) -> None:
        style = f"color: {theme.colours.accent}; text-decoration: none"
        waiting = set(self._terms)

        def linked(term: re.Match[str]) -> str:
            first = term[0] in waiting
            waiting.discard(term[0])
            return f'<a href="{term[0]}" style="{style}">{term[0]}</a>' if first else term[0]

        self.setText(_TERM.sub(linked, html.escape(self.plain)))


def headline_card(view: FindingView, actions: Actions, show_checks: Callable[[], object]) -> QWidget:
    """The headline, one line of figures, how the checks went, and the step to take."""
    lines: list[Part] = []
    has_many_verdicts = len(view.by_models) > _MOST_BOLD_VERDICTS
    if view.by_models:
        whose_look, verdict_look = ("strong", "") if has_many_verdicts else ("small", "heading")
        verdicts = [
            column(label(f"With {listing(models)}", whose_look), label(verdict, verdict_look), spacing=0)
            for verdict, models in view.by_models.items()
        ]
        between = [label(view.between_models, "soft")] if view.between_models else []
        lines.append(named(holding(column(*verdicts, *between, spacing=4)), view.headline))
    elif view.headline:
        lines.append(named(label(view.headline, "verdict"), view.headline))
    if view.figures and not has_many_verdicts:
        lines.append(label(view.figures))
    foot = row(spacing=8)
    if view.checks_line:
        has_held = all(check.held for check in view.checks)
        picture = "shield-check-outline" if has_held else "shield-alert-outline"
        foot.addWidget(button(view.checks_line, show_checks, "chip", picture, "See how each check went"))
    steps = view.steps
    why = label(steps.why if steps else "", "small")
    why.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    lines.append(foot)
    if steps and len(view.checks_line) > _LONG_CHECKS_LINE:
        foot.addStretch(1)
        lines.append(why)
    else:
        foot.addWidget(why, 1)
    if steps:
        foot.addWidget(button(steps.best.value, partial(actions.take, steps.best, steps), "primary"))
        others = [(step.value, partial(actions.take, step, steps)) for step in steps.others]
        if len(others) == 1:
            foot.addWidget(button(*others[0]))
        elif others:
            foot.addWidget(menu_button("Other steps", lambda: others))
    is_narrowed = any(claim.objection for finding in view.findings for claim in finding.claims[:1])
    look = "caution" if is_narrowed else "card"
    return card(*lines, look="found" if view.is_clear else look, spacing=6)


def sentences_card(view: FindingView, results: Results) -> QWidget:
    """Every sentence of each model's finding, which unfold on request."""
    explained: set[str] = set()
    lines: list[QWidget] = []
    for finding in view.findings:
        if len(results.analysis.models) > 1:
            lines.append(label(finding.model or "Taken together", "strong"))
        lines += map(label, finding.reasons)
        lines += [Sentence(test, explained) for test in finding.tests[:_SENTENCES]]
        more = len(finding.tests) - _SENTENCES
        if more > 0:
            lines.append(label(f"Tables has {more} more.", "small"))
        if finding.scope:
            lines.append(label(finding.scope, "soft"))
    sentences = holding(column(*lines, spacing=5))
    sentences.hide()

    def toggle() -> None:
        sentences.setHidden(not sentences.isHidden())
        switch.setText("Show" if sentences.isHidden() else "Hide")
        switch.setIcon(icon("chevron-down" if sentences.isHidden() else "chevron-up", GREY))

    switch = named(button("Show", toggle, picture="chevron-down"), _IN_FULL)
    return card(row((label(_IN_FULL, "heading"), 1), switch), sentences, margin=12)


def replication_cards(results: Results) -> list[QWidget]:
    runs = results.circumstances.runs
    if runs is None:
        return []
    lines = [label("Did it replicate?", "heading")]
    for model in results.analysis.models:
        if len(results.analysis.models) > 1:
            lines.append(label(model, "strong"))
        lines += map(label, replication_sentences(runs, model))
    return [card(*lines, spacing=4)]


def plan_cards(results: Results) -> list[QWidget]:
    adherence = adherence_of(results)
    if not adherence.hypotheses and (results.needs_deciding or not adherence.exploratory):
        return []
    lines = []
    for stated, outcome in zip_longest(adherence.hypotheses, adherence.outcomes):
        lines.append(_in_short(outcome or shorten(stated, 400), stated))
    if adherence.verdict:
        lines.append(_in_short(_HASH.sub(r"\1…", adherence.verdict), adherence.verdict))
    title = label("The plan" if adherence.hypotheses else "Exploratory", "strong")
    return [card(title, *lines, *map(label, [*adherence.changes, *adherence.exploratory]), spacing=3)]


def _in_short(shown: str, whole: str) -> QLabel:
    line = label(shown)
    line.setToolTip(tip(whole))
    return line


def notes_cards(view: FindingView) -> list[QWidget]:
    if not view.notes:
        return []
    return [card(label("About this run", "heading"), *map(label, view.notes), spacing=3)]
