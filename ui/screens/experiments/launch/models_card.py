"""The one form for who answers, who judges and who writes."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.experiments.draft import Draft
from ui.screens.models.add_dialog import AddModelDialog
from ui.widgets.basics import STRETCH, button, card, column, form, label, row, say
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import Changed
from workbench.starters import as_chosen, with_added_models

_ABOUT_JUDGE = "Answer with the model that you really use. Judge with a strong one."
_ABOUT_NEUTRAL_JUDGE = "Judge with a strong model that you do not compare."
_WHICH_TO_TICK = "First tick the model that you use, then a stronger one to judge its replies."
_ABOUT_WRITER = "The writer reads where your prompt fails, and writes new ones. A strong model is best."


class ModelsCard(QWidget):
    """It shows only the roles that the design has."""

    def __init__(self, desk: Desk, draft: Draft, changed: Changed) -> None:
        super().__init__()
        self._desk = desk
        self._draft = draft
        self._changed = changed
        self._has_asked = False  # for a first model
        self._model = ModelPicker("Model", desk.workspace, self._save)
        self._judge = ModelPicker("Judge", desk.workspace, self._save)
        self._writer = ModelPicker("Writer", desk.workspace, self._save, nobody="None: only ready-made changes")
        self._roles = form(("Answers", self._model), ("Judges", self._judge), ("Writes", self._writer))
        self._advice = label(look="small")
        self._adding = button("Add a model", self._add, picture="plus")
        adding = row(self._adding, STRETCH)
        self.setLayout(column(card(label("Models", "heading"), self._roles, self._advice, adding, STRETCH)))

    def load(self) -> None:
        design = self._draft.design
        self._model.load(design.models[0] if design.models else None)
        self._judge.load(design.judge)
        has_own_step = self._draft.sheet.only_needs_models
        self._roles.setRowVisible(self._model, not has_own_step)
        self._adding.setHidden(has_own_step)
        self._roles.setRowVisible(self._judge, design.can_use_a_judge)
        self._roles.setRowVisible(self._writer, design.improve is not None)
        advice = _ABOUT_NEUTRAL_JUDGE if has_own_step else _ABOUT_JUDGE
        say(self._advice, advice if design.can_use_a_judge else "")
        if design.improve:
            self._writer.load(as_chosen(self._desk.workspace, design.improve.writer))
            say(self._advice, _ABOUT_WRITER)
            self._store()  # the writer takes up its present settings under Models
        if not (self._has_asked or design.models or self._desk.workspace.models.all()):
            QTimer.singleShot(0, self, self._ask_for_a_first_model)

    def _ask_for_a_first_model(self) -> None:
        if self.isVisible() and not self._has_asked:
            self._has_asked = True
            self._add()

    def _save(self) -> None:
        self._store()
        self._changed()

    def _store(self) -> None:
        improve = self._draft.design.improve
        writer = self._writer.value
        models = [self._model.value] if self._model.value else []
        self._draft.change(
            models=self._draft.design.models if self._draft.sheet.only_needs_models else models,
            judge=self._judge.value,
            improve=improve and improve.but(writer=writer and writer.model),
        )

    def _add(self) -> None:
        def use(ids: list[int]) -> None:
            self._draft.replace(with_added_models(self._desk.workspace, self._draft.design, ids))
            self.load()
            self._changed()

        design = self._draft.design
        advice = _WHICH_TO_TICK if design.can_use_a_judge and not design.models else ""
        AddModelDialog(self, self._desk, use, "openai", advice=advice).open()
