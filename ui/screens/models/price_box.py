"""A model's listed price with its date, and the user's own in its place."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, column, form, label, row
from ui.widgets.inputs import Number
from ui.widgets.notices import JobBar
from workbench.providers import Model, Price, price_list, price_of, refresh_prices
from workbench.system import Progress, day


class PriceBox(QWidget):
    """Shows a model's price, and lets the user set another."""

    def __init__(self, desk: Desk, corrected: Callable[[Price | None], object]) -> None:
        """`corrected` gets the user's own price, or None for the listed one."""
        super().__init__()
        self._desk = desk
        self._corrected = corrected
        self._model: Model | None = None
        self._listed: Price | None = None
        self._input = Number(0, 10**5, self._correct, decimals=4, blank="Not set")
        self._output = Number(0, 10**5, self._correct, decimals=4, blank="Not set")
        self._about = label(look="small")
        self._refresh = button("Refresh the prices", self._fetch, about="Downloads today's list from pydantic.dev")
        self._bar = JobBar(self._refresh)
        fields = form(("Input", self._input), ("Output", self._output))
        self.setLayout(column(fields, self._about, row(self._refresh, STRETCH), self._bar))

    def load(self, model: Model) -> None:
        self._model = model
        self._listed = None
        self._input.put(model.price.input if model.price else None)
        self._output.put(model.price.output if model.price else None)
        self._refresh.setHidden(model.is_on_own_hardware)
        self._look_up()

    def _look_up(self) -> None:
        assert self._model
        usual = self._model.model_copy(update={"price": None})

        def work(_: Progress) -> tuple[Price | None, date | None]:
            return (price_of(usual), None if usual.is_on_own_hardware else price_list().date)

        self._desk.jobs.start(self, work, lambda found: self._show(*found), replaces="price")

    def _show(self, listed: Price | None, when: date | None) -> None:
        self._listed = listed
        blank = "As listed" if listed and listed.output else "Not set"
        for field in (self._input, self._output):
            if field.specialValueText() != blank:  # setting it drops what is being typed
                field.setSpecialValueText(blank)
        has_own = self._input.number is not None and self._output.number is not None
        if when is None:
            said = "Your prices hold." if has_own else "It counts as free unless you set both."
        elif listed is None:
            advice = "Your prices hold." if has_own else "Give both to see costs and to hold a budget in money."
            said = f"The list of {day(when)} has no price for this model. {advice}"
        else:
            advice = "Yours hold instead, until you empty one." if has_own else "Fill in a box to correct it."
            said = f"Listed on {day(when)}: {listed.in_words}. {advice}"
        self._about.setText(said)

    def _correct(self) -> None:
        """Where one of the two is corrected, the other keeps its listed value."""
        given = self._input.number
        made = self._output.number
        listed = self._listed
        had_own = bool(self._model and self._model.price)
        if listed and listed.output and not had_own:
            self._input.put(listed.input if given is None else given)
            self._output.put(listed.output if made is None else made)
        elif listed and listed.output and None in (given, made):
            self._input.put(None)
            self._output.put(None)
        given = self._input.number
        made = self._output.number
        price = None if given is None or made is None else Price(input=given, output=made)
        self._model = self._model and self._model.model_copy(update={"price": price})
        self._corrected(price)
        self._look_up()

    def _fetch(self) -> None:
        self._desk.jobs.start(self, refresh_prices, lambda _: self._look_up(), bar=self._bar, replaces="refresh")
