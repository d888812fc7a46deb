"""Edits a JSON schema as a list of fields, or as its text where a list cannot hold it."""

import json
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from ui.theme import fixed_font
from ui.widgets.basics import STRETCH, button, column, holding, named, row
from ui.widgets.inputs import Picker, checkbox
from workbench.chat import FieldKind, Schema, SchemaField, fields_of, pasted_json, schema_of
from workbench.system import UserError

_AS_JSON = "Paste a schema…"
_AS_LIST = "Show as a list of fields"


def json_box(name: str, placeholder: str) -> QPlainTextEdit:
    box = named(QPlainTextEdit(tabChangesFocus=True, placeholderText=placeholder), name)
    box.setFont(fixed_font())
    box.setMinimumHeight(130)
    return box


class _FieldLine(QWidget):
    def __init__(self, field: SchemaField, remove: Callable[["_FieldLine"], object]) -> None:
        super().__init__()
        self.name = named(QLineEdit(field.name, placeholderText="Name"), "Field's name")
        self._kind = Picker("Field holds", self._show_choices, [(kind, kind.value) for kind in FieldKind])
        self._kind.put(field.kind)
        self._kind.setMinimumWidth(150)
        self._choices = named(QLineEdit(", ".join(field.choices), placeholderText="Choices, with commas"), "Choices")
        self._description = named(QLineEdit(field.description, placeholderText="What it is"), "Field's description")
        self._description.setCursorPosition(0)
        self._required = checkbox("Needed", about="The model must always give it")
        self._required.setChecked(field.required)
        removing = button("", partial(remove, self), "quiet", "close", "Remove this field")
        texts = row((self._choices, 1), (self._description, 1), spacing=6)
        self.setLayout(row((self.name, 1), self._kind, (texts, 3), self._required, removing, spacing=6))
        self._show_choices()

    @property
    def field(self) -> SchemaField:
        choices = filter(None, map(str.strip, self._choices.text().split(",")))
        return SchemaField(
            name=self.name.text().strip(),
            kind=self._kind.value,
            description=self._description.text().strip(),
            choices=tuple(dict.fromkeys(choices)),
            required=self._required.isChecked(),
        )

    def _show_choices(self) -> None:
        self._choices.setVisible(self._kind.value is FieldKind.CHOICE)


class SchemaForm(QWidget):
    """`read` makes a schema of pasted JSON, or says what is wrong with it."""

    def __init__(self, schema: Schema, read: Callable[[object], Schema]) -> None:
        super().__init__()
        self._read = read
        self._like = schema
        self._lines: list[_FieldLine] = []
        self._list = column(spacing=4)
        self._text = json_box("Schema", "Paste a JSON schema here.")
        self._add = button("Add a field", self._add_blank, "quiet", "plus")
        self._switch = button(_AS_JSON, self._switch_over, "quiet")
        self._fields = holding(self._list)
        self.setLayout(column(self._fields, self._text, row(self._add, STRETCH, self._switch), spacing=4))
        fields = fields_of(schema)
        if fields is None:
            self._show_text(schema)
        else:
            self._show_fields(fields)

    @property
    def schema(self) -> Schema:
        if self._text.isHidden():
            fields = [line.field for line in self._lines if line.field != SchemaField()]
            return schema_of(fields, self._like)
        text = self._text.toPlainText()
        return self._read(pasted_json(text)) if text.strip() else schema_of([], self._like)

    def _switch_over(self) -> None:
        schema = self.schema
        if self._text.isHidden():
            self._show_text(schema)
            self._text.setFocus()
            return
        fields = fields_of(schema)
        if fields is None:
            raise UserError("This schema says more than a list of fields can show, so it stays as it is written.")
        self._like = schema
        self._show_fields(fields)

    def _show_text(self, schema: Schema) -> None:
        is_empty = fields_of(schema) == []
        self._text.setPlainText("" if is_empty else json.dumps(schema, indent=2, ensure_ascii=False))
        self._text.selectAll()
        self._show_side(as_text=True)

    def _show_fields(self, fields: list[SchemaField]) -> None:
        for line in list(self._lines):
            self._remove(line)
        for field in fields or [SchemaField()]:
            self._add_line(field)
        self._show_side(as_text=False)

    def _show_side(self, *, as_text: bool) -> None:
        self._text.setVisible(as_text)
        self._fields.setHidden(as_text)
        self._add.setHidden(as_text)
        title = _AS_LIST if as_text else _AS_JSON
        named(self._switch, title).setText(title)

    def _add_blank(self) -> None:
        self._add_line(SchemaField())
        self._lines[-1].name.setFocus()

    def _add_line(self, field: SchemaField) -> None:
        self._lines.append(_FieldLine(field, self._remove))
        self._list.addWidget(self._lines[-1])

    def _remove(self, line: _FieldLine) -> None:
        self._lines.remove(line)
        line.hide()
        line.deleteLater()
