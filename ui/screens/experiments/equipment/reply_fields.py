"""Defines the fields that every reply must have."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import STRETCH, button, column, label, row, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.schema_form import SchemaForm
from ui.widgets.inputs import checkbox
from workbench.chat import Schema, fields_of, reply_schema_in
from workbench.experiments.design import Design, schema_checks, with_reply_schema
from workbench.system import UserError

_ABOUT = "For replies that a program will read. The model is told to answer in JSON with just these fields."
_NO_FIELDS: Schema = {"type": "object", "properties": {}, "additionalProperties": False}


class ReplyFieldsDialog(Dialog):
    """Edits the schema that is sent with every call, and offers its check."""

    def __init__(
        self, parent: QWidget, design: Design, use: Callable[[Design], object], remove: Callable[[], object]
    ) -> None:
        super().__init__(parent, "The reply's fields", "Use them", self._accept)
        self._design = design
        self._use = use
        self._fields = SchemaForm(design.reply_schema or _NO_FIELDS, reply_schema_in)
        self._is_checked = checkbox("Check that every reply has them, at no cost")
        self._is_checked.setChecked(design.reply_schema is None or bool(schema_checks(design)))
        ending = row(self._is_checked, STRETCH)
        if design.reply_schema is not None:
            removing = self.closing(lambda _: remove())
            ending.addWidget(button("Remove the fields", lambda: removing(None), "quiet", "trash-can-outline"))
        self.arrange(label(_ABOUT, "soft"), (scrolling(column(self._fields, STRETCH)), 1), ending, size=(820, 440))

    def _accept(self) -> None:
        schema = self._fields.schema
        if fields_of(schema) == []:
            raise UserError("Name at least one field, or paste a schema.")
        self.closing(self._use)(with_reply_schema(self._design, schema, is_checked=self._is_checked.isChecked()))
