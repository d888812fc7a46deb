"""The finding in words, with each term explained on hover, and the cautions beside it."""

import html
import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from ui.theme import theme
from ui.widgets.basics import announce, card, label, named, tip
from workbench.analysis.findings import TERMS
from workbench.experiments.results import Results

_TERM = re.compile("|".join(rf"\b{re.escape(term)}\b" for term in TERMS))
_SENTENCES = 4


class Sentence(QLabel):
    def __init__(self, text: str, look: str) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setMinimumWidth(40)
        named(self, text)
        self.plain = text
        self.setProperty("look", look)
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
        self.setText(_TERM.sub(rf'<a href="\g<0>" style="{style}">\g<0></a>', html.escape(self.plain)))


def finding_cards(results: Results) -> list[QWidget]:
    cards: list[QWidget] = []
    for finding in results.findings:
        first, *others = finding.sentences
        lines = [label(finding.model + " (provisional)" * bool(results.counts["pending"]), "small")] * bool(
            finding.model
        )
        lines += [Sentence(first, "lead"), *(Sentence(each, "") for each in others[: _SENTENCES - 1])]
        if more := len(finding.sentences[_SENTENCES:]):
            lines.append(label(f"The chart below has {more} more.", "small"))
        cards.append(card(*lines, look="found" if finding.found else "card", spacing=5))
    if results.cautions:
        cards.append(card(label("Bear in mind", "strong"), *map(label, results.cautions), look="caution", spacing=3))
    return cards
