"""A temperature for each group of the data, as Lans's study has."""

from PySide6.QtWidgets import QWidget

from ui.screens.experiments.draft import Draft
from ui.widgets.basics import STRETCH, button, card, column, form, holding, label, refill, row
from ui.widgets.inputs import Changed, Number
from workbench.studies.lans import with_lans_settings
from workbench.system import shorten

_MOST_GROUPS = 12


class GroupTemperatures(QWidget):
    """Edits the temperature of each group."""

    def __init__(self, draft: Draft, reload: Changed) -> None:
        super().__init__()
        self._draft = draft
        self._reload = reload
        self._groups: list[str] = []
        self._numbers: dict[str, Number] = {}
        self._form = column()
        about = "The temperatures, limit and references of Lans's thesis on MT-Bench"
        his = button("Use the published settings", self._use_lans, "quiet", about=about)
        self.setLayout(
            column(card(row(label("Temperature by group", "heading", wrap=False), STRETCH, his), self._form))
        )

    def load(self, groups: list[str]) -> None:
        self._groups = groups
        self._numbers = {
            name: Number(0, 2, self._save, decimals=2, blank="The model's") for name in groups[:_MOST_GROUPS]
        }
        for name, number in self._numbers.items():
            number.put(self._draft.design.temperatures.get(name))
        refill(self._form, [holding(form(*((shorten(name, 20), field) for name, field in self._numbers.items())))])
        self.setVisible(bool(groups))

    def _save(self) -> None:
        given = self._draft.design.temperatures | {name: field.number for name, field in self._numbers.items()}
        self._draft.change(temperatures={name: value for name, value in given.items() if value is not None})

    def _use_lans(self) -> None:
        self._draft.replace(with_lans_settings(self._draft.design, self._groups))
        self._reload()
