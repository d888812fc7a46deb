"""Asks a model to draft inputs for a prompt. It is priced before it starts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.models.add_dialog import AddModelDialog
from ui.widgets.basics import STRETCH, button, form, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import Number
from workbench.assistants import MOST_INPUTS, Drafted, DraftOrder, draft_inputs, price_of_drafting
from workbench.experiments.costs import Estimate, proposed_budget
from workbench.experiments.design import ChosenModel
from workbench.system import UserError

_USUAL_INPUTS = 60
_ABOUT = (
    "A model reads your prompt and writes messages that people might send: everyday ones and hard ones. "
    "You can change them afterwards. They are marked as model-written, since real ones may give another result."
)
_ABOUT_TEMPTING = "A model writes messages that call for the rules which showed nothing. You then trim again on those."


class DraftingDialog(Dialog):
    """Asks which model is to draft how many inputs, and has it do so."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        prompt: str,
        details: Sequence[str],
        use: Callable[[Drafted], object],
        inputs: int | None = None,
        *,
        to_tempt: Sequence[str] = (),
    ) -> None:
        super().__init__(parent, "Have a model draft inputs", "Draft them", self._draft)
        self._desk = desk
        self._prompt = prompt
        self._details = details
        self._use = use
        self._to_tempt = to_tempt
        self._model = ModelPicker("Written by", desk.workspace, self._show_price)
        self._model.load(None, or_first=True)
        self._inputs = Number(1, MOST_INPUTS, self._show_price, unit="inputs")
        self._inputs.put(min(MOST_INPUTS, inputs or _USUAL_INPUTS))
        self._budget = BudgetForm()
        self._price = label(look="strong")
        fields = form(("Written by", self._model), ("How many", self._inputs))
        adding = row(button("Add a model", self._add_model, "quiet"), STRETCH)
        self.arrange(
            label(_ABOUT_TEMPTING if to_tempt else _ABOUT, "soft"),
            fields,
            adding,
            self._price,
            self._budget,
            STRETCH,
            size=(560, 440),
        )
        self._show_price()

    def _order(self) -> DraftOrder:
        if not self._model.value:
            raise UserError("There is no model yet. Add one first.")
        return DraftOrder(
            self._prompt, self._details, self._model.value.model, self._inputs.number, to_tempt=self._to_tempt
        )

    def _add_model(self) -> None:
        def use(ids: list[int]) -> None:
            self._model.load(ChosenModel.of(self._desk.workspace.models.get(ids[0])))
            self._show_price()

        AddModelDialog(self, self._desk, use, "openai").open()

    def _show_price(self) -> None:
        if self._model.value:
            order = self._order()
            self._desk.jobs.start(
                self, lambda _: price_of_drafting(order), partial(self._show, order), replaces="price"
            )

    def _show(self, order: DraftOrder, price: Estimate) -> None:
        self._price.setText(f"{price.in_words}. Up to twice that, if many come out alike.")
        self._budget.propose(proposed_budget(price, [order.model]))

    def _draft(self) -> None:
        desk = self._desk
        order = self._order()
        self._show(order, price_of_drafting(order))  # the price on screen may be from before the last edit
        order = replace(order, budget=self._budget.budget.dollars, max_calls=self._budget.budget.calls)
        if desk.consents(self, [order.model]):
            work = partial(draft_inputs, desk.workspace, desk.services, order)
            desk.jobs.start(self, work, self.closing(self._use), bar=self.bar, replaces="draft")
