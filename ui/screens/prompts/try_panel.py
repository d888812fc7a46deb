"""Sends the previewed row to a model, and shows the reply beside the last one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, column, holding, label, refill, row, scrolling
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.notices import Banner, JobBar
from ui.widgets.replies.reply_card import ReplyCard
from workbench.assistants import trial_design, try_row
from workbench.prompts import Template
from workbench.runs import Tryout
from workbench.system import UserError, money


class Previewed(NamedTuple):
    """The prompt that the preview shows, and the template and row that it was made of."""

    prompt: int
    template: Template
    dataset: int | None
    row: int


class TryPanel(QWidget):
    """`controls` go with the preview. The panel itself appears once there is something to show."""

    def __init__(self, desk: Desk, previewed: Callable[[], Previewed]) -> None:
        super().__init__()
        self._desk = desk
        self._previewed = previewed
        self._last: tuple[Tryout, int] | None = None  # with its row
        self._model = ModelPicker("Model to try it on", desk.workspace)
        send = button("Send this row", self._send, about="Shows a real model's reply to the previewed row")
        self.controls = holding(row((self._model, 1), send))
        self.banner = Banner()
        self._bar = JobBar(send)
        self._about = label(look="small")
        self._cards = row(spacing=10)
        top = row((self._about, 1), button("", self.hide, "quiet", "close", "Hide the replies"))
        self.setLayout(column(top, self.banner, self._bar, (scrolling(column(self._cards, STRETCH)), 1), spacing=2))
        self.hide()

    def offer_models(self) -> None:
        self._model.load(
            None if self._model.value is None else self._model.value.followed(self._desk.workspace), or_first=True
        )

    def forget(self) -> None:
        """For another prompt."""
        self._desk.jobs.cancel(self, "try")
        self._last = None
        refill(self._cards, [])
        self.hide()

    def _send(self) -> None:
        desk = self._desk
        prompt, template, dataset, position = self._previewed()
        if not self._model.value:
            raise UserError("There is no model to send it to yet. Add one under Models.")
        if not dataset:
            raise UserError("There is no row to send yet. Add some under Data.")
        trial = trial_design(desk.workspace, prompt, template, dataset, self._model.value)
        if desk.consents(self, trial.design.called):
            source = f"the experiment “{trial.checks_from}”" if trial.checks_from else "the prompt's own rules"
            self._about.setText(f"The rules are from {source}. One reply proves nothing; an experiment can.")
            self.banner.hide()
            self.show()
            work = partial(try_row, desk.workspace, desk.services, trial.design, position)
            desk.jobs.start(self, work, partial(self._show, position), bar=self._bar, replaces="try")

    def _show(self, position: int, tryout: Tryout) -> None:
        cards = [_card("Now", tryout, position, "found")]
        if self._last:
            cards.insert(0, _card("Before", *self._last, "card"))
        self._last = tryout, position
        refill(self._cards, cards)
        for place in range(len(cards)):
            self._cards.setStretch(place, 1)


def _card(when: str, tryout: Tryout, position: int, look: str) -> ReplyCard:
    """Of the conversation's last turn, with the cost of all its calls."""
    costs = [trial.cost for trial in tryout.trials]
    costs += (score.cost for trial in tryout.trials for score in trial.scores.values() if score.judgments)
    cost = "cost unknown" if None in costs else money(sum(filter(None, costs)))
    return ReplyCard(f"{when}: row {position + 1:,}, {cost}", tryout.plan, tryout.trials[-1], look).fill()
