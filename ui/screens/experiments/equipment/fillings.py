"""Asks what stands for each placeholder: a column, one value, or the documents."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.problems import guarded
from ui.screens.experiments.draft import Draft
from ui.widgets.basics import STRETCH, column, form, holding, label, named, row, scrolling, set_look
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Picker
from workbench.experiments.design import Blank, FilledWith, Filling, blanks_of, with_filling
from workbench.system import UserError, shorten

_ABOUT = "What you choose here holds for every prompt, however it spells the placeholder."
TYPE_THE_VALUE = "Type the value"
_MOST_SHOWN = 20
_A_VALUE = Filling(FilledWith.VALUE)


class _FillingInput:
    """A list of what can stand for one placeholder, and a field for a value."""

    def __init__(self, draft: Draft, blank: Blank, changed: Callable[[], object] = lambda: None) -> None:
        self.blank = blank
        self._changed = changed
        dataset = draft.dataset
        choices = [(_A_VALUE, "One value for every input")]
        if draft.design.documents:
            choices.append((Filling(FilledWith.DOCUMENTS), "The attached documents"))
        choices += [(Filling(FilledWith.COLUMN, name), name) for name in (dataset.columns if dataset else [])]
        choices.append((Filling(FilledWith.ITSELF), "Nothing: it is just text"))
        self.picker = Picker(f"Fill {blank.text} from", self._choose, choices)
        self.picker.put(blank.filling)
        typed = blank.filling.text if blank.filling.kind is FilledWith.VALUE else ""
        self.value = named(QLineEdit(typed, placeholderText=TYPE_THE_VALUE), f"Value of {blank.text}")
        self.value.setEnabled(self.picker.value == _A_VALUE)
        self.value.textEdited.connect(guarded(self.value, changed))

    @property
    def filling(self) -> Filling:
        chosen: Filling = self.picker.value
        if chosen != _A_VALUE:
            return chosen
        typed = self.value.text().strip()
        return Filling(FilledWith.VALUE, typed) if typed else Filling(FilledWith.NOTHING_YET)

    def _choose(self) -> None:
        self.value.setEnabled(self.picker.value == _A_VALUE)
        self._changed()


def filling_fields(draft: Draft, chosen: Callable[[], object]) -> list[QWidget]:
    """One for each placeholder, which saves as it is edited. `chosen` follows each choice other than a value."""
    return [_saving_field(draft, blank, chosen) for blank in blanks_of(draft.sheet, draft.dataset)[:_MOST_SHOWN]]


def _saving_field(draft: Draft, blank: Blank, chosen: Callable[[], object]) -> QWidget:
    def save() -> None:
        filling = field.filling
        draft.put(with_filling(draft.sheet, draft.dataset, blank, filling))
        set_look(heading, "warning" if filling.kind is FilledWith.NOTHING_YET else "strong")
        field.value.setVisible(field.value.isEnabled())
        if field.value.isEnabled():
            field.value.setFocus()
        else:
            chosen()

    field = _FillingInput(draft, blank, save)
    heading = label(f"Fill {shorten(blank.text, 40)} from", "warning" if blank.is_open else "strong")
    whole = holding(column(heading, field.picker, field.value, spacing=4))
    whole.setContentsMargins(0, 8, 0, 0)
    if not field.value.isEnabled():
        field.value.hide()
    return whole


class PlaceholdersDialog(Dialog):
    """Takes what stands for each placeholder. Those that nothing fills yet come first."""

    def __init__(self, parent: QWidget, draft: Draft, then: Callable[[], object]) -> None:
        super().__init__(parent, "Fill in the placeholders", "Use these", partial(self._use, then))
        self._draft = draft
        blanks = sorted(blanks_of(draft.sheet, draft.dataset), key=lambda blank: not blank.is_open)
        self._inputs = [_FillingInput(draft, blank) for blank in blanks[:_MOST_SHOWN]]
        lines = []
        for field in self._inputs:
            lines.append((shorten(field.blank.text, 30), holding(row((field.picker, 1), (field.value, 1)))))
        height = min(500, 190 + 42 * len(lines))
        self.arrange(label(_ABOUT, "soft"), (scrolling(column(form(*lines), STRETCH)), 1), size=(640, height))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._inputs and not event.spontaneous():
            self._inputs[0].value.setFocus()

    def _use(self, then: Callable[[], object]) -> None:
        sheet = self._draft.sheet
        for field in self._inputs:
            if field.filling.kind is FilledWith.NOTHING_YET:
                raise UserError(f"Type a value for {field.blank.text}, or choose something else to fill it.")
            if field.filling != field.blank.filling:
                sheet = with_filling(sheet, self._draft.dataset, field.blank, field.filling)
        self._draft.put(sheet)
        self.accept()
        then()
