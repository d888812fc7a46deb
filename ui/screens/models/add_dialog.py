"""From a provider and a key to models in the workspace."""

from collections.abc import Callable
from functools import partial

from pydantic import ValidationError
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from ui.desk import Desk
from ui.outside import open_outside
from ui.problems import guarded
from ui.widgets.basics import STRETCH, button, column, form, holding, label, named, row, say
from ui.widgets.dialogs import Dialog, file_to_open
from ui.widgets.inputs import Checklist
from workbench.providers import (
    BUILTIN,
    GGUF,
    Model,
    Offer,
    Preset,
    builtin_models,
    normal_address,
    presets,
    price_list,
    try_key,
)
from workbench.runs import try_model
from workbench.system import Progress, UserError, count, day, preferences, shorten

KEYCHAIN = {
    True: "Keys are kept in your system's keychain, never in a workspace.",
    False: "This computer has no keychain, so a key stays in memory only until you quit.",
}
_SEARCH = "Search the list, or type a model's name"
_DEPLOYMENT = "The name of your deployment"
_SHORTEST_KEY = 16  # letters; so many at once were pasted, not typed


def key_field() -> QLineEdit:
    return named(QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText="Paste your key"), "Key")


def _remember_address(model: Model) -> None:
    with preferences.editing() as saved:
        if model.base_url:
            saved.addresses[model.preset.key] = model.base_url
        else:
            saved.addresses.pop(model.preset.key, None)


