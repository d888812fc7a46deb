"""The inputs of which a measure's form is made. Each sets one key."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from ui.problems import guarded
from ui.widgets.basics import STRETCH, Choice, column, holding, label, menu_button, named, row
from ui.widgets.inputs import Changed, Checklist, Number, Picker, checkbox
from ui.widgets.measures.scale_input import ScaleInput
from ui.widgets.measures.surroundings import Surroundings
from workbench.datasets import RECORDED_TOOL_CALLS
from workbench.grading import forms_of, with_forms, without_forms


class KeyInput(NamedTuple):
    """A widget, and the way to read its key's value from it."""

    widget: QWidget
    value: Callable[[], Any]


@dataclass(frozen=True)
class Key:
    """One setting of a measure, which can make the input that edits it."""

    name: str
    title: str
    folded: bool = field(default=False, kw_only=True)  # it is shown once it is asked for, or has a value

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        """An input that shows `value`."""
        raise NotImplementedError


class NumberKey(Key):
    """A setting that is a number."""

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        number = Number(0, 10**7, changed, blank="No limit")
        number.put(value)
        number.setMaximumWidth(180)
        return KeyInput(number, lambda: number.number)


class TextKey(Key):
    """A setting that is one line of text."""

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        line = QLineEdit(value)
        line.textEdited.connect(guarded(line, changed))
        return KeyInput(line, lambda: line.text().strip())


class ToolKey(Key):
    """A setting that names a tool, or the column that does so for each item."""

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        choices = {"": "No tool"} | {name: name for name in surroundings.equipment.tools}
        for name in surroundings.columns:
            choices[f"{{{{ {name} }}}}"] = f"The one in the column “{name}”"
        if RECORDED_TOOL_CALLS in surroundings.columns:
            choices[f"{{{{ {RECORDED_TOOL_CALLS} }}}}"] = "Whatever the chat log called"
        choices.setdefault(value, value)
        picker = Picker(self.title, changed, choices.items())
        picker.put(value)
        return KeyInput(picker, lambda: picker.value)


@dataclass(frozen=True)
class ColumnKey(Key):
    """A setting that names one column of the data."""

    blank: str = "Choose a column"

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        names = dict.fromkeys(filter(None, [*surroundings.columns, value]))
        picker = Picker(self.title, changed, [("", self.blank), *((name, name) for name in names)])
        picker.put(value)
        return KeyInput(picker, lambda: picker.value)


@dataclass(frozen=True)
class LinesKey(Key):
    """A setting that is a list, with one entry on each line."""

    placeholder: str
    with_columns: bool = False

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        box = named(
            QPlainTextEdit("\n".join(value), tabChangesFocus=True, placeholderText=self.placeholder), self.title
        )
        box.setFixedHeight(96)
        box.textChanged.connect(guarded(box, changed))

        def insert(name: str) -> None:
            box.insertPlainText(f"{{{{ {name} }}}}")
            box.setFocus()

        def choices() -> list[Choice]:
            return [(name, partial(insert, name)) for name in surroundings.columns[:100]]

        def lines() -> list[str]:
            return box.toPlainText().splitlines()

        if not self.with_columns or not surroundings.columns:
            return KeyInput(box, lines)
        inserting = row(menu_button("Insert a column", choices, "quiet"), STRETCH)
        return KeyInput(holding(column(box, inserting, spacing=2)), lines)


class WordsWithFormsKey(LinesKey):
    """Each word's other forms are offered under it, ticked."""

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        offered: list[str] = []

        def offer(ticked: Collection[str]) -> None:
            offered[:] = dict.fromkeys(form for word in typed.value() for form in forms_of(word.strip()))
            forms.offer(((form, form) for form in offered), [form for form in offered if form in ticked])
            others.setVisible(bool(offered))

        def retyped() -> None:
            unticked = set(offered) - set(forms.ticked)
            offer(set(with_forms([word.strip() for word in typed.value()])) - unticked)
            changed()

        typed = super().make(without_forms(value), surroundings, retyped)
        forms = Checklist("Other forms", changed)
        forms.setFixedHeight(100)
        others = holding(column(label("Also catch these forms", "small"), forms, spacing=2))
        whole = holding(column(typed.widget, others, spacing=2))
        offer(value)
        return KeyInput(whole, lambda: [*typed.value(), *forms.ticked])


@dataclass(frozen=True)
class ChoiceKey(Key):
    """One of the usual values, or any that is typed."""

    usual: Mapping[str, str]  # each one's title

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        box = named(QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert), self.title)
        box.addItems(list(self.usual.values()))
        box.setCurrentText(self.usual.get(value, value))
        box.currentTextChanged.connect(guarded(box, changed))
        values = {title: name for name, title in self.usual.items()}
        return KeyInput(box, lambda: values.get(box.currentText(), box.currentText().strip()))


@dataclass(frozen=True)
class TickKey(Key):
    """A setting that is on or off."""

    words: str

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        box = checkbox(self.words, changed)
        with QSignalBlocker(box):
            box.setChecked(value)
        return KeyInput(box, box.isChecked)


@dataclass(frozen=True)
class ParagraphKey(Key):
    """A setting that is a longer text."""

    placeholder: str

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        text = value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False, default=str)
        box = QPlainTextEdit(text, tabChangesFocus=True, placeholderText=self.placeholder)
        box.setFixedHeight(72)
        box.textChanged.connect(guarded(box, changed))
        return KeyInput(box, box.toPlainText)


class ColumnsKey(Key):
    """A setting that names several columns of the data."""

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        ticks = Checklist(self.title, changed)
        ticks.offer(((name, name) for name in dict.fromkeys([*surroundings.columns, *value])), value)
        ticks.setFixedHeight(100)
        return KeyInput(ticks, lambda: ticks.ticked)


class ScaleKey(Key):
    """A setting that gives the ends of a scale."""

    def make(self, value: Any, surroundings: Surroundings, changed: Changed) -> KeyInput:
        scale = ScaleInput(changed)
        scale.put(value)
        return KeyInput(scale, lambda: scale.ends)
