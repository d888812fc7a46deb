"""Has a model translate the variants, and lets the user review what it wrote."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.widgets.basics import column, form, label, row, say
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import Checklist, checkbox
from ui.widgets.tables import ColouredText, TextTable
from ui.widgets.texts.marked_text import MarkedText
from workbench.assistants import Material, Translation, price_of_translating, translate
from workbench.experiments.costs import Estimate, proposed_budget
from workbench.experiments.design import Design, offered_languages
from workbench.system import Progress, UserError, count

_ABOUT = "A model translates each variant, and then translates it back, so that you can check it before it is used."
_ITEMS = "The items of your sample get new columns in a copy of the data. Their right answers stay as they are."
_COLUMNS = ["Language", "Original", "Translated back", "Translation"]
_COLUMN_WIDTHS = (100, 320, 320)
_REVIEW = "These translations are model-written, by {}. Where the way back says something else, edit the translation."


class LanguagesDialog(Dialog):
    """Takes the languages and the translator, and shows the price and the budget."""

    def __init__(
        self, parent: QWidget, desk: Desk, design: Design, use: Callable[[Design], object], ticked: Sequence[str] = ()
    ) -> None:
        super().__init__(parent, "Other languages", "Translate", self._translate)
        self._owner = parent
        self._desk = desk
        self._design = design
        self._use = use
        self._material: Material | None = None
        self._languages = Checklist("Languages", self._foresee)
        offered = sorted(offered_languages(), key=lambda name: name not in ticked)
        self._languages.offer([(name, name) for name in offered], ticked)
        self._model = ModelPicker("Translated by", desk.workspace, self._foresee)
        self._model.load(None, or_first=True)
        self._with_items = checkbox("Translate the items too", self._foresee, _ITEMS)
        self._price = label(look="strong")
        fields = form(("Translated by", self._model))
        self._budget = BudgetForm()
        parts = label(_ABOUT, "soft"), (self._languages, 1), fields, self._with_items, self._price, self._budget
        self.arrange(*parts, size=(560, 620))
        self._foresee()

    def _foresee(self) -> None:
        self.ok.setEnabled(False)
        chosen = self._model.value
        if not chosen:
            say(self._price, "There is no model yet. Add one under Models.", "warning")
            return
        languages = self._languages.ticked
        with_items = self._with_items.isChecked()

        def work(progress: Progress) -> tuple[Material, Estimate]:
            material = Material(self._desk.workspace, self._design, languages, progress, with_items=with_items)
            return material, price_of_translating(material, chosen.model)

        def show(found: tuple[Material, Estimate]) -> None:
            self._material, price = found
            say(self._price, f"That takes {price.in_words}. A spoilt translation is asked for once more.", "strong")
            self._budget.propose(proposed_budget(price, [chosen.model]))
            self.ok.setEnabled(True)

        def refuse(error: UserError) -> None:
            say(self._price, str(error), "warning" if languages else "soft")

        self._desk.jobs.start(self, work, show, on_error=refuse, replaces="price")

    def _translate(self) -> None:
        desk = self._desk
        material = self._material
        model = self._model.value.model
        assert material

        def review(translations: list[Translation]) -> None:
            ReviewDialog(self._owner, desk, material, translations, translator=model.public_name, use=self._use).open()

        if desk.consents(self, [model]):
            work = partial(translate, desk.workspace, desk.services, material, model, budget=self._budget.budget)
            desk.jobs.start(self, work, self.closing(review), bar=self.bar, replaces="ask")


class ReviewDialog(Dialog):
    """Lists each text beside its way back, with what is spoilt first, and lets the user edit the translations."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        material: Material,
        translations: Sequence[Translation],
        *,
        translator: str,
        use: Callable[[Design], object],
    ) -> None:
        super().__init__(parent, "Review the translations", "Use them", self._accept)
        self._desk = desk
        self._material = material
        self._translator = translator
        self._use = use
        self._translations = sorted(translations, key=lambda translation: not translation.problem)
        self._lines: list[tuple[int, int]] = []  # for each row, a translation's place and that of one of its texts
        for place, translation in enumerate(self._translations):
            self._lines += [(place, part) for part in range(len(translation.passage.texts))]
        self._table = TextTable("Translations", whole_rows=True)
        self._table.rows.load(_COLUMNS, len(self._lines), self._page)
        for place, width in enumerate(_COLUMN_WIDTHS):
            self._table.setColumnWidth(place, width)
        self._boxes = [MarkedText(name, editable=name == _COLUMNS[-1]) for name in _COLUMNS[1:]]
        self._summary = label(look="soft")
        boxes = [
            (column(label(name, "strong"), (box, 1), spacing=4), 1)
            for name, box in zip(_COLUMNS[1:], self._boxes, strict=True)
        ]
        parts = label(_REVIEW.format(translator), "soft"), (self._table, 5), (row(*boxes, spacing=10), 2), self._summary
        self.arrange(*parts, size=(1120, 660))
        self._table.selectionModel().currentRowChanged.connect(guarded(self, self._show_line))
        self._boxes[-1].textChanged.connect(guarded(self, self._edit))
        self._table.selectRow(0)
        self._sum_up()

    def _texts(self, line: int) -> list[str]:
        """The original, its way back, and its translation."""
        place, part = self._lines[line]
        translation = self._translations[place]
        size = len(translation.passage.texts)
        back = translation.back[part] if len(translation.back) == size else ""
        if translation.problem:
            back = ColouredText(translation.problem, "bad")
        return [
            translation.passage.texts[part],
            back,
            translation.texts[part] if len(translation.texts) == size else "",
        ]

    def _page(self, start: int, most: int) -> list[list[str]]:
        lines = range(start, min(start + most, len(self._lines)))
        return [[self._translations[self._lines[line][0]].language, *self._texts(line)] for line in lines]

    def _show_line(self) -> None:
        for box, text in zip(self._boxes, self._texts(self._table.currentIndex().row()), strict=True):
            box.setPlainText(text)

    def _edit(self) -> None:
        line = self._table.currentIndex().row()
        text = self._boxes[-1].text
        if text == self._texts(line)[-1]:
            return
        place, part = self._lines[line]
        self._translations[place] = self._translations[place].edited(part, text)
        self._table.rows.reread()
        self._boxes[1].setPlainText(self._texts(line)[1])
        self._sum_up()

    def _sum_up(self) -> None:
        spoilt = [translation.passage for translation in self._translations if translation.problem]
        lines = sum(passage.row is None for passage in spoilt)
        items = len({passage.row for passage in spoilt} - {None})
        said = []
        if lines:
            said.append(f"Mend {count(lines, 'line')} of the wordings first.")
        if items:
            said.append(f"{count(items, 'item')} will be left out in every language, unless mended.")
        say(
            self._summary,
            " ".join(said) or "Every field, number and option came through.",
            "warning" if said else "soft",
        )

    def _accept(self) -> None:
        work = partial(self._material.translated, list(self._translations), self._translator)
        self._desk.jobs.start(self, work, self.closing(self._use), bar=self.bar, replaces="use")
