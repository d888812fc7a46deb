"""Defines a tool in a form, or takes tools as pasted JSON."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from ui.widgets.basics import STRETCH, Part, button, column, form, label, row, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.schema_form import SchemaForm, json_box
from ui.widgets.inputs import checkbox
from workbench.chat import Tool, checked_schema, checked_tool, pasted_tools
from workbench.experiments.design import Design, own_descriptions, with_pasted_tools, with_tool
from workbench.system import UserError, shorten

_ABOUT = "A tool is something that the model may ask your system to do. Tonebench notes the call, and never runs it."
_RESULT = "Optional, as in: Order {{ order }} was sent on Monday"
_ABOUT_RESULT = (
    "With a result, the model goes on and writes its reply. A name in {{ }} is a field of the call, or a column. "
    "Without one, the call is the reply."
)
_ABOUT_PASTING = "One tool or a list of them, as OpenAI or Anthropic takes them. Tonebench never runs one."


class ToolDialog(Dialog):
    """Adds a tool, or edits the `old` one."""

    def __init__(
        self,
        parent: QWidget,
        design: Design,
        use: Callable[[Design], object],
        *,
        old: Tool | None = None,
        remove: Callable[[Tool], object] | None = None,
    ) -> None:
        super().__init__(parent, "Edit the tool" if old else "Add a tool", "Use it", self._accept)
        self._design = design
        self._use = use
        self._old = old
        shown = old or Tool(name="new")
        self._name = QLineEdit(old.name if old else "", placeholderText="look_up_order", maxLength=64)
        self._description = _paragraph(shown.description, "Finds an order by its number")
        self._fields = SchemaForm(shown.parameters, checked_schema)
        self._result = _paragraph(shown.result or "", _RESULT)
        own = own_descriptions(design, shown) if old else {}
        asked = [variant.name for variant in design.variants if not variant.recorded]
        self._own = {name: _paragraph(own.get(name, ""), "As above") for name in asked}
        self._by_variant = checkbox("Describe it differently for some prompts", self._unfold)
        self._by_variant.setChecked(bool(own))
        self._form = form(
            ("Tool's name", self._name),
            ("What it does", self._description),
            ("", self._by_variant),
            *((shorten(name, 16), box) for name, box in self._own.items()),
            ("Its fields", self._fields),
            ("Canned result", self._result),
            ("", label(_ABOUT_RESULT, "small")),
        )
        parts: list[Part] = [label(_ABOUT, "soft"), (scrolling(column(self._form, STRETCH)), 1)]
        if old and remove:
            removing = button("Remove the tool", lambda: self.closing(remove)(old), "quiet", "trash-can-outline")
            parts.append(row(removing, STRETCH))
        self.arrange(*parts, size=(900, 600))
        self._unfold()

    def _unfold(self) -> None:
        for box in self._own.values():
            self._form.setRowVisible(box, self._by_variant.isChecked())

    def _accept(self) -> None:
        if not self._name.text().strip():
            raise UserError("Give the tool a name, as in look_up_order.")
        definition = {
            "name": self._name.text().strip(),
            "description": self._description.toPlainText().strip(),
            "parameters": self._fields.schema,
            "result": self._result.toPlainText().strip() or None,
        }
        descriptions = {}
        if self._by_variant.isChecked():
            descriptions = {name: box.toPlainText().strip() for name, box in self._own.items()}
        self.closing(self._use)(with_tool(self._design, checked_tool(definition), self._old, descriptions))


class PastedToolsDialog(Dialog):
    """Adds the tools whose JSON the user pastes."""

    def __init__(self, parent: QWidget, design: Design, use: Callable[[Design], object]) -> None:
        super().__init__(parent, "Paste tools", "Add them", self._accept)
        self._design = design
        self._use = use
        self._text = json_box("Tools as JSON", '[{"name": "look_up_order", "description": "…", "parameters": {…}}]')
        self.arrange(label(_ABOUT_PASTING, "soft"), (self._text, 1), size=(720, 480))

    def _accept(self) -> None:
        text = self._text.toPlainText()
        tools = pasted_tools(text) if text.strip() else []
        if not tools:
            raise UserError("Paste at least one tool first.")
        self.closing(self._use)(with_pasted_tools(self._design, tools))


def _paragraph(text: str, placeholder: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text, tabChangesFocus=True, placeholderText=placeholder)
    box.setFixedHeight(54)
    return box
