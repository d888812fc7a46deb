"""Steps through a design, with a way back at every point."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.experiments.data_step import DataStep
from ui.screens.experiments.draft import Draft
from ui.screens.experiments.measures_step import MeasuresStep
from ui.screens.experiments.models_step import ModelsStep
from ui.screens.experiments.size_step import SizeStep
from ui.screens.experiments.variants_step import VariantsStep
from ui.widgets.basics import STRETCH, button, column, named, row
from ui.widgets.fitting import Pages, scrolling_if_cramped
from ui.widgets.notices import Banner


class Designer(QWidget):
    def __init__(self, desk: Desk, leave: Callable[[], object], more: QWidget) -> None:
        super().__init__()
        self.draft, self.banner = Draft(desk), Banner()
        self.last = SizeStep(desk, self.draft)
        self.steps = [kind(desk, self.draft) for kind in (DataStep, VariantsStep, ModelsStep, MeasuresStep)] + [
            self.last
        ]
        self._name = named(QLineEdit(maxLength=120), "Experiment's name", "Click to rename")
        self._name.setProperty("look", "name")
        self._name.editingFinished.connect(guarded(self, self._rename))
        self._tabs, self._pages = named(QTabBar(drawBase=False), "Steps"), Pages()
        for number, step in enumerate(self.steps, 1):
            self._tabs.addTab(f"{number}  {step.title}")
            self._pages.addWidget(step)
        self._tabs.currentChanged.connect(guarded(self, lambda: self.go(self._tabs.currentIndex())))
        self._back = button("Back", lambda: self.go(self._pages.currentIndex() - 1))
        self._next = button("Next", lambda: self.go(self._pages.currentIndex() + 1), "primary")
        top = row(button("Experiments", leave, "quiet", "arrow-left"), (self._name, 1), more)
        bottom = row(self._back, STRETCH, self.last.try_button, self.last.launch_button, self._next)
        self.setLayout(column(top, self._tabs, self.banner, (scrolling_if_cramped(self._pages), 1), bottom, spacing=10))

    def open(self, id: int) -> None:
        """The same design opens at the step where it was left."""
        step = self._pages.currentIndex() if id == self.draft.id else 0
        self.draft.open(id)
        self._name.setText(self.draft.name)
        self.go(step)
        if hint := self.draft.design.hint:
            self.banner.note(hint, ("OK", lambda: self.draft.change(hint="")))

    def flush(self) -> None:
        self.steps[self._pages.currentIndex()].flush()
        self.draft.flush()

    def go(self, index: int) -> None:
        try:
            self.flush()
            self._pages.setCurrentIndex(index)
        finally:
            with QSignalBlocker(self._tabs):
                self._tabs.setCurrentIndex(self._pages.currentIndex())
        self.banner.hide()
        last = self.steps[index] is self.last
        self._back.setEnabled(index > 0)
        self._next.setHidden(last)
        self.last.try_button.setVisible(last)
        self.last.launch_button.setVisible(last)
        self.steps[index].enter()
        if not (self._tabs.hasFocus() or (self._next.hasFocus() and not last)):
            self.steps[index].setFocus()

    def _rename(self) -> None:
        if self._name.text() != self.draft.name:
            self.draft.shelf.rename(self.draft.id, self._name.text())
            self._name.setText(self.draft.name)
