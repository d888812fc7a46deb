"""The checks that a prompt's own rules suggest, for the user to confirm."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, column, holding, label, refill, row, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import checkbox
from workbench.assistants import CheckOffer, SuggestedCheck, price_of_reading, read_rules
from workbench.experiments.design import Design
from workbench.grading import Measure
from workbench.starters import suggested_checks
from workbench.system import Progress, count, shorten

_ABOUT = "Tick the rules that every reply must keep. You can change them afterwards."
_NONE = "No further rule was found by its wording. A model can read the prompts in any language."
_MOST_LISTED = 200


class SuggestedChecksDialog(Dialog):
    """Lists the suggested checks, and adds those that the user ticks."""

    def __init__(self, parent: QWidget, desk: Desk, design: Design, add: Callable[[list[Measure]], object]) -> None:
        super().__init__(parent, "Suggested rules", "Add", lambda: self.closing(add)(self._ticked))
        self._desk = desk
        self._design = design
        self._templates = [variant.template for variant in design.variants]
        self._boxes: list[tuple[QCheckBox, Measure]] = []
        self._about = label(look="soft")
        self._lines = column(spacing=10)
        self._price = label(look="small")
        self._model = ModelPicker("Read by", desk.workspace, self._show_price)
        self._model.load(design.judge or next(iter(design.models), None), or_first=True)
        reading = holding(row(button("Have a model read the rules", self._read), (self._model, 1), (self._price, 1)))
        self.arrange(self._about, (scrolling(column(self._lines, STRETCH)), 1), reading, size=(780, 580))
        reading.setVisible(self._model.value is not None)
        self._show(suggested_checks(desk.workspace, design))
        self._show_price()

    @property
    def _ticked(self) -> list[Measure]:
        return [measure for box, measure in self._boxes if box.isChecked()]

    def _show(self, offer: CheckOffer) -> None:
        self._boxes = []
        lines = [self._line(suggestion) for suggestion in offer.suggestions]
        if offer.passed_over:
            lines.append(label(f"{count(len(offer.passed_over), 'sentence')} passed over as no rule", "strong"))
            listed = [f"“{shorten(sentence, 200)}”" for sentence in offer.passed_over[:_MOST_LISTED]]
            if more := len(offer.passed_over[_MOST_LISTED:]):
                listed.append(f"And {more:,} more.")
            lines.append(label("\n".join(listed), "small"))
        refill(self._lines, lines)
        self._about.setText(_ABOUT if offer.suggestions else _NONE)
        self._count()

    def _line(self, suggestion: SuggestedCheck) -> QWidget:
        box = checkbox(suggestion.measure.name, self._count)
        box.setChecked(suggestion.ticked)
        self._boxes.append((box, suggestion.measure))
        how = "A judge reads each reply" if suggestion.measure.judge_calls else "Checked by a fixed rule, free"
        detail = label(f"{how}. From: “{shorten(suggestion.source, 400)}”", "small")
        detail.setContentsMargins(24, 0, 0, 0)
        return holding(column(box, detail, spacing=1))

    def _count(self) -> None:
        self.ok.setText(f"Add {count(len(self._ticked), 'rule')}")
        self.ok.setEnabled(bool(self._ticked))

    def _show_price(self) -> None:
        if chosen := self._model.value:

            def work(_: Progress) -> str:
                return price_of_reading(self._templates, chosen.model).in_words

            self._desk.jobs.start(self, work, self._price.setText, replaces="price")

    def _read(self) -> None:
        desk = self._desk
        chosen = self._model.value
        if chosen and desk.consents(self, [chosen.model]):
            work = partial(read_rules, desk.workspace, desk.services, self._templates, chosen.model)

            def show(rules: dict[str, str]) -> None:
                self._show(suggested_checks(desk.workspace, self._design, rules))

            desk.jobs.start(self, work, show, bar=self.bar, replaces="read")
