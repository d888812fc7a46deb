"""Edits that would raise or lower a message's score, each with the score that it would get."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, card, column, label, named, refill, row, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.marked_text import MarkedText
from workbench.politeness.rewording import Suggestion, suggestions
from workbench.prompts import wording_of
from workbench.system.phrasing import shorten
from workbench.system.progress import Progress


class SuggestionsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        title: str,
        raising: bool,
        editor: MarkedText,
        whole: Callable[[str], str],
        fork: Callable[[str], object],
    ) -> None:
        """`whole` gives the template that a text for this editor would be part of. `fork` keeps it as a copy."""
        super().__init__(parent, title)
        self._editor, self._fork, self._cards = editor, fork, column()
        text, scorer = editor.text, desk.services.scorer
        against = [(each.start, each.end) for each in editor.stretches if each.kind == ("down" if raising else "up")]

        def work(progress: Progress) -> list[tuple[Suggestion, str | None]]:
            read = lambda changed: scorer.read([wording_of(whole(changed)).text], progress)[0]
            found = suggestions(text, against, raising, lambda changed: read(changed).score)
            return [(each, read(each.text).level) for each in found]

        self.arrange((scrolling(column(self._cards, STRETCH)), 1), size=(820, 520))
        desk.jobs.start(self, work, self._show, bar=self.bar)

    def _show(self, found: list[tuple[Suggestion, str | None]]) -> None:
        cards = [
            card(
                row(
                    (column(label(each.about, "strong"), label(shorten(each.text, 130), "small"), spacing=2), 1),
                    label(f"{each.score:.2f}  {level}", wrap=False),
                    named(button("Apply", partial(self._apply, each)), each.about, "Changes this text"),
                    named(
                        button("As a copy", partial(self.closing(self._fork), each.text)),
                        f"{each.about}, as a copy",
                        "Keeps both, to compare",
                    ),
                    spacing=12,
                ),
                margin=10,
            )
            for each, level in found
        ]
        refill(
            self._cards, cards or [label("No small edit moves the score that way. Try rewording it yourself.", "soft")]
        )

    def _apply(self, suggestion: Suggestion) -> None:
        self._editor.replace(0, len(self._editor.text), suggestion.text)
        self._editor.setFocus()
        self.accept()
