"""Further wordings from the clipboard, or from a model."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.widgets.basics import STRETCH, form, label
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import Number
from ui.widgets.texts.marked_text import MarkedText
from workbench.analysis import USUAL_WORDINGS
from workbench.assistants import paraphrase, price_of_paraphrasing
from workbench.prompts import Template, split_pasted
from workbench.system import Progress, UserError, count, limits

_PASTING = (
    "Put one wording on each line, or leave an empty line between longer ones. Each takes the place of the first "
    "wording's instruction. One that has a field, such as {{ question }}, is taken as the whole message."
)
_PARAPHRASING = (
    "A model rewords the first wording's instruction, in the same tone. Read what it writes: a paraphrase may lose or "
    "add a demand."
)


def ask_for_pasted(parent: QWidget, use: Callable[[list[str]], object]) -> None:
    def add() -> None:
        texts = split_pasted(box.text)
        if not 0 < len(texts) < limits.WORDINGS:
            raise UserError(f"Paste some wordings first. A variant can have up to {limits.WORDINGS}.")
        use(texts)
        dialog.accept()

    def tell() -> None:
        found.setText(count(len(split_pasted(box.text)), "wording"))

    dialog = Dialog(parent, "Paste several wordings", "Add them", add)
    box = MarkedText("Pasted wordings", editable=True)
    box.textChanged.connect(guarded(dialog, tell))
    found = label(look="small")
    dialog.arrange(label(_PASTING, "soft"), (box, 1), found, size=(720, 480))
    dialog.open()


class ParaphraseDialog(Dialog):
    """Has a model paraphrase a variant's wording."""

    def __init__(
        self, parent: QWidget, desk: Desk, family: Sequence[Template], use: Callable[[list[Template]], object]
    ) -> None:
        super().__init__(parent, "Have a model paraphrase", "Ask it", self._ask)
        self._desk = desk
        self._family = family
        self._use = use
        self._model = ModelPicker("Written by", desk.workspace, self._show_price)
        self._model.load(None, or_first=True)
        self._wanted = Number(1, max(1, limits.WORDINGS - len(family)), self._show_price, unit="wordings")
        self._wanted.put(max(1, USUAL_WORDINGS - len(family)))
        self._price = label(look="strong")
        fields = form(("Written by", self._model), ("How many", self._wanted))
        self.arrange(label(_PARAPHRASING, "soft"), fields, self._price, STRETCH, size=(560, 330))
        self._show_price()

    def _show_price(self) -> None:
        if self._model.value:
            facts = self._family[0], self._wanted.number, self._model.value.model

            def work(_: Progress) -> str:
                return f"{price_of_paraphrasing(*facts).in_words}. Up to twice that, if many come out alike."

            self._desk.jobs.start(self, work, self._price.setText, replaces="price")

    def _ask(self) -> None:
        desk = self._desk
        if not self._model.value:
            raise UserError("There is no model yet. Add one under Models.")
        model = self._model.value.model
        if desk.consents(self, [model]):
            work = partial(paraphrase, desk.workspace, desk.services, self._family, self._wanted.number, model)
            desk.jobs.start(self, work, self.closing(self._use), bar=self.bar, replaces="ask")
