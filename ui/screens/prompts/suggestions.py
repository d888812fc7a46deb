"""Edits that would make a message more polite or more direct, each with the score that it would get."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, card, column, label, named, refill, row, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.marked_text import MarkedText
from workbench.phrasing import shorten
from workbench.politeness import level_of
from workbench.politeness.rewording import Suggestion, suggestions
from workbench.progress import Progress
from workbench.prompts import wording_of


class SuggestionsDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, title: str, editor: MarkedText, whole: Callable[[str], str]
    ) -> None:
        """`whole` gives the template that a text for this editor would be part of."""
        super().__init__(parent, title)
        self._editor, self._cards = editor, column()
        politer, text, scorer = title == "More polite", editor.text, desk.services.scorer
        against = [(each.start, each.end) for each in editor.stretches if each.kind == ("down" if politer else "up")]

        def work(progress: Progress) -> list[Suggestion]:
            score = lambda changed: scorer.read([wording_of(whole(changed)).text], progress)[0].score
            return suggestions(text, against, politer, score)

        self.arrange((scrolling(column(self._cards, STRETCH)), 1), size=(680, 500))
        desk.jobs.start(self, work, self._show, bar=self.bar)

    def _show(self, found: list[Suggestion]) -> None:
        cards = [
            card(
                row(
                    (column(label(each.about, "strong"), label(shorten(each.text, 130), "small"), spacing=2), 1),
                    label(f"{each.score:.2f}  {level_of(each.score)}", wrap=False),
                    named(button("Apply", partial(self._apply, each)), each.about),
                    spacing=12,
                ),
                margin=10,
            )
            for each in found
        ]
        refill(
            self._cards, cards or [label("No small edit moves the score that way. Try rewording it yourself.", "soft")]
        )

    def _apply(self, suggestion: Suggestion) -> None:
        self._editor.replace(0, len(self._editor.text), suggestion.text)
        self._editor.setFocus()
        self.accept()
