"""Step 3: who answers."""

from ui.desk import Desk
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.models.adding import AddModelDialog
from ui.widgets.basics import STRETCH, button, column, label, row
from ui.widgets.inputs import Checklist
from workbench.experiments.design import ChosenModel
from workbench.providers.builtin import builtin_models
from workbench.workflows.starters import builtin_entry


class ModelsStep(DesignStep):
    title = "Models"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self.list, self._advice = Checklist("Models", lambda: draft.change(models=self.list.ticked)), label(look="soft")
        adding = button("Add models", self._add, picture="plus"), button("Use the built-in model", self._builtin)
        top = label("Which models should answer?", "heading"), self._advice
        self.setLayout(column(*top, (self.list, 1), row(*adding, STRETCH)))

    def enter(self) -> None:
        chosen = self.draft.design.models
        library = [ChosenModel.of(entry) for entry in self.workspace.models.all()]
        offered = library + [each for each in chosen if each not in library]
        self.list.offer([(each, _describe(each)) for each in offered], chosen)
        self._advice.setText(
            "Each one that you tick gets every item in every wording. Keys and settings are under Models."
            if offered
            else "There is no model yet. Add one with your own key, or use the built-in one, which needs none."
        )

    def _add(self) -> None:
        AddModelDialog(self, self.desk, self._tick, "openai").open()

    def _builtin(self) -> None:
        self._tick([builtin_entry(self.workspace, next(iter(builtin_models()))).link or 0])

    def _tick(self, ids: list[int]) -> None:
        chosen = self.draft.design.models
        new = [ChosenModel.of(self.workspace.models.get(id)) for id in ids]
        self.draft.change(models=chosen + [each for each in new if each not in chosen])
        self.enter()


def _describe(chosen: ChosenModel) -> str:
    model = chosen.model
    place = "built in, a small demonstration model" if model.builtin else model.base_url or model.preset.name
    return f"{model.label}  –  {place}{'' if chosen.link else ', as the experiment file gives it'}"
