"""Edits that would raise or lower a message's score, each shown in place with the score that it would get."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, card, column, label, named, refill, row, say, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.texts.difference import Difference
from ui.widgets.texts.marked_text import MarkedText
from workbench.assistants import Rewriting
from workbench.politeness import Suggestion, ToneReading, is_foreign, suggestions
from workbench.prompts import scored_wording
from workbench.system import Progress, UserError, count

Offer = tuple[Suggestion, str | None]  # with its level


class SuggestionsDialog(Dialog):
    """Lets the user choose one of the suggested edits."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        raising: bool,
        editor: MarkedText,
        whole: Callable[[str], str],
        fork: Callable[[str], object],
    ) -> None:
        """`whole` gives the template that a text for this editor would be part of. `fork` keeps it as a copy."""
        self._scorer = desk.services.scorer
        self._direction = self._scorer.directions[not raising]
        super().__init__(parent, f"More {self._direction}")
        self._desk = desk
        self._raising = raising
        self._editor = editor
        self._text = editor.text
        self._whole = whole
        self._fork = fork
        self._offers: list[Offer] = []
        self._cards = column()
        self._note = label(look="small")
        self._price = label(look="small")
        self._model = ModelPicker("Model to rewrite it", desk.workspace, self._show_price)
        self._model.load(None, or_first=True)
        self._show_price()
        rewrite = button("Have a model rewrite it", self._rewrite)
        self.arrange(
            self._note,
            (scrolling(column(self._cards, STRETCH)), 1),
            row(rewrite, self._model, (self._price, 1), spacing=10),
            size=(860, 600),
        )
        desk.jobs.start(self, self._suggest, self._show_edits, bar=self.bar)

    def _read(self, progress: Progress, text: str) -> ToneReading:
        return self._scorer.read([scored_wording(self._whole(text)).text], progress.part())[0]

    def _suggest(self, progress: Progress) -> tuple[list[Offer], str]:
        found = suggestions(self._text, self._raising, lambda text: self._read(progress, text).score)
        if found:
            note = "These edits keep every instruction. What would go is struck out, and what would come is underlined."
        elif is_foreign(self._text):
            note = "Ready-made edits exist only in English. A model can rewrite it in its own language."
        else:
            note = "No small, safe edit moves the score that way. A model can rewrite it."
        return [(suggestion, self._read(progress, suggestion.text).level) for suggestion in found], note

    def _show_edits(self, found: tuple[list[Offer], str]) -> None:
        offers, note = found
        say(self._note, note)
        self._show([*self._offers, *offers])

    def _rewriting(self) -> Rewriting:
        return Rewriting(self._text, self._direction, self._raising, self._model.value.model)

    def _show_price(self) -> None:
        say(self._price, f"About {self._rewriting().errand.price.in_words}." if self._model.value else "")

    def _rewrite(self) -> None:
        if not self._model.value:
            raise UserError("There is no model to ask yet. Add one under Models.")
        desk = self._desk
        rewriting = self._rewriting()

        def work(progress: Progress) -> tuple[list[Offer], list[str]]:
            found = rewriting.ask(
                desk.workspace, desk.services, lambda text: self._read(progress, text).score, progress
            )
            return [
                (suggestion, self._read(progress, suggestion.text).level) for suggestion in found.kept
            ], found.dropped

        if desk.consents(self, [rewriting.model]):
            self.banner.hide()
            desk.jobs.start(self, work, self._show_rewrites, bar=self.bar, replaces="rewrite")

    def _show_rewrites(self, found: tuple[list[Offer], list[str]]) -> None:
        offers, dropped = found
        if offers:
            say(
                self._note, "A model's rewrite passed our checks, but they cannot catch every change of sense. Read it."
            )
        if dropped:
            self.banner.caution(f"Left out: {count(len(dropped), 'rewrite')}. {' '.join(dict.fromkeys(dropped))}")
        self._show([*offers, *self._offers])

    def _show(self, offers: list[Offer]) -> None:
        self._offers = offers
        refill(self._cards, [self._card(*offer) for offer in offers])

    def _card(self, suggestion: Suggestion, level: str | None) -> QWidget:
        about = suggestion.about
        apply = button("Apply", partial(self._apply, suggestion))
        copy = button("As a copy", partial(self.closing(self._fork), suggestion.text))
        top = row(
            (label(about, "strong"), 1),
            label(f"{suggestion.score:.2f}  {level}", wrap=False),
            named(apply, about, "Changes this text"),
            named(copy, f"{about}, as a copy", "Keeps both, to compare"),
            spacing=12,
        )
        return card(top, Difference(self._text, suggestion.text), margin=10, spacing=4)

    def _apply(self, suggestion: Suggestion) -> None:
        self._editor.replace(0, len(self._editor.text), suggestion.text)
        self._editor.setFocus()
        self.accept()
