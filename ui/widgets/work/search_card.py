"""Where a search stands, and what can be done about it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import button, say
from ui.widgets.forms.budget import ask_for_budget
from ui.widgets.notices import show_share
from ui.widgets.work.card import WorkCard
from workbench.studies.search import books_of, searches, set_budget
from workbench.system import count, money


class SearchCard(WorkCard):
    """Unless it is `titled`, its heading is the search's state."""

    moved_on = Signal()  # the search was saved anew

    def __init__(self, desk: Desk, id: int, *extras: QWidget, titled: bool = True) -> None:
        self._budget = button("Budget…", self._ask_budget)
        super().__init__(desk, desk.searches, id, [self._budget], extras)
        self._entry = searches(desk.workspace).get(id)
        self._name.setText(self._entry.name)
        self._state = self.state if titled else self._name
        self._hear(id)

    def _show(self) -> None:
        step = self._desk.searches.step(self.id)
        entry = searches(self._desk.workspace).find(self.id) or self._entry
        search = entry.body
        self._called = search.called
        books = books_of(self._desk.workspace, search)
        facts = f"{count(books.calls, 'call')} in all"
        if books.spent:
            facts += f", for {money(books.spent)}"
            if search.plan.budget is not None:
                facts += f" of {money(search.plan.budget)}"
        if step:
            show_share(self._bar, step.done, step.total)
        self._facts.setText(f"{step.text}  ·  {facts}" if step and step.text else facts)
        at_rest = "Ended" if search.has_ended else "Paused"
        going = "Trying the parts" if search.trim else "Searching"
        self._state.setText(going if step else at_rest)
        say(self.message, "" if step else search.message)
        self._bar.setVisible(step is not None)
        is_paused = step is None and not search.has_ended
        self._resume.setVisible(is_paused)
        self._budget.setVisible(is_paused)
        if entry.updated != self._entry.updated:
            self._entry = entry
            self.moved_on.emit()

    def _ask_budget(self) -> None:
        search = self._entry.body
        aside = f"{money(search.set_aside.spent)} and {count(search.set_aside.calls, 'call')}"
        tested = "a shorter prompt" if search.trim else "the winner"
        about = f"For the whole search. Of it, {aside} are set aside to test {tested}."
        ask_for_budget(self, about, self._going_on_after(set_budget), search.plan.budget, search.plan.max_calls)
