"""The finding in words, with each term explained on hover, and the cautions beside it."""

import html
import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from ui.theme import theme
from ui.widgets.basics import announce, card, label, named, tip
from workbench.analysis.findings import TERMS
from workbench.reports.adherence import adherence_of
from workbench.reports.advising import advice_on
from workbench.runs.results import Results
from workbench.system.phrasing import shorten

_TERM = re.compile("|".join(rf"\b{re.escape(term)}\b" for term in TERMS))
_SENTENCES = 4


class Sentence(QLabel):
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


def decision_cards(results: Results) -> list[QWidget]:
    if not results.needs_deciding:
        return []
    return [
        _statement(results, each.model, each.headline, list(map(label, each.sentences)), each.is_clear)
        for each in advice_on(results)
    ]


def finding_cards(results: Results) -> list[QWidget]:
    """Of the measure that is shown. Under a decision, the finding is its detail, and has no headline to rival it."""
    is_detail = results.needs_deciding
    explained: set[str] = set()
    cards = []
    for finding in results.findings:
        shown = finding.statements if results.analysis.setting.asks_for_effects else finding.statements[:_SENTENCES]
        sentences: list[QLabel] = [Sentence(each, explained) for each in shown]
        if more := len(finding.statements) - len(shown):
            below = "table" if results.analysis.setting.question == "all_pairs" else "chart"
            sentences.append(label(f"The {below} below has {more} more.", "small"))
        if finding.scope:
            sentences.append(label(finding.scope, "soft"))
        headline = "" if is_detail else finding.headline
        cards.append(_statement(results, finding.model, headline, sentences, finding.found and not is_detail))
    return cards


def plan_cards(results: Results) -> list[QWidget]:
    adherence = adherence_of(results)
    if not adherence.hypothesis and (results.needs_deciding or not adherence.exploratory):
        return []
    lines = [f"Hypothesis: {shorten(adherence.hypothesis, 400)}", adherence.verdict] if adherence.hypothesis else []
    title = label("The plan" if adherence.hypothesis else "Exploratory", "strong")
    return [card(title, *map(label, [*lines, *adherence.changes, *adherence.exploratory]), spacing=3)]


def caution_cards(results: Results) -> list[QWidget]:
    if not results.cautions:
        return []
    return [card(label("Bear in mind", "strong"), *map(label, results.cautions), look="caution", spacing=3)]


def _statement(results: Results, model: str, headline: str, sentences: list[QLabel], is_clear: bool) -> QWidget:
    lines = []
    if model:
        lines.append(label(f"{model} (provisional)" if results.provisional else model, "small"))
    if headline:
        lines.append(label(f"So far: {headline}" if results.provisional else headline, "verdict"))
    return card(*lines, *sentences, look="found" if is_clear else "card", spacing=5)
