"""One hypothesis of a plan: the researcher's words, the test that answers it, and the result that is expected."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basics import button, card, column, form, label, row
from ui.widgets.inputs import Picker
from workbench.experiments.design import Hypothesis
from workbench.experiments.plan import Plan
from workbench.reports.text import OfferedTest, offered_tests
from workbench.system import UserError

_LONGEST = 1000  # characters


class HypothesisCard(QWidget):
    """Nothing is expected until the researcher chooses it, so that no direction is registered by oversight."""

    def __init__(self, plan: Plan, remove: Callable[["HypothesisCard"], object]) -> None:
        super().__init__()
        self._plan = plan
        self._name = label(look="strong", wrap=False)
        self._text = QLineEdit(placeholderText="In your own words", maxLength=_LONGEST)
        self._text.setAccessibleName("Hypothesis")
        measures = [rated for rated in plan.rated_measures if not rated.is_second_opinion]
        self._measure = Picker("Measure", self._offer_tests, [(rated, rated.name) for rated in measures])
        self._test = Picker("Test", self._offer_results)
        self._model = Picker("With")
        self._expects = Picker("I expect")
        pickers = (self._measure, self._test, self._model, self._expects)
        self._fields = form(*((picker.accessibleName(), picker) for picker in pickers))
        self._fields.setRowVisible(self._measure, len(measures) > 1)
        removing = button("", lambda: remove(self), "quiet", "close", "Remove this hypothesis")
        self.setLayout(column(card(row(self._name, (self._text, 1), removing), self._fields, margin=12)))
        self._offer_tests()

    def set_number(self, number: int) -> None:
        self._name.setText(f"H{number}")

    def put(self, hypothesis: Hypothesis) -> None:
        """If the design no longer has its test, only its words are taken over."""
        self._text.setText(hypothesis.text)
        for rated in self._plan.rated_measures:
            for offered in offered_tests(self._plan, rated) if rated.name == hypothesis.test.measure else ():
                if offered.test == hypothesis.test:
                    self._measure.put(rated)
                    self._offer_tests()
                    self._test.put(offered)
                    self._offer_results()
                    self._model.put(hypothesis.models[0] if len(hypothesis.models) == 1 else "")
                    self._expects.put(hypothesis.expects)

    def hypothesis(self) -> Hypothesis | None:
        """None if it was left blank."""
        if self._expects.value:
            offered: OfferedTest = self._test.value
            return offered.hypothesis(self._text.text(), self._expects.value, self._model.value)
        if self._text.text().strip():
            raise UserError(
                f"Choose what you expect of the test of {self._name.text()}. If no test here answers it, change the "
                "question under Variants, or move it to the free text."
            )
        return None

    def _offer_tests(self) -> None:
        self._test.offer((offered, offered.title) for offered in offered_tests(self._plan, self._measure.value))
        self._offer_results()

    def _offer_results(self) -> None:
        offered: OfferedTest | None = self._test.value
        models = offered.models if offered else []
        self._model.offer([("", "Each of them"), *((model, model) for model in models)])
        self._fields.setRowVisible(self._model, len(models) > 1)
        self._expects.offer([(None, "Choose…"), *(offered.predictions.items() if offered else ())])
        self._expects.put(None)
