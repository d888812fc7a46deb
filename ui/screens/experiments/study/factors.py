"""Crosses two or three factors, and shows the variants that come of it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.problems import guarded
from ui.widgets.basics import STRETCH, card, column, holding, label, named, row, say
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Changed, Checklist, Picker, checkbox
from ui.widgets.tables import TextTable
from workbench.analysis import USUAL_WORDINGS
from workbench.experiments.design import (
    Factor,
    FactorPart,
    ReadyFactor,
    Variant,
    can_make_families,
    crossed,
    ready_factors,
)
from workbench.prompts import Template
from workbench.system import UserError, count, listing

_OWN = "own"
_OWN_LEVELS = 5
_FAMILIES = "Each item gets one of them, so it costs no more calls, and the finding is about the idea."


class FactorForm(QWidget):
    """Edits one factor and its levels."""

    def __init__(self, number: int, start: str | None, changed: Changed) -> None:
        """`start` names the ready-made factor that it begins with."""
        super().__init__()
        self._changed = changed
        ready = {offered.factor.name: offered for offered in ready_factors()}
        kinds = [*((offered, name.capitalize()) for name, offered in ready.items()), (_OWN, "My own")]
        self._kind = Picker(f"Factor {number}", self._choose, kinds if start else [(None, "None"), *kinds])
        self._kind.put(ready.get(start or ""))
        self._levels = Checklist(f"Levels of factor {number}", changed)
        self._name = self._field(f"Name of factor {number}", "Its name, such as urgency")
        self._typed = []
        for level in range(1, _OWN_LEVELS + 1):
            level_name = self._field(f"Factor {number}, level {level}", f"Level {level}")
            words = self._field(f"Factor {number}, words of level {level}", "Words to put in front")
            self._typed.append((level_name, words))
        lines = [row((name, 2), (words, 3), spacing=4) for name, words in self._typed]
        self._own = holding(column(self._name, *lines, spacing=3))
        top = row(label(f"Factor {number}", "strong", wrap=False), (self._kind, 1))
        self.setLayout(column(card(top, (self._levels, 100), self._own, STRETCH, spacing=6, margin=10)))
        self._show()

    @property
    def factor(self) -> Factor | None:
        chosen = self._kind.value
        if isinstance(chosen, ReadyFactor):
            return Factor(chosen.factor.name, self._levels.ticked)
        if chosen != _OWN:
            return None
        parts = [FactorPart(name.text().strip(), [words.text()]) for name, words in self._typed if name.text().strip()]
        return Factor(self._name.text().strip(), parts)

    def _field(self, name: str, hint: str) -> QLineEdit:
        field = named(QLineEdit(placeholderText=hint), name)
        field.textEdited.connect(guarded(self, self._changed))
        return field

    def _choose(self) -> None:
        self._show()
        self._changed()

    def _show(self) -> None:
        chosen = self._kind.value
        self._levels.setVisible(isinstance(chosen, ReadyFactor))
        self._own.setVisible(chosen == _OWN)
        if isinstance(chosen, ReadyFactor):
            parts = chosen.factor.parts
            self._levels.offer(
                [(part, part.name) for part in parts], [part for part in parts if part.name in chosen.usual]
            )


class FactorsDialog(Dialog):
    """Edits the factors of a design, and lists the variants that they make."""

    def __init__(
        self, parent: QWidget, wordings: Sequence[Template], use: Callable[[list[Variant], list[str]], object]
    ) -> None:
        """The variants are built round `wordings`, which are the baseline's. `use` also gets any languages."""
        super().__init__(parent, "Crossed factors", "Use these variants", self._accept)
        self._use = use
        self._languages: list[str] = []
        self._wordings = wordings
        self._made: list[Variant] = []
        self._forms = [
            FactorForm(number, start, self._make) for number, start in enumerate(("tone", "length", None), 1)
        ]
        self._in_families = checkbox(f"{USUAL_WORDINGS} wordings of each variant", self._make, _FAMILIES)
        self._in_families.setChecked(True)
        self._summary = label(look="soft")
        self._table = TextTable("Crossed variants", whole_rows=True)
        forms = row(*((form, 1) for form in self._forms), spacing=10)
        self.arrange((forms, 5), row((self._summary, 1), self._in_families), (self._table, 4), size=(1040, 660))
        self._make()

    def _accept(self) -> None:
        self.accept()
        self._use(self._made, self._languages)

    def _make(self) -> None:
        factors = [form.factor for form in self._forms if form.factor]
        self._languages = [part.name for factor in factors if factor.is_translated for part in factor.parts]
        self._in_families.setVisible(can_make_families(factors))
        try:
            self._made = crossed(self._wordings, factors, self._in_families.isChecked())
        except UserError as error:
            self._made = []
            say(self._summary, str(error), "warning")
        else:
            made = count(len(self._made), "variant")
            said = f"These {made} take the place of the present ones. You can edit each afterwards."
            if self._languages:
                said = f"Next, a model translates {made} into {listing(self._languages)}. You see the price first."
            say(self._summary, said, "soft")
        rows = [[variant.name, str(len(variant.wordings)), variant.template.text] for variant in self._made]
        self._table.show_rows(["Variant", "Wordings", "The first wording"], rows)
        self.ok.setEnabled(bool(self._made))
