"""Edits one measure that the user added: its name, its form, and whether replies must pass it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.problems import guarded
from ui.widgets.basics import STRETCH, Choice, Submenu, button, column, form, holding, label, refill, row, say
from ui.widgets.inputs import Changed, Picker, checkbox
from ui.widgets.measures.forms import FORMS, GROUPS, USUAL
from ui.widgets.measures.key_inputs import KeyInput
from ui.widgets.measures.surroundings import Surroundings
from workbench.experiments.design import likely_tool_check
from workbench.grading import Check, Measure, MeasureError, kinds
from workbench.system import unused_name

_MUST_PASS = "A wording that breaks this rule clearly more often is never recommended, however well it does otherwise."
_SIDES = {"higher": "Higher is better", "lower": "Lower is better", "neither": "Neither: only say what differs"}


def kinds_as_menu(choose: Callable[[type[Measure]], object]) -> list[Choice | Submenu | None]:
    def choices(names: list[str]) -> list[Choice]:
        return [(kinds()[name].title, partial(choose, kinds()[name])) for name in names]

    listed = set(USUAL).union(*GROUPS.values())
    groups = GROUPS | {"Other": [name for name in FORMS if name not in listed]}
    return [*choices(USUAL), None, *(Submenu(title, choices(names)) for title, names in groups.items() if names)]


def offered_kinds() -> list[type[Measure]]:
    """In the order of the menu."""
    grouped = [name for names in GROUPS.values() for name in names]
    return [kinds()[name] for name in dict.fromkeys([*USUAL, *grouped, *FORMS])]


def new_measure(kind: type[Measure], surroundings: Surroundings) -> Measure:
    tool_check = likely_tool_check(surroundings.columns, surroundings.equipment.tools)
    blank = tool_check if isinstance(tool_check, kind) else kind.model_validate({})
    return blank.model_copy(update={"name": unused_name(blank.suggested_name, surroundings.other_names)})


def _sides(measure: Measure, surroundings: Surroundings) -> list[tuple[str | None, str]]:
    """The one that it has while none is chosen comes first."""
    usual = "neither" if surroundings.is_an_audit and not measure.must_pass else measure.usual_direction.name.lower()
    others = [(side, words) for side, words in _SIDES.items() if side != usual or side == measure.better]
    return [(None, _SIDES[usual]), *others]


class MeasureEditor(QWidget):
    """Until the user types a name, the name follows what the measure asks."""

    def __init__(self, changed: Changed = lambda: None) -> None:
        super().__init__()
        self._changed = changed
        self._inputs: dict[str, KeyInput] = {}
        self._form = column()
        self._hint = label(look="soft")
        self._problem = label(look="warning")
        self._must_pass = checkbox("A rule: every reply must pass this", self._read, _MUST_PASS)
        self.setLayout(column(self._hint, self._form, self._must_pass, self._problem, spacing=10))

    def load(self, measure: Measure, surroundings: Surroundings) -> None:
        self.measure = measure
        self._surroundings = surroundings
        self._is_named = measure.name != self._suggested(measure)
        self._name = QLineEdit(measure.name, maxLength=80)
        self._name.textEdited.connect(guarded(self, self._rename))
        self._name.editingFinished.connect(self._show_name)
        keys = FORMS[measure.kind].keys
        values = measure.model_dump()
        self._inputs = {key.name: key.make(values[key.name], surroundings, self._read) for key in keys}
        self._better = Picker("Better side", self._read, _sides(measure, surroundings))
        self._better.put(measure.better)
        own = [(key.title, self._inputs[key.name].widget) for key in keys]
        fields = form(*own, ("Name", self._name), ("Better side", self._better))
        is_evident = measure.kind == "category" or measure.must_pass or measure.against_baseline
        fields.setRowVisible(self._better, bool(measure.better) or not is_evident)
        folded = [self._inputs[key.name].widget for key in keys if key.folded and not values[key.name]]

        def unfold() -> None:
            more.hide()
            for widget in folded:
                fields.setRowVisible(widget, True)

        more = button("Show the judge more…", unfold, "quiet")
        refill(self._form, [holding(column(fields, row(more, STRETCH), spacing=2))])
        more.setVisible(bool(folded))
        for widget in folded:
            fields.setRowVisible(widget, False)
        self._hint.setText(FORMS[measure.kind].hint)
        self._must_pass.setChecked(measure.must_pass)
        self._must_pass.setVisible(isinstance(measure, Check) or measure.must_pass)
        self._show_problem()

    def _rename(self) -> None:
        self._is_named = bool(self._name.text().strip())
        self._take_inputs()

    def _read(self) -> None:
        self._take_inputs()
        self._show_name()

    def _show_name(self) -> None:
        self._name.setText(self.measure.name)

    def _take_inputs(self) -> None:
        given = {name: field.value() for name, field in self._inputs.items()}
        given |= {"name": self._name.text(), "must_pass": self._must_pass.isChecked(), "better": self._better.value}
        measure = self.measure.model_validate(self.measure.model_dump() | given)
        name = unused_name(measure.name, self._surroundings.other_names) if self._is_named else self._suggested(measure)
        self.measure = measure.model_copy(update={"name": name})
        self._show_problem()
        self._changed()

    def _suggested(self, measure: Measure) -> str:
        return unused_name(measure.suggested_name, self._surroundings.other_names)

    def _show_problem(self) -> None:
        try:
            self.measure.check(self._surroundings.fields)
            self.measure.check_equipment(self._surroundings.equipment)
        except MeasureError as error:
            say(self._problem, str(error))
        else:
            say(self._problem, "")