class AddModelDialog(Dialog):
    """Connects to a provider, and adds the models that the user chooses."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        added: Callable[[list[int]], object],
        provider: str = BUILTIN,
        advice: str = "",
    ) -> None:
        """`advice` says which models to tick."""
        super().__init__(parent, "Add models", "Add", self._add)
        self._desk = desk
        self._added = added
        self._presets = list(presets().values())
        self.providers = named(QListWidget(), "Providers")
        self.providers.ensurePolished()  # else its lines are measured without the style sheet
        self.providers.addItems([preset.name for preset in self._presets])
        self.providers.setFixedWidth(190)
        self.address = QLineEdit(placeholderText="https://…/v1, then press Enter")
        self.key = key_field()
        self.key.textEdited.connect(guarded(self, self._test_if_pasted))
        self._key_before = ""
        self._is_provider_chosen = False  # by the user
        self._advice = label(advice, "strong")
        self.search = named(QLineEdit(), "Model name")
        self.search.textChanged.connect(self._filter)
        self.models = Checklist("Models", self._note_ticks)
        self._ticked: list[str] = []  # in the order of the ticks
        self._about = label(look="soft")
        self._keychain = label(look="small")
        self._tested = label(look="good", wrap=False)
        self._link = button("Get a key", lambda: open_outside(QUrl(self._preset.key_page)), "quiet", "open-in-new")
        self._test = button("Test and list its models", self.test)
        self._blank = label(look="soft")
        self._blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._about_list = label(look="small")
        test = row(self._test, self._tested, STRETCH, self._link)
        self._fields = form(("Address", self.address), ("Key", self.key))
        self._access = holding(column(self._fields, self._keychain, test))
        self._own_file = button("Open a GGUF file of your own…", self._open_own_file, picture="folder-open-outline")
        self.models.setWordWrap(True)
        lists = self._advice, self.search, (self.models, 1), (self._blank, 1)
        right = column(self._about, self._access, *lists, self._about_list, row(self._own_file, STRETCH))
        self.arrange((row(self.providers, (right, 1), spacing=16), 1), size=(820, 600))
        self.providers.currentRowChanged.connect(self._show_provider)
        self.providers.setCurrentRow(list(presets()).index(provider))
        self.providers.currentRowChanged.connect(self._note_choice)
        self.providers.itemClicked.connect(self._note_choice)
        self.providers.itemClicked.connect(self._go_to_first_blank)
        keys = desk.services.gateway.keys
        desk.jobs.start(self, lambda _: bool(keys.keychain()), lambda has: self._keychain.setText(KEYCHAIN[has]))

    @property
    def _preset(self) -> Preset:
        return self._presets[self.providers.currentRow()]

    @property
    def _is_address_meant(self) -> bool:
        """One that is only remembered may not be the one that a new key is for."""
        typed = self.address.text()
        return bool(typed) and (typed == self._preset.address or self.address.isModified())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._go_to_first_blank()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While there is no model to add, Enter tests the address and the key."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        has_model = bool(self.models.ticked or self.search.text().strip())
        if is_enter and not has_model and self.focusWidget() in (self.address, self.key):
            self._test.click()
        else:
            super().keyPressEvent(event)

    def _note_ticks(self) -> None:
        ticked = self.models.ticked
        self._ticked = [name for name in dict.fromkeys([*self._ticked, *ticked]) if name in ticked]

    def _go_to_first_blank(self) -> None:
        if self._access.isVisible():
            (self.key if self._is_address_meant else self.address).setFocus()

    def _note_choice(self) -> None:
        self._is_provider_chosen = True

    def _test_if_pasted(self) -> None:
        """Unasked, a key goes only to the provider that issued it, or to the one that the user chose."""
        key = self.key.text().strip()
        is_pasted = len(key) >= _SHORTEST_KEY and abs(len(key) - len(self._key_before)) != 1
        self._key_before = key
        if not is_pasted:
            return
        issuer = next((preset for preset in self._presets if preset.issued(key)), None)
        if issuer and self.address.isReadOnly():  # an address of the user's own may be a proxy
            self.providers.setCurrentRow(self._presets.index(issuer))
            self._is_provider_chosen = False
            self.key.setText(key)
            self.test()
        elif self._is_provider_chosen and self._is_address_meant and not self._preset.deployments:
            self.test()

    def test(self) -> None:
        self.banner.hide()
        self._tested.clear()
        desk = self._desk
        key = self.key.text().strip() or None
        if not self._preset.deployments:
            model = self._model("any")
            work = partial(try_key, desk.services.gateway, model, key=key)
            desk.jobs.start(self, work, partial(self._show_offer, model), bar=self.bar, replaces="test")
            return
        name = self.search.text().strip()
        if not name:
            raise UserError("Type the name of your deployment first. It is under Deployments on Azure's website.")
        call = partial(try_model, desk.workspace, desk.services, self._model(name), key=key)
        desk.jobs.start(self, call, lambda _: self._tested.setText("It works"), bar=self.bar, replaces="test")

    def _show_provider(self) -> None:
        preset = self._preset
        builtin = self._preset.key == BUILTIN
        self._desk.jobs.cancel(self, "test")
        self.banner.hide()
        for field in (self.key, self.search, self._tested):
            field.clear()
        say(self._about, preset.about)
        self._access.setHidden(builtin)
        self.search.setHidden(builtin)
        self.address.setReadOnly(bool(preset.address) and not preset.local)
        remembered = None if self.address.isReadOnly() else preferences.load().addresses.get(preset.key)
        address = remembered or preset.address
        self.address.setText(address)
        self._fields.setRowVisible(self.address, not self.address.isReadOnly())
        self._advice.hide()
        saved = address and self._desk.services.gateway.keys.names(address)
        invitation = f"Paste your key for {preset.name}" if preset.key_env else "If it needs one"
        self.key.setPlaceholderText("A key is saved" if saved else invitation)
        self._link.setVisible(bool(preset.key_page))
        self._link.setText("Get a key" if preset.key_env else "Get the program")
        self._test.setText("Test it with a tiny call" if preset.deployments else "Test and list its models")
        self.search.setPlaceholderText(_DEPLOYMENT if preset.deployments else _SEARCH)
        self._own_file.setVisible(builtin)
        own = [(name, f"{name}\n{weights.about}\n{weights.needs}") for name, weights in builtin_models().items()]
        self.models.offer(own if builtin else [], [own[0][0]])
        self.models.setVisible(builtin)
        self._blank.setVisible(not builtin)
        self._blank.setText("" if preset.deployments else "Its models appear here after the test.")
        say(self._about_list, "")
        if saved and not preset.deployments:
            self.test()

    def _show_offer(self, tested: Model, offer: Offer) -> None:
        _remember_address(tested)
        models = offer.models
        if offer.proves_key:
            self._tested.setText(f"It works: {count(len(models), 'model')}")
        else:
            self.banner.caution("This list is open to anyone, so it cannot test your key. A model's first reply will.")
        ticked = [models[0].name] if len(models) == 1 else self.models.ticked
        self.models.offer([(offered.name, offered.in_words) for offered in models], ticked)
        self._blank.hide()
        self._advice.setVisible(bool(self._advice.text()))
        self.models.show()
        if any(offered.price and offered.price.output for offered in models):
            order = "Cheapest first; any about to be retired come last."
            say(self._about_list, f"{order} Prices per million tokens, of {day(price_list().date)}.")
        self._filter()

    def _filter(self) -> None:
        for line in range(self.models.count()):
            item = self.models.item(line)
            ticked = item.checkState() == Qt.CheckState.Checked
            item.setHidden(not ticked and self.search.text().strip().casefold() not in item.text().casefold())

    def _model(self, name: str) -> Model:
        preset = self._preset
        address = preset.address if preset.key == BUILTIN else normal_address(self.address.text())
        try:
            return Model(model=name, provider=preset.key, base_url=None if address == preset.address else address)
        except ValidationError as error:
            raise UserError(f"“{shorten(name, 40)}” cannot be a model's name. Check it.") from error

    def _open_own_file(self) -> None:
        def work(progress: Progress) -> list[int]:
            """It is kept only once it has answered."""
            try_model(desk.workspace, desk.services, model, progress)
            known = next((offered.id for offered in desk.workspace.models.all() if offered.body == model), None)
            return [known or desk.workspace.models.add(model.label, model)]

        desk = self._desk
        path = file_to_open(self, "Open a model", "GGUF models", [GGUF])
        if path and path.suffix.lower() != GGUF:
            raise UserError(f"{path.name} is not a model that Tonebench can run. Choose a file that ends in {GGUF}.")
        if path:
            model = self._model(str(path))
            desk.jobs.start(self, work, self.closing(self._added), bar=self.bar, replaces="add")

    def _add(self) -> None:
        self._note_ticks()
        models = [self._model(name) for name in self._ticked or filter(None, [self.search.text().strip()])]
        if not models:
            raise UserError("Tick a model, or type its name.")
        shelf = self._desk.workspace.models
        keys = self._desk.services.gateway.keys
        key = self.key.text().strip()

        def work(_: Progress) -> list[int]:
            _remember_address(models[0])
            name = keys.add(models[0].address, key) if key else None
            chosen = [model.model_copy(update={"key_name": name}) for model in models]
            known = {entry.body: entry.id for entry in shelf.all()}
            return [known.get(model) or shelf.add(model.model, model) for model in chosen]

        self._desk.jobs.start(self, work, self.closing(self._added), bar=self.bar, replaces="add")
