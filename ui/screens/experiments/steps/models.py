"""The step for who answers."""

from ui.desk import Desk
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.models.add_dialog import AddModelDialog
from ui.widgets.basics import STRETCH, button, column, holding, label, row
from ui.widgets.inputs import Checklist, Picker, checkbox
from workbench.experiments.design import ChosenModel, suggested_question
from workbench.starters import builtin_entry


class ModelsStep(DesignStep):
    """Any number of models, which may be compared with each other."""

    title = "Models"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self.list = Checklist("Models", self._choose)
        self._advice = label(look="soft")
        self._compare = checkbox("Compare the models with each other: can the others do the job of", self._set_compare)
        self._baseline = Picker("Baseline model", self._set_baseline)
        self._baseline.setMinimumWidth(220)
        self._to_match = label("Compare the others with", wrap=False)
        self._comparing = holding(row(self._compare, self._to_match, self._baseline, STRETCH))
        adding = button("Add models", self._add, picture="plus"), button("Use the built-in model", self._builtin)
        top = label("Which models should answer?", "heading"), self._advice
        self.setLayout(column(*top, (self.list, 1), self._comparing, row(*adding, STRETCH)))

    @property
    def comes_first(self) -> bool:
        design = self.draft.design
        if self.draft.sheet.wants_a_model and design.dataset and not design.models:
            return True
        return design.compares_models and len(design.models) == 1

    def adapt(self) -> None:
        self._compare.setHidden(self.draft.sheet.only_needs_models)
        self._to_match.setVisible(self.draft.sheet.only_needs_models)

    def enter(self) -> None:
        chosen = self.draft.design.models
        library = [ChosenModel.of(entry) for entry in self.workspace.models.all()]
        offered = library + [model for model in chosen if model not in library]
        self.list.offer([(model, _describe(model)) for model in offered], chosen)
        self._show_comparing()
        self._advice.setText(
            "Each one that you tick is asked everything. Keys and settings are under Models."
            if offered
            else "There is no model yet. Add one with your own key, or use the built-in one, which needs none."
        )

    def _choose(self) -> None:
        """Those that stay keep their order, so the baseline stays the baseline."""
        ticked = self.list.ticked
        kept = [model for model in self.draft.design.models if model in ticked]
        self.draft.change(models=kept + [model for model in ticked if model not in kept])
        self._show_comparing()

    def _show_comparing(self) -> None:
        design = self.draft.design
        self._comparing.setVisible(len(design.models) > 1 or design.compares_models)
        self._compare.setChecked(design.compares_models)
        self._baseline.offer((chosen, chosen.model.label) for chosen in design.models)
        self._baseline.put(design.models[0] if design.models else None)

    def _set_compare(self) -> None:
        usual = suggested_question(self.draft.design.variants)
        self.draft.change(compare="models" if self._compare.isChecked() else usual, by=None)

    def _set_baseline(self) -> None:
        first = self._baseline.value
        self.draft.change(models=[first, *(model for model in self.draft.design.models if model != first)])

    def _add(self) -> None:
        AddModelDialog(self, self.desk, self._tick, "openai").open()

    def _builtin(self) -> None:
        self._tick([builtin_entry(self.workspace).link or 0])

    def _tick(self, ids: list[int]) -> None:
        chosen = self.draft.design.models
        new = [ChosenModel.of(self.workspace.models.get(id)) for id in ids]
        self.draft.change(models=chosen + [model for model in new if model not in chosen])
        self.enter()


def _describe(chosen: ChosenModel) -> str:
    model = chosen.model
    place = "on this computer" if model.builtin else model.base_url or model.preset.name
    return f"{model.label}  –  {place}{'' if chosen.link else ', as the experiment file gives it'}"
