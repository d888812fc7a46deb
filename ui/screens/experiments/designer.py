"""Steps through a design, with a way back at every point."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.last_step import LastStep
from ui.widgets.basics import button, column, label, named, row
from ui.widgets.fitting import Pages, scrolling_if_cramped
from ui.widgets.notices import Banner


class Designer(QWidget):
    def __init__(
        self,
        desk: Desk,
        steps: Sequence[Callable[[Desk, Draft], DesignStep]],
        last: Callable[[Desk, Draft], LastStep],
        leave: Callable[[], object],
        more: QWidget,
    ) -> None:
        super().__init__()
        self.draft = Draft(desk)
        self.banner = Banner()
        self._last = last(desk, self.draft)
        self._last.launched = self._return_to_wordings
        self.steps = [*(step(desk, self.draft) for step in steps), self._last]
        self._reopens_at = 0
        self._name = named(QLineEdit(maxLength=120), "Experiment's name", "Click to rename")
        self._name.setProperty("look", "name")
        self._name.editingFinished.connect(guarded(self, self._rename))
        self._tabs = named(QTabBar(drawBase=False), "Steps")
        self._pages = Pages()
        for number, step in enumerate(self.steps, 1):
            self._tabs.addTab(f"{number}  {step.title}")
            self._pages.addWidget(step)
        self._tabs.currentChanged.connect(guarded(self, lambda: self.go(self._tabs.currentIndex())))
        self._back = button("Back", lambda: self.go(self._pages.currentIndex() - 1))
        self._next = button("Next", lambda: self.go(self._pages.currentIndex() + 1), "primary")
        top = row(button("Experiments", leave, "quiet", "arrow-left"), (self._name, 1), more)
        self._words = label(look="small")
        bottom = row(self._back, (self._words, 1), *self._last.buttons, self._next, spacing=14)
        self.setLayout(column(top, self._tabs, self.banner, (scrolling_if_cramped(self._pages), 1), bottom, spacing=10))

    def open(self, id: int, *, at_step: int | None = None) -> None:
        """The same design opens at the step where it was left."""
        step = self._reopens_at if id == self.draft.id else 0
        if at_step is not None:
            step = at_step % len(self.steps)
        self.draft.open(id)
        self._name.setText(self.draft.name)
        self._show(next((index for index, each in enumerate(self.steps) if each.comes_first), step))
        if hint := self.draft.design.hint:
            self.banner.note(hint, ("OK", lambda: self.draft.change(hint="")))

    def flush(self) -> None:
        self.steps[self._pages.currentIndex()].flush()
        self.draft.flush()

    def go(self, index: int) -> None:
        try:
            self.flush()
        except Exception:
            with QSignalBlocker(self._tabs):  # the step stays, with the edit that could not be saved
                self._tabs.setCurrentIndex(self._pages.currentIndex())
            raise
        self._show(index)

    def _show(self, index: int) -> None:
        self._reopens_at = index
        self._pages.setCurrentIndex(index)
        with QSignalBlocker(self._tabs):
            self._tabs.setCurrentIndex(index)
        self.banner.hide()
        is_last = self.steps[index] is self._last
        self._words.setText(self.steps[index].words)
        self._back.setEnabled(index > 0)
        self._next.setHidden(is_last)
        for each in self._last.buttons:
            each.setVisible(is_last)
        self.steps[index].enter()
        if not (self._tabs.hasFocus() or (self._next.hasFocus() and not is_last)):
            self.steps[index].setFocus()

    def _return_to_wordings(self) -> None:
        """Whoever comes back after a run most likely wants to change one."""
        self._reopens_at = next(index for index, step in enumerate(self.steps) if step.has_wordings)

    def _rename(self) -> None:
        if self._name.text() != self.draft.name:
            self.draft.shelf.rename(self.draft.id, self._name.text())
            self._name.setText(self.draft.name)
