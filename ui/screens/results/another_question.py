"""Asks a finished run another question than the planned one."""

from collections.abc import Callable

from ui.screens.experiments.study.factor_levels import FactorLevelsDialog
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, form, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.order import OrderDialog
from ui.widgets.inputs import Number, Picker
from workbench.analysis import QUESTIONS
from workbench.experiments.design import Design, order_of
from workbench.experiments.plan import Plan
from workbench.runs.results import AnotherQuestion, results_of_run
from workbench.system import listing, shorten

_ABOUT = (
    "It is answered from the replies that you have, at no cost. As you have seen the results, the answer is marked as "
    "asked afterwards: a lead to test in a new run. The planned question and its answer stay as they are."
)


class AnotherQuestionDialog(Dialog):
    """Takes a question with its own settings."""

    def __init__(self, screen: Screen, run: int, plan: Plan, use: Callable[[AnotherQuestion], object]) -> None:
        """`plan` has the question that is on screen."""
        super().__init__(screen, "Ask another question", "Answer it", self._answer)
        self._desk = screen.desk
        self._run = run
        self._use = use
        self._variants = plan.variants
        self._order = order_of(plan.variants, plan.order) if len(plan.variants) > 1 else []
        choices = [(question, question.title) for question in QUESTIONS.values()]
        self._question = Picker("You want to know", self._unfold, choices)
        self._question.put(plan.question)
        self._levels = label(look="soft")
        self._ordering = holding(row((self._levels, 1), button("Order…", self._ask_for_order)))
        self._factors = label(look="soft")
        self._factoring = holding(row((self._factors, 1), button("Levels…", self._ask_for_levels)))
        columns = plan.source.roles.describing(plan.source.columns)
        self._by = Picker("It may depend on", choices=[(None, "No column"), *((name, name) for name in columns)])
        self._by.put(plan.by)
        self._depending = holding(form(("It may depend on", self._by)))
        self._margin = Number(0.1, 50, decimals=1, unit="% of scale")
        self._margin.put(plan.smallest_difference)
        self._within = holding(form(("Margin", self._margin)))
        details = self._depending, self._within, self._ordering, self._factoring
        fields = form(("You want to know", self._question))
        self.arrange(label(_ABOUT, "soft"), fields, *details, STRETCH, size=(620, 340))
        self._unfold()

    def _unfold(self) -> None:
        question = self._question.value
        factors = list(dict.fromkeys(name for variant in self._variants for name in variant.factors))
        self.banner.hide()
        self._ordering.setVisible(question.has_order)
        self._depending.setVisible(question.takes_a_column)
        self._within.setVisible(question.has_margin)
        self._factoring.setVisible(question.has_factors)
        self._levels.setText(shorten(f"Lowest first: {' → '.join(self._order)}", 200))
        self._factors.setText(f"The factors: {listing(factors)}" if factors else "Say which variant has which level.")

    def _ask_for_order(self) -> None:
        def use(order: list[str]) -> None:
            self._order = order
            self._unfold()

        OrderDialog(self, [variant.name for variant in self._variants], self._order, use).open()

    def _ask_for_levels(self) -> None:
        def use(design: Design) -> None:
            self._variants = design.variants
            self._unfold()

        FactorLevelsDialog(self, Design(variants=self._variants), use).open()

    def _answer(self) -> None:
        """It is tried first, so that what is wrong with the choices shows beside them."""
        factors = {variant.name: variant.factors for variant in self._variants}
        question = self._question.value
        by = self._by.value if question.takes_a_column else None
        asked = AnotherQuestion(question.name, self._order, factors, by=by, smallest_difference=self._margin.number)
        self._desk.jobs.start(
            self,
            lambda _: results_of_run(self._desk.workspace, self._run, asked),
            self.closing(lambda _: self._use(asked)),
            bar=self.bar,
            replaces="try",
        )
