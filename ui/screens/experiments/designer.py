"""The one flow for comparing, experimenting, studying, improving and trimming, with a way back at every point."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabBar, QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.launch.run import RunStep
from ui.screens.experiments.launch.search import SearchStep
from ui.screens.experiments.launch.trim import TrimStep
from ui.screens.experiments.steps.data import DataStep
from ui.screens.experiments.steps.inputs import InputsStep
from ui.screens.experiments.steps.measures import MeasuresStep
from ui.screens.experiments.steps.models import ModelsStep
from ui.screens.experiments.steps.prompts import PromptsStep
from ui.screens.experiments.steps.variants import VariantsStep
from ui.widgets.basics import button, column, label, named, row
from ui.widgets.inputs import name_field
from ui.widgets.notices import Banner
from ui.widgets.small_screens import Pages, scrolling_if_cramped
from workbench.experiments.design import Worksheet


def steps_for(sheet: Worksheet) -> list[type[DesignStep]]:
    """Only those that the job needs. Where there is no step for the models, the last one asks for them."""
    if sheet.only_needs_models:
        return [ModelsStep, RunStep]
    steps: list[type[DesignStep]] = [PromptsStep, InputsStep] if sheet.pasted else [DataStep, VariantsStep]
    if sheet.design.improve:
        return [*steps, MeasuresStep, SearchStep]
    if sheet.design.trim:
        return [*steps, MeasuresStep, TrimStep]
    if not sheet.pasted:
        steps.append(ModelsStep)
    return [*steps, MeasuresStep, RunStep]


class Designer(QWidget):
    """Shows the steps of the open design. Each is built when a design first needs it."""

    def __init__(self, desk: Desk, leave: Callable[[], object], more: QWidget) -> None:
        super().__init__()
        self._desk = desk
        self.draft = Draft(desk)
        self.banner = Banner()
        self.steps: list[DesignStep] = []
        self._built: dict[type[DesignStep], DesignStep] = {}
        self._name = name_field(self, "Experiment's name", self._rename)
        self._tabs = named(QTabBar(drawBase=False), "Steps")
        self._tabs.currentChanged.connect(guarded(self, lambda: self.go(self._tabs.currentIndex())))
        self._pages = Pages()
        self._place = 0
        self._left_at: dict[int, int] = {}  # by design
        self._back = button("Back", lambda: self.go(self._place - 1))
        self._next = button("Next", lambda: self.go(self._place + 1), "primary")
        self._words = label(look="small")
        self._buttons = row(spacing=14)
        top = row(button("Experiments", leave, "quiet", "arrow-left"), (self._name, 1), more)
        bottom = row(self._back, (self._words, 1), self._buttons, self._next, spacing=14)
        self.setLayout(column(top, self._tabs, self.banner, (scrolling_if_cramped(self._pages), 1), bottom, spacing=10))

    def open(self, id: int, *, at_step: int | None = None) -> None:
        """A design opens at the step where it was left."""
        self.draft.open(id)
        self._name.setText(self.draft.name)
        self.steps = [self._step(kind) for kind in steps_for(self.draft.sheet)]
        with QSignalBlocker(self._tabs):
            while self._tabs.count():
                self._tabs.removeTab(0)
            for number, step in enumerate(self.steps, 1):
                step.adapt()
                self._tabs.addTab(f"{number}  {step.title}")
        self._show(self._first_place(at_step))
        if self.draft.sheet.hint:
            self.banner.note(self.draft.sheet.hint, ("OK", lambda: self.draft.put(self.draft.sheet.but(hint=""))))

    def flush(self) -> None:
        if self.steps:
            self.steps[self._place].flush()
        self.draft.flush()

    def go(self, place: int) -> None:
        try:
            self.flush()
        except Exception:
            with QSignalBlocker(self._tabs):  # the step stays, with the edit that could not be saved
                self._tabs.setCurrentIndex(self._place)
            raise
        self._show(place)

    def _step(self, kind: type[DesignStep]) -> DesignStep:
        if kind not in self._built:
            step = kind(self._desk, self.draft)
            self._built[kind] = step
            self._pages.addWidget(step)
            for own in step.buttons:
                self._buttons.addWidget(own)
        return self._built[kind]

    def _first_place(self, wanted: int | None) -> int:
        for place, step in enumerate(self.steps):
            if step.comes_first:
                return place
        if wanted is not None:
            return wanted % len(self.steps)
        if self.draft.id in self.draft.launched:  # whoever comes back after a run most likely wants to change a wording
            return next((place for place, step in enumerate(self.steps) if step.has_wordings), 0)
        return self._left_at.get(self.draft.id, 0)

    def _show(self, place: int) -> None:
        step = self.steps[place]
        is_last = step is self.steps[-1]
        self._place = place
        self._left_at[self.draft.id] = place
        self.draft.launched.discard(self.draft.id)
        self._pages.setCurrentWidget(step)
        with QSignalBlocker(self._tabs):
            self._tabs.setCurrentIndex(place)
        self.banner.hide()
        self._words.setText(step.words)
        self._back.setEnabled(place > 0)
        self._next.setHidden(is_last)
        for built in self._built.values():
            for own in built.buttons:
                own.setVisible(built is step)
        step.enter()
        if not (self._tabs.hasFocus() or (self._next.hasFocus() and not is_last)):
            step.setFocus()

    def _rename(self) -> None:
        if self._name.text() != self.draft.name:
            self.draft.shelf.rename(self.draft.id, self._name.text())
            self.draft.put(self.draft.sheet.but(is_unnamed=False))
            self._name.setText(self.draft.name)
