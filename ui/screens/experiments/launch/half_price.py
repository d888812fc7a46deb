"""The choice to send a run as batches."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.screens.experiments.draft import Draft
from ui.widgets.basics import column, label
from ui.widgets.inputs import checkbox
from workbench.experiments.design import ChosenModel
from workbench.system import listing


class HalfPrice(QWidget):
    """It shows only where every model that would get batches is known to take them."""

    def __init__(self, draft: Draft, changed: Callable[[], object]) -> None:
        super().__init__()
        self._draft = draft
        self._changed = changed
        self._box = checkbox("Half price, ready within a day", self._save)
        self._about = label(look="small")
        self.setLayout(column(self._box, self._about, spacing=4))

    def load(self) -> None:
        design = self._draft.design
        batched = [model for model in design.but(batch=True).called if model.batch]
        is_known = bool(batched) and all(model.preset.key_env for model in batched)
        self.setVisible(is_known or design.is_batched)
        self._box.setChecked(design.is_batched)
        said = "You can shut the computer meanwhile."
        if design.is_batched:
            said += " The provider holds the prompts and replies as files until they are collected."
            others = [model.label for model in design.called if not model.batch]
            if others:
                said += f" Not for {listing(others)}."
        self._about.setText(said)

    def _save(self) -> None:
        def plain(chosen: ChosenModel) -> ChosenModel:
            return chosen.but(model=chosen.model.batched(False))

        design = self._draft.design
        self._draft.change(
            batch=self._box.isChecked(),
            models=[plain(chosen) for chosen in design.models],
            judge=plain(design.judge) if design.judge else None,
            partner=design.partner and design.partner.with_model(lambda model: model.batched(False)),
        )
        self._changed()
