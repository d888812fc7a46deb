"""Step 4: who answers, who judges, and what it costs."""

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.half_price import HalfPrice
from ui.screens.experiments.launch_step import LaunchStep
from ui.screens.models.adding import AddModelDialog
from ui.widgets.basics import STRETCH, button, card, form, label, row
from ui.widgets.inputs import Number
from ui.widgets.model_picker import ModelPicker
from workbench.experiments.design import ChosenModel
from workbench.workflows.comparing import likely_models


class RunStep(LaunchStep):
    title = "Model and price"
    words = "A call is one message to a model. A judge is a second model, which reads the replies and scores them."

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft, "Compare", offers_calls=False)
        self._model = ModelPicker("Model", self.workspace, self._save)
        self._judge = ModelPicker("Judge", self.workspace, self._save)
        self._items = Number(1, 10**6, self._save, blank="All")
        self._half_price = HalfPrice(draft, self.enter)
        self._who = form(("The model that answers", self._model), ("The model that judges", self._judge))
        self._advice = label("Answer with the model that you really use. Judge with a strong one.", "small")
        adding = row((self._advice, 1), button("Add a model", self._add, picture="plus"))
        limits = form(("Inputs to use", self._items))
        self.arrange(
            row(
                (card(label("Models", "heading"), self._who, adding, STRETCH), 3),
                (card(label("Limits", "heading"), limits, self.budget, self._half_price, STRETCH), 2),
                spacing=12,
            )
        )

    def enter(self) -> None:
        design = self.draft.design
        self._model.load(design.models[0] if design.models else None)
        self._judge.load(design.judge)
        self._who.setRowVisible(self._judge, design.can_use_a_judge)
        self._advice.setVisible(design.can_use_a_judge)
        self._items.put(design.sample.size)
        self._half_price.load()
        super().enter()

    def foresee(self) -> None:
        if self.draft.design.models:
            super().foresee()
        else:
            self.clear()
            self.checks.note("Add a model, or choose one, to see the price.")

    def _save(self) -> None:
        self.draft.change(
            models=[self._model.value] if self._model.value else [],
            judge=self._judge.value,
            sample=self.draft.design.sample.model_copy(update={"size": self._items.number}),
        )
        self._half_price.load()
        self.foresee()

    def _add(self) -> None:
        def use(ids: list[int]) -> None:
            """One model that is added to one that answers is most likely meant to judge."""
            if self.draft.design.models and len(ids) == 1:
                self.draft.change(judge=ChosenModel.of(self.workspace.models.get(ids[0])))
            elif not self.draft.design.models:
                model, judge = likely_models(self.workspace)
                self.draft.change(models=[model] if model else [], judge=judge)
            self.enter()

        AddModelDialog(self, self.desk, use, "openai").open()
