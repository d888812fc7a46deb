"""The replies whose reading is in doubt: their shares, and the two ways to settle them."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.screens.results.replies.asked_box import AskedBox
from ui.screens.results.run_changes import run_at_rest
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, column, form, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.texts.marked_text import MarkedText
from workbench.analysis import InDoubt
from workbench.assistants import have_read, price_of_second_reading, to_be_read
from workbench.chat import without_speakers
from workbench.experiments.costs import Estimate
from workbench.grading import Check
from workbench.reports.text import answer_in_words, item_texts, score_words
from workbench.runs import correct
from workbench.runs.results import Results
from workbench.store import TrialFilter
from workbench.system import Progress, UserError, count

_MOST_LINES = 12
_LONGEST = 50_000  # characters shown of one text
_FINISHES: dict[str | None, str] = {
    "length": " It was cut off at the limit on a reply's length.",
    "refused": " The model or its provider refused to answer.",
}
_MEANING = "An unsure reply names several answers, and the likeliest was taken. An unreadable one counts as wrong."


def readings_card(
    readings: dict[str, InDoubt], settle: Callable[[], object], ask_a_model: Callable[[], object]
) -> QWidget:
    grid = QGridLayout()
    grid.setVerticalSpacing(2)
    worst_first = sorted(readings, key=lambda variant: -readings[variant].unsure - readings[variant].unreadable)
    for line, variant in enumerate(worst_first[:_MOST_LINES]):
        doubt = readings[variant]
        grid.addWidget(label(variant), line, 0)
        for place, (number, word) in enumerate(((doubt.unsure, "unsure"), (doubt.unreadable, "unreadable")), 1):
            share = number / max(1, doubt.replies)
            grid.addWidget(label(f"{share:.1%} {word} ({number:,})", "text" if number else "soft"), line, place)
    ways = button("Settle them myself", settle, "quiet"), button("Have a model read them", ask_a_model, "quiet")
    total = sum(doubt.unsure + doubt.unreadable for doubt in readings.values())
    heading = row((label(f"{count(total, 'reply', 'replies')} in doubt", "heading"), 1), *ways)
    return card(heading, grid, label(_MEANING, "small"), spacing=4)


class SettlingDialog(Dialog):
    """One reply at a time, shuffled and without its variant, so that a hope cannot tilt the grades."""

    def __init__(self, screen: Screen, results: Results, then: Callable[[], object]) -> None:
        super().__init__(screen, "Settle the replies in doubt")
        assert results.run and results.plan and results.shown.rated
        self._workspace = screen.workspace
        self._plan = results.plan
        self._rated = results.shown.rated
        self._ids = self._workspace.reading.matching(results.run.id, self._rated.key, TrialFilter(in_doubt=True))
        random.Random(results.run.id).shuffle(self._ids)
        self._place = 0
        self._progress = label(look="soft")
        self._question = AskedBox("Question", self._workspace.attachments.find)
        self._reply = MarkedText("Reply")
        self._answer = label(look="strong")
        self._reading = label(look="soft")
        keys = {
            "B": ("Back", partial(self._go, -1)),
            "S": ("Skip", partial(self._go, 1)),
            "W": ("Wrong", partial(self._mark, False)),
            "R": ("Right", partial(self._mark, True)),
        }
        buttons = []
        for key, (name, action) in keys.items():
            buttons.append(button(f"{name} ({key})", action))
            buttons[-1].setShortcut(QKeySequence(key))
        choices = row(*buttons[:2], STRETCH, *buttons[2:])
        shown = row((self._question, 2), (column(label("Reply", "strong"), self._reply), 3), spacing=12)
        self.arrange(self._progress, (shown, 1), self._answer, self._reading, choices, size=(980, 620))
        self.finished.connect(lambda: then())
        self._go(0)

    def _go(self, step: int) -> None:
        self._place = max(0, self._place + step)
        if self._place >= len(self._ids):
            self.accept()
            return
        [self._trial] = self._workspace.reading.get([self._ids[self._place]])
        trial = self._trial
        words = score_words(self._plan, self._rated, trial)
        self._progress.setText(f"Reply {self._place + 1:,} of {len(self._ids):,}. Does it give the right answer?")
        self._question.show_item(item_texts(self._plan, trial), trial.enclosures.exchanges, trial.enclosures.pictures)
        self._reply.setPlainText(without_speakers(trial.answer)[:_LONGEST])
        self._answer.setText(f"The right answer: {answer_in_words(self._plan, trial)}")
        grade = ", ".join(filter(None, [words.text, words.detail]))
        self._reading.setText(f"Tonebench's grade: {grade}.{_FINISHES.get(trial.finish, '')}")

    def _mark(self, is_right: bool) -> None:
        assert isinstance(self._rated.measure, Check)
        correct(self._workspace, self._trial, self._rated.measure, self._rated.key, is_right)
        self._go(1)


def ask_for_a_reader(screen: Screen, results: Results, then: Callable[[], object]) -> None:
    run = run_at_rest(screen, results)
    desk = screen.desk
    plan = results.plan
    assert plan
    if not plan.source.columns:
        raise UserError("This run has no copy of its items' own text to show to a model. Settle the replies yourself.")

    def show_price() -> None:
        if reader.value:
            model = reader.value.model

            def work(_: Progress) -> Estimate:
                return price_of_second_reading(plan, to_be_read(desk.workspace, run), model)

            desk.jobs.start(dialog, work, tell_price, replaces="price")

    def tell_price(estimate: Estimate) -> None:
        price.setText(f"That takes {estimate.in_words}. It counts toward the run's cost.")

    def tell(read: int) -> None:
        then()
        screen.banner.note(
            f"{count(read, 'reply was', 'replies were')} read by the model. The finding now uses its readings."
        )

    def start() -> None:
        if not reader.value:
            raise UserError("Choose the model first.")
        if desk.consents(dialog, [reader.value.model]):
            work = partial(have_read, desk.workspace, desk.services, run, reader.value.model)
            desk.jobs.start(dialog, work, dialog.closing(tell), bar=dialog.bar, replaces="read")

    dialog = Dialog(screen, "Have a model read them", "Read them", start)
    reader = ModelPicker("Read by", desk.workspace, show_price)
    reader.load(None)
    price = label(look="strong")
    about = label(
        "The model is asked which answer each reply in doubt gives. It sees the question, any earlier "
        "messages and the reply, but not the right answer or the wording. Empty replies and refusals are left out.",
        "soft",
    )
    dialog.arrange(about, form(("Read by", reader)), price, STRETCH, size=(560, 280))
    dialog.open()
