"""One model's key, settings, pace and price, with a test."""

from functools import partial
from typing import Any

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

# A setting: its name, its range, its decimals, what an empty field means, and what it is for.
_ANSWERS = {
    "temperature": (
        "Temperature",
        0,
        2,
        2,
        "The provider's",
        "0 gives the model's likeliest reply. Higher is more varied.",
    ),
    "max_tokens": (
        "Token limit",
        1,
        10**6,
        0,
        "Automatic",
        "The longest reply, thinking included. A token is most of a word.",
    ),
    "seed": ("Seed", 0, 10**9, 0, "None", "Makes varied replies repeatable, where the provider allows it."),
}
_PACE = {
    "concurrency": (
        "Calls at once",
        1,
        4096,
        0,
        "Automatic",
        "A ceiling. Below it, Tonebench finds the pace by itself.",
    ),
    "requests_per_minute": ("Requests a minute", 1, 10**7, 0, "No limit", "Your account's limit, if you know it."),
    "tokens_per_minute": ("Tokens a minute", 1, 10**9, 0, "No limit", "Your account's limit, if you know it."),
    "timeout": ("Seconds to wait", 1, 10**5, 0, "Automatic", "How long one reply may take before it is tried again."),
}
_EFFORTS = [
    (None, "The provider's choice"),
    ("none", "Off"),
    *((each, each.capitalize()) for each in ("minimal", "low", "medium", "high")),
]


class ModelSettings(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._id = desk, 0
        test = button("Test", self.test, "primary", about="Sends one short prompt")
        self._again = button("Download again", self._download_again)
        self.banner, self._bar, self._where = Banner(), JobBar(test, self._again), label(look="soft")
        self._ending = label(look="warning")
        self.keys = KeyBox(desk, lambda name: self._set(key_name=name))
        self.numbers: dict[str, Number] = {}
        for setting, (_, low, high, decimals, blank, about) in (_ANSWERS | _PACE).items():
            self.numbers[setting] = Number(
                low, high, partial(self._set_number, setting), decimals=decimals, blank=blank
            )
            self.numbers[setting].setToolTip(tip(about))
        self._effort = Picker("Reasoning", lambda: self._set(reasoning_effort=self._effort.value), _EFFORTS)
        self._price = PriceBox(desk, lambda price: self._save(price=price))
        answers, pace = (
            [(facts[0], self.numbers[setting]) for setting, facts in part.items()] for part in (_ANSWERS, _PACE)
        )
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

        desk, model = self._desk, self._model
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
        name, gateway = self._model.model, self._desk.services.gateway

        def remove(_: Progress) -> None:
            gateway.stop_engine(name)
            builtin_models()[name].path.unlink(missing_ok=True)

        self._desk.jobs.start(self, remove, lambda _: self.test(), bar=self._bar)
