"""One model's key, settings, pace and price, with a test."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.models.key_box import KeyBox
from ui.screens.models.price_box import PriceBox
from ui.widgets.basics import STRETCH, button, card, column, form, grid, label, row, say, scrolling, tip
from ui.widgets.inputs import Number, Picker
from ui.widgets.notices import Banner, JobBar
from workbench.chat import Reply
from workbench.providers import InACloud, Model, Retiring, builtin_models, weights_of
from workbench.runs import try_model
from workbench.system import Progress, shorten


class _Setting(NamedTuple):
    title: str
    about: str
    low: int
    high: int
    blank: str = "Automatic"  # what an empty field means
    decimals: int = 0


_VARIETY = "0 gives the model's likeliest reply. Higher is more varied."
_ACCOUNT = "Your account's limit, if you know it."
_ANSWERS = {
    "temperature": _Setting("Temperature", _VARIETY, 0, 2, blank="The provider's", decimals=2),
    "max_tokens": _Setting("Token limit", "The longest reply, thinking included. A token is most of a word.", 1, 10**6),
    "seed": _Setting("Seed", "Makes varied replies repeatable, where the provider allows it.", 0, 10**9, blank="None"),
}
_PACE = {
    "concurrency": _Setting("Calls at once", "A ceiling. Below it, Tonebench finds the pace by itself.", 1, 4096),
    "requests_per_minute": _Setting("Requests a minute", _ACCOUNT, 1, 10**7, blank="No limit"),
    "tokens_per_minute": _Setting("Tokens a minute", _ACCOUNT, 1, 10**9, blank="No limit"),
    "timeout": _Setting("Seconds to wait", "How long one reply may take before it is tried again.", 1, 10**5),
}
_EFFORTS = [
    (None, "The provider's choice"),
    ("none", "Off"),
    *((effort, effort.capitalize()) for effort in ("minimal", "low", "medium", "high")),
]


class ModelSettings(QWidget):
    """Edits and tests one model."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._id = 0
        test = button("Test", self.test, "primary", about="Sends one short prompt")
        self._again = button("Download again", self._download_again)
        self.banner = Banner()
        self._bar = JobBar(test, self._again)
        self._where = label(look="soft")
        self._ending = label(look="warning")
        self.keys = KeyBox(desk, lambda name: self._set(key_name=name))
        self.numbers: dict[str, Number] = {}
        for key, setting in (_ANSWERS | _PACE).items():
            save = partial(self._set_number, key)
            self.numbers[key] = Number(setting.low, setting.high, save, decimals=setting.decimals, blank=setting.blank)
            self.numbers[key].setToolTip(tip(setting.about))
        self._effort = Picker("Reasoning", lambda: self._set(reasoning_effort=self._effort.value), _EFFORTS)
        self._price = PriceBox(desk, lambda price: self._save(price=price))
        answers = [(setting.title, self.numbers[key]) for key, setting in _ANSWERS.items()]
        pace = [(setting.title, self.numbers[key]) for key, setting in _PACE.items()]
        self._key_card = card(label("Key", "heading"), self.keys, STRETCH)
        cards = (
            card(label("Replies", "heading"), form(*answers, ("Reasoning", self._effort)), STRETCH),
            card(label("Pace", "heading"), form(*pace), STRETCH),
            card(label("Price, in US dollars a million tokens", "heading"), self._price, STRETCH),
            self._key_card,
        )
        page = column(
            card(row((self._where, 1), self._again, test), self._ending, self._bar, self.banner),
            grid(cards, 2),
            STRETCH,
            spacing=12,
        )
        self.setLayout(column(scrolling(page)))

    @property
    def _model(self) -> Model:
        return self._desk.workspace.models.get(self._id).body

    def load(self, id: int) -> None:
        self._desk.jobs.cancel(self, "test")
        self._id = id
        self.banner.hide()
        self._show()

    def test(self) -> None:
        def passed(reply: Reply) -> None:
            self.banner.note(f"It works. In {reply.seconds:.1f} seconds it replied: “{shorten(reply.text, 100)}”")
            self._show()

        desk = self._desk
        model = self._model
        if desk.consents(self, [model]):
            self.banner.hide()
            work = partial(try_model, desk.workspace, desk.services, model)
            desk.jobs.start(self, work, passed, bar=self._bar, replaces="test")

    def _show(self) -> None:
        model = self._model
        where = f"{model.model} at {model.preset.name}, {model.address}"
        if model.builtin:
            weights = weights_of(model.model)
            where = f"{weights.about} It runs on this computer. {weights.needs}"
        elif model.is_in_a_cloud:
            where = InACloud(model=model.model).text
        self._where.setText(where)
        self._again.setVisible(
            model.builtin and model.model in builtin_models() and weights_of(model.model).path.exists()
        )
        self._key_card.setHidden(model.builtin)
        self.keys.load(model)
        for setting, number in self.numbers.items():
            number.put(getattr(model, setting))
        self._effort.put(model.reasoning_effort)
        self._price.load(model)
        self._ending.hide()
        self._desk.jobs.cancel(self, "ending")
        if model.preset.owns(model.address):  # merely looking at a workspace must not call on an unknown address
            services = self._desk.services
            work = partial(services.retirements.of, services.gateway, model)
            self._desk.jobs.start(self, work, self._show_ending, replaces="ending")

    def _show_ending(self, retiring: Retiring | None) -> None:
        say(self._ending, retiring.text if retiring else "")

    def _set_number(self, setting: str) -> None:
        self._save(**{setting: self.numbers[setting].number})

    def _set(self, **changes: Any) -> None:
        self._save(**changes)
        self._show()

    def _save(self, **changes: Any) -> None:
        self._desk.workspace.models.save(self._id, self._model.model_copy(update=changes))

    def _download_again(self) -> None:
        name = self._model.model
        gateway = self._desk.services.gateway

        def remove(_: Progress) -> None:
            gateway.stop_engine(name)
            builtin_models()[name].path.unlink(missing_ok=True)

        self._desk.jobs.start(self, remove, lambda _: self.test(), bar=self._bar)
