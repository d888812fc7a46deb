"""Says, for variants that exist already, which level of each factor they have."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from ui.widgets.basics import STRETCH, label, named
from ui.widgets.dialogs import Dialog
from workbench.analysis import QUESTIONS
from workbench.experiments.design import Design, Variant, check_question
from workbench.system import UserError, shorten

_FACTORS = 3
_ABOUT = (
    "Name two or three factors, such as tone and length, and type each variant's level of each. To have the variants "
    "made for you, choose Add, Crossed factors instead."
)


class FactorLevelsDialog(Dialog):
    """Lets the user give each variant its level of every factor."""

    def __init__(self, parent: QWidget, design: Design, use: Callable[[Design], object]) -> None:
        super().__init__(parent, "The variants' levels", "Use them", self._accept)
        self._design = design
        self._use = use
        known = list(dict.fromkeys(name for variant in design.variants for name in variant.factors))
        known += [""] * (_FACTORS - len(known))
        self._names = [
            named(QLineEdit(name, placeholderText=f"Factor {number}", maxLength=40), f"Factor {number}")
            for number, name in enumerate(known, 1)
        ]
        self._levels = [_level_fields(variant, known) for variant in design.variants]
        grid = QGridLayout()
        titles = [
            label("Factor", "strong"),
            *(label(shorten(variant.name, 30), wrap=False) for variant in design.variants),
        ]
        for line, (title, fields) in enumerate(zip(titles, [self._names, *self._levels], strict=True)):
            grid.addWidget(title, line, 0)
            for place, field in enumerate(fields, 1):
                grid.addWidget(field, line, place)
        self.arrange(label(_ABOUT, "soft"), grid, STRETCH, size=(720, 480))

    def _accept(self) -> None:
        names = [field.text().strip() for field in self._names]
        given = [name for name in names if name]
        if not given or len(set(given)) < len(given):
            raise UserError("Give each factor a name of its own, in the first row.")
        variants = []
        for variant, fields in zip(self._design.variants, self._levels, strict=True):
            factors = {name: field.text().strip() for name, field in zip(names, fields, strict=True) if name}
            variants.append(variant.model_copy(update={"factors": factors}))
        check_question(QUESTIONS["factors"], variants)
        self.closing(self._use)(self._design.but(variants=variants, recipes=None))


def _level_fields(variant: Variant, factors: list[str]) -> list[QLineEdit]:
    return [
        named(QLineEdit(variant.factors.get(name, ""), maxLength=60), f"{variant.name}, factor {number}")
        for number, name in enumerate(factors, 1)
    ]
