"""A choice of one of the workspace's models."""

from ui.widgets.inputs import Changed, Picker
from workbench.experiments.design import ChosenModel
from workbench.store import Workspace


class ModelPicker(Picker):
    """Its value is a `ChosenModel`, or None."""

    def __init__(self, name: str, workspace: Workspace, changed: Changed | None = None, nobody: str = "") -> None:
        """With `nobody`, no model is a choice too, and has that name."""
        super().__init__(name, changed)
        self._nobody = nobody
        self._workspace = workspace

    def load(self, chosen: ChosenModel | None, *, or_first: bool = False) -> None:
        models = [ChosenModel.of(entry) for entry in self._workspace.models.all()]
        if chosen and chosen not in models:
            models.append(chosen)
        choices: list[tuple[ChosenModel | None, str]] = [(offered, offered.model.label) for offered in models]
        if self._nobody:
            choices.append((None, self._nobody))
        elif not (models and (chosen or or_first)):
            choices.insert(0, (None, "Choose a model" if models else "Add a model first"))
        self.offer(choices)
        self.put(chosen)
