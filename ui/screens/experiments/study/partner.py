"""Asks for a model that plays the user, and for its manner in each variant."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basics import STRETCH, button, form, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import Number
from workbench.experiments.design import (
    ChosenModel,
    Design,
    Partner,
    has_follow_up,
    with_partner,
    with_usual_manners,
    without_partner,
)
from workbench.store import Workspace
from workbench.system import UserError, limits, shorten

_ABOUT = (
    "A model plays the user and writes every message. Each row of your data is what it wants. It never sees your "
    "prompt, and the model that answers never sees its manner. Each conversation is scored once, as a whole."
)


class PartnerDialog(Dialog):
    """Edits the simulated user. A design with one variant gets three, for the usual manners."""

    def __init__(self, parent: QWidget, workspace: Workspace, design: Design, use: Callable[[Design], object]) -> None:
        if has_follow_up(design):
            raise UserError("A simulated user writes its own follow-ups. Remove the follow-up first.")
        super().__init__(parent, "A simulated user", "Use it", self._accept)
        self._design = with_usual_manners(design) if len(design.variants) == 1 and not design.partner else design
        self._use = use
        partner = design.partner or Partner()
        self._model = ModelPicker("Played by", workspace, nobody="The first model that answers")
        self._model.load(ChosenModel(model=partner.model, link=design.partner_link) if partner.model else None)
        self._turns = Number(1, limits.PARTNER_TURNS)
        self._turns.put(partner.turns)
        self._manners = []
        lines = []
        for variant in self._design.variants:
            self._manners.append(QLineEdit(variant.manner, placeholderText="Such as: impatient and rude"))
            lines.append((shorten(variant.name, 30), self._manners[-1]))
        remove = button("Remove the simulated user", self._remove, "quiet", "trash-can-outline")
        removing = holding(row(remove, STRETCH))
        who = form(("Played by", self._model), ("Messages that it sends", self._turns))
        manners = label("How does it speak in each variant?", "strong"), form(*lines)
        self.arrange(label(_ABOUT, "soft"), who, *manners, STRETCH, removing, size=(700, 500))
        removing.setVisible(design.partner is not None)

    def _accept(self) -> None:
        manners = [field.text() for field in self._manners]
        self.closing(self._use)(with_partner(self._design, self._model.value, self._turns.number, manners))

    def _remove(self) -> None:
        self.closing(self._use)(without_partner(self._design))
