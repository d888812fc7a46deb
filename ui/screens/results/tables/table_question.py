"""Asks what the user wants to know of another tool's table, and which columns tell its design."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, column, form, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.order import OrderDialog
from ui.widgets.inputs import Checklist, Number, Picker
from workbench.analysis import QUESTIONS, trend_order
from workbench.datasets import SCORE_PREFIX, TrialLayout
from workbench.runs.results import Results, TableOutline, TableQuestion, outline_of, results_of_table
from workbench.system import Progress, shorten

_TIES = {"wording": "Each row's wording", "cluster": "Items are related by"}
_NO_CLUSTERS = ""
_UNNAMED: dict[str, list[tuple[str | None, str]]] = {
    "wording": [(None, "Not in the table")],
    "cluster": [(None, "Found automatically"), (_NO_CLUSTERS, "None: every item stands alone")],
}


class TableQuestionDialog(Dialog):
    """Takes the planned question for a table that came without one."""

    def __init__(
        self,
        screen: Screen,
        paths: Sequence[Path],
        asked: TableQuestion,
        layout: TrialLayout,
        use: Callable[[TableQuestion, TrialLayout], object],
    ) -> None:
        super().__init__(screen, "What do you want to know?", "Analyse", self._analyze)
        self._jobs = screen.desk.jobs
        self._paths = paths
        self._layout = layout
        self._use = use
        self._variants: list[str] = []
        self._order = list(asked.order)
        self._question = Picker(
            "You want to know", self._unfold, [(question, question.title) for question in QUESTIONS.values()]
        )
        self._question.put(asked.question)
        self._main = Picker("Main measure")
        self._ties = {role: Picker(name) for role, name in _TIES.items()}
        self._levels = label(look="soft")
        self._ordering = holding(row((self._levels, 1), button("Order…", self._ask_for_order)))
        self._factors = Checklist("Factors")
        self._factoring = holding(column(label("Tick the columns that hold the factors.", "soft"), self._factors))
        self._by = Picker("It may depend on")
        self._depending = holding(form(("It may depend on", self._by)))
        self._margin = Number(0.1, 50, decimals=1, unit="% of scale")
        self._margin.put(asked.smallest_difference)
        self._within = holding(form(("Margin", self._margin)))
        self._asked_by = asked.by
        ties = [(_TIES[role], picker) for role, picker in self._ties.items()]
        fields = form(("You want to know", self._question), ("Main measure", self._main), *ties)
        self.arrange(
            fields, self._depending, self._within, self._ordering, (self._factoring, 100), STRETCH, size=(620, 460)
        )
        self._unfold()
        self.ok.setEnabled(False)
        self._jobs.start(self, lambda progress: outline_of(paths, progress, layout), self._offer, bar=self.bar)

    def _offer(self, outline: TableOutline) -> None:
        self._variants = outline.variants
        self._main.offer((name, name.removeprefix(SCORE_PREFIX)) for name in outline.measures)
        columns = [(name, name) for name in outline.columns]
        for role, picker in self._ties.items():
            found = outline.roles.get(role)
            picker.offer(columns if found else [*_UNNAMED[role], *columns])
            picker.put(found or (None if self._layout.guesses_clusters else _NO_CLUSTERS))
        self._by.offer([(None, "No column"), *((name, name) for name in outline.splitting)])
        self._by.put(self._asked_by)
        self._factors.offer(columns, outline.factors)
        self._set_order(trend_order(outline.variants, self._order) if len(outline.variants) > 1 else [])
        self.ok.setEnabled(True)

    def _unfold(self) -> None:
        self._ordering.setVisible(self._question.value.has_order)
        self._depending.setVisible(self._question.value.takes_a_column)
        self._within.setVisible(self._question.value.has_margin)
        self._factoring.setVisible(self._question.value.has_factors)

    def _ask_for_order(self) -> None:
        OrderDialog(self, self._variants, self._order, self._set_order).open()

    def _set_order(self, order: list[str]) -> None:
        self._order = order
        self._levels.setText(shorten(f"Lowest first: {' → '.join(order)}", 200))

    def _analyze(self) -> None:
        """It is tried first, so that what is wrong with the choices shows beside them."""
        question = self._question.value
        asked = TableQuestion(
            question,
            order=self._order if question.has_order else (),
            by=self._by.value if question.takes_a_column else None,
            smallest_difference=self._margin.number,
        )
        columns = {role: name for role, name in self._layout.columns.items() if role not in _TIES}
        columns |= {role: picker.value for role, picker in self._ties.items() if picker.value}
        columns["score"] = self._main.value
        layout = replace(self._layout, columns=columns, factors=self._factors.ticked)
        layout = replace(layout, guesses_clusters=self._ties["cluster"].value != _NO_CLUSTERS)

        def work(progress: Progress) -> Results:
            return results_of_table(self._paths, progress, asked, layout)

        self._jobs.start(self, work, self.closing(lambda _: self._use(asked, layout)), bar=self.bar, replaces="try")
