"""The controls that choose which trials the list of replies has, and in what order."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basics import STRETCH, column, label, named, row
from ui.widgets.inputs import Picker, checkbox, typing_pause
from ui.widgets.notices import Banner
from workbench.analysis import in_order
from workbench.grading import Check
from workbench.reports.text import STATUS_WORDS
from workbench.runs.results import Results
from workbench.store import TrialFilter
from workbench.system import count, shorten


class _Scored(NamedTuple):
    """A choice of trials by their score on the measure that is shown. The names are those of `TrialFilter`."""

    status: str | None = None
    scores: tuple[float, float] | None = None
    moved: Literal[1, -1] | None = None
    disagreeing: bool = False
    in_doubt: bool = False


class _FailedOther(NamedTuple):
    """A choice of the trials that fail a check other than the measure that is shown."""

    measure: str
    score: int


class ReplyFilters(QWidget):
    """Filters and sorts the list of replies."""

    other_measure_wanted = Signal(str, object)  # its name, and which trials

    def __init__(self, changed: Callable[[TrialFilter], object]) -> None:
        super().__init__()
        self._changed = changed
        self._shown: tuple[int, str] | None = None  # the run and the measure
        self._wanted = TrialFilter()
        self._pickers = {name: Picker(name.capitalize(), self._filter) for name in ("variant", "model", "group")}
        self._scored = Picker("Show", self._choose_score)
        self._search = named(
            QLineEdit(placeholderText="Search messages and replies", clearButtonEnabled=True), "Search"
        )
        pause = typing_pause(self, 300, self._filter)
        self._search.textChanged.connect(lambda: pause.start())
        self._largest = checkbox("Largest differences first", self._filter)
        self._in_system = checkbox("Search the system prompt too", self._filter)
        self._count = label(look="soft", wrap=False)
        self._narrowed = Banner(closable=False)
        top = row((self._scored, 3), *((picker, 2) for picker in self._pickers.values()), (self._search, 3), spacing=6)
        self.setLayout(
            column(top, row(self._largest, self._in_system, STRETCH, self._count, spacing=16), self._narrowed)
        )

    @property
    def is_about_last_try(self) -> bool:
        """Only the changes since the last try are asked for item by item."""
        return self._wanted.positions is not None

    def load(self, results: Results, wanted: TrialFilter | None) -> None:
        """With no filter given, the same run keeps the one that it had, as far as it fits the measure."""
        plan = results.plan
        assert results.run and plan
        if self._shown is None or self._shown[0] != results.run.id:
            self._wanted = TrialFilter()
        elif self._shown[1] != results.shown.name:
            self._wanted = replace(self._wanted, parsed=None, positions=None, **_Scored()._asdict())
        self._shown = results.run.id, results.shown.name
        self._wanted = wanted = wanted or self._wanted
        names = [variant.name for variant in plan.variants]
        choices: dict[str, list[tuple[object, str]]] = {
            "variant": [(None, "All prompts"), *((names.index(name), name) for name in in_order(names, plan.order))],
            "model": [(None, "All models"), *enumerate(model.label for model in plan.models)],
            "group": [(None, "All groups"), *((group, group) for group in results.groups[:200])],
        }
        for name, picker in self._pickers.items():
            picker.offer(choices[name])
            picker.put(getattr(wanted, name))
            picker.setVisible(picker.count() > 2)
        self._scored.offer(_score_choices(results))
        self._scored.put(_Scored(wanted.status, wanted.scores, wanted.moved, wanted.disagreeing, wanted.in_doubt))
        with QSignalBlocker(self._search):
            self._search.setText(wanted.search)
        self._largest.setChecked(wanted.largest_first)
        self._largest.setVisible(bool(results.analysis.comparisons))
        self._in_system.setChecked(wanted.searches_system)
        self._has_system = any(variant.template.system for variant in plan.variants)
        self._filter()

    def show_count(self, trials: int) -> None:
        self._count.setText(count(trials, "reply", "replies"))

    def _choose_score(self) -> None:
        chosen = self._scored.value
        if isinstance(chosen, _FailedOther):
            self.other_measure_wanted.emit(chosen.measure, TrialFilter(scores=(chosen.score, chosen.score)))
        else:
            self._wanted = replace(self._wanted, **chosen._asdict())
            self._filter()

    def _filter(self) -> None:
        """A mark on a chart may have narrowed the trials further than the controls can show."""
        chosen = {name: picker.value for name, picker in self._pickers.items()}
        chosen["search"] = self._search.text().strip()
        chosen["searches_system"] = self._in_system.isChecked()
        chosen["largest_first"] = self._largest.isChecked()
        by_controls = TrialFilter(**chosen, **self._scored.value._asdict())
        self._wanted = replace(self._wanted, **chosen)

        def widen() -> None:
            self._wanted = by_controls
            self._filter()

        narrowed = "These are only the replies behind what you clicked." if self._wanted != by_controls else ""
        groups = "All groups"
        if self._wanted.positions is not None:
            groups = self._wanted.positions_named or "Some inputs"
            if self._wanted.positions_named:
                narrowed = f"These are only the replies where {groups}."
        self._pickers["group"].setItemText(0, groups)
        self._narrowed.note(narrowed, ("Show all", widen))
        self._in_system.setVisible(self._has_system and bool(chosen["search"]))
        self._changed(self._wanted)


def _score_choices(results: Results) -> list[tuple[_Scored | _FailedOther, str]]:
    assert results.shown.rated
    measure = results.shown.rated.measure
    setting = results.analysis.setting
    choices: list[tuple[_Scored | _FailedOther, str]] = [(_Scored(), "All replies")]
    if results.analysis.comparisons:
        baseline = shorten(results.analysis.baseline, 24)
        ways: list[Literal[1, -1]] = [-1, 1] if setting.gain(1) >= 0 else [1, -1]
        choices += [(_Scored(moved=way), f"Got {setting.side(way)} than {baseline}") for way in ways]
        choices.append((_Scored(disagreeing=True), f"{setting.item.capitalize()}s on which they differ"))
    if results.shown.readings:
        choices.append((_Scored(in_doubt=True), "Unsure or unreadable"))
    if isinstance(measure, Check):
        choices += [(_Scored(scores=(value, value)), measure.spell(value).capitalize()) for value in (0, 1)]
    choices += [
        (_Scored(status), words.capitalize()) for status, words in STATUS_WORDS.items() if results.counts[status]
    ]
    for other in results.measures:
        if other is not results.shown and other.evidence.failing_score is not None:
            choices.append((_FailedOther(other.name, other.evidence.failing_score), f"Fails “{other.name}”"))
    return choices
