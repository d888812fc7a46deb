"""Where a search stands, and what can be done about it."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, column, label, named, row, say
from ui.widgets.budget import ask_for_budget
from ui.widgets.notices import Banner, show_share
from workbench.system.phrasing import count, money
from workbench.workflows.improving.search import books_of, searches, set_budget


class SearchCard(QFrame):
    moved_on = Signal()  # the search was saved anew

    def __init__(self, desk: Desk, id: int, *extras: QWidget, titled: bool = True) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._desk = desk
        self._id = id
        self._entry = searches(desk.workspace).get(id)
        self._state = label(look="soft" if titled else "heading", wrap=False)
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._facts = label(look="soft")
        self._message = label(look="warning")
        self.banner = Banner()
        self._pause = button("Pause", partial(desk.searches.pause, id))
        self._resume = button("Resume", self._go_on, "primary")
        self._budget = button("Budget…", self._ask_budget)
        top = row((label(self._entry.name, "heading"), 1), self._state) if titled else row(self._state, STRETCH)
        bottom = row((self._facts, 1), self._resume, self._pause, self._budget, *extras, spacing=6)
        layout = column(top, self._bar, self._message, self.banner, bottom, STRETCH, spacing=7)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)
        self._timer = QTimer(self, interval=400)
        self._timer.timeout.connect(self._show)
        desk.searches.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        workspace = self._desk.workspace
        step = self._desk.searches.step(self._id)
        entry = searches(workspace).find(self._id) or self._entry
        search = entry.body
        if step:
            self._timer.start()
            show_share(self._bar, step.done, step.total)
        else:
            self._timer.stop()
        books = books_of(workspace, search)
        used = f"{count(books.calls, 'call')} in all" + (f", for {money(books.spent)}" if books.spent else "")
        of = "" if search.plan.budget is None else f" of {money(search.plan.budget)}"
        self._facts.setText(
            "  ·  ".join(filter(None, [step.text if step else "", f"{used}{of if books.spent else ''}"]))
        )
        self._state.setText("Searching" if step else "Ended" if search.has_ended else "Paused")
        say(self._message, "" if step else search.message)
        self._bar.setVisible(step is not None)
        self._pause.setVisible(step is not None)
        is_paused = step is None and not search.has_ended
        self._resume.setVisible(is_paused)
        self._budget.setVisible(is_paused)
        if entry.updated != self._entry.updated:
            self._entry = entry
            self.moved_on.emit()

    def _go_on(self) -> None:
        if self._desk.consents(self, self._entry.body.called):
            self._desk.searches.start(self._id)

    def _ask_budget(self) -> None:
        def use(dollars: float | None, calls: int | None) -> None:
            set_budget(desk.workspace, id, dollars, calls)
            if desk.consents(window, search.called):
                desk.searches.start(id)

        desk = self._desk
        id = self._id
        search = self._entry.body
        window = self.window()  # this card may be gone by the time that the user answers
        aside = f"{money(search.set_aside.spent)} and {count(search.set_aside.calls, 'call')}"
        about = f"For the whole search. Of it, {aside} are set aside to test the winner."
        ask_for_budget(self, about, use, search.plan.budget, search.plan.max_calls)
