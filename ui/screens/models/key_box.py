"""The keys saved for a model's address."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.models.add_dialog import KEYCHAIN, key_field
from ui.widgets import dialogs
from ui.widgets.basics import button, column, holding, label, row
from ui.widgets.inputs import Picker
from workbench.providers import Model
from workbench.system import UserError


class KeyBox(QWidget):
    """Shows, adds and removes the keys of one address."""

    def __init__(self, desk: Desk, chosen: Callable[[str | None], object]) -> None:
        """`chosen` gets the name of the key that the model should use."""
        super().__init__()
        self._desk = desk
        self._keys = desk.services.gateway.keys
        self._chosen = chosen
        self._address = ""
        self._saved = Picker("Saved keys", lambda: chosen(self._saved.value))
        self.field = key_field()
        self._where = label(look="small")
        self._existing = holding(row((self._saved, 1), button("Forget it", self._forget)))
        self.setLayout(column(self._existing, row((self.field, 1), button("Save key", self._save)), self._where))
        desk.jobs.start(self, lambda _: bool(self._keys.keychain()), lambda has: self._where.setText(KEYCHAIN[has]))

    def load(self, model: Model) -> None:
        self._address = model.address
        names = self._keys.names(model.address)
        self._saved.offer((name, name) for name in names)
        self._saved.put(model.key_name if model.key_name in names else next(reversed(names), None))
        self._existing.setVisible(bool(names))
        self.field.clear()
        self.field.setPlaceholderText("Paste another key" if names else "Paste your key")

    def _save(self) -> None:
        address = self._address
        key = self.field.text()
        if not key.strip():
            raise UserError("Paste the key into the box first.")

        def done(name: str) -> None:
            self._where.setText(KEYCHAIN[self._keys.is_kept(address, name)])
            self._chosen(name)

        self._desk.jobs.start(self, lambda _: self._keys.add(address, key), done)

    def _forget(self) -> None:
        address = self._address
        name = self._saved.value
        if dialogs.confirm(self, f"Forget “{name}”?", "To use it again you will have to paste it again.", "Forget it"):
            self._desk.jobs.start(self, lambda _: self._keys.forget(address, name), lambda _: self._chosen(None))
