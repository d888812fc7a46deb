"""What to build a ladder from, and with what. It is priced before it starts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, form, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.inputs import Number, Picker
from workbench.datasets import public_set
from workbench.experiments.costs import Budget, proposed_budget
from workbench.experiments.files import import_public_set
from workbench.ladders import EvolutionSettings, Ladder, LadderRow
from workbench.studies.lans import outlook, price_of_building, unbuilt_cells
from workbench.system import Progress

_MT_BENCH = "mt-bench"
_USUAL_ITEMS = 200
_ABOUT = "Each text gets five wordings, from very impolite to very polite."
_HIS = "This is the first step of Lans's study (2025), The “Magic Word” for LLMs."
_ROUNDS = "Each round writes several candidates, and a politeness scorer picks the best. The numbers are Lans's."


class NewLadderDialog(Dialog):
    """Takes the settings of a new ladder."""

    def __init__(self, parent: QWidget, desk: Desk, added: Callable[[int], object], lans: bool) -> None:
        """With `lans`, his questions are offered first."""
        super().__init__(parent, "Repeat Lans's study" if lans else "New ladder", "Build", self._build)
        self._desk = desk
        self._workspace = desk.workspace
        self._added = added
        self._lans = lans
        self._source = Picker("Reword", self._foresee)
        self._items = Number(1, 10_000, self._foresee, blank="All", unit="items")
        models = [(entry.body, f"The model {entry.name}") for entry in desk.workspace.models.all()]
        self._builder = Picker(
            "With", self._foresee, [(None, "The offline builder: free, no model, English only"), *models]
        )
        self._scorer = Picker("Scored by", None, desk.services.scorers.titles.items())
        usual = EvolutionSettings()
        self._numbers = {
            "population": Number(4, 32, self._foresee, unit="candidates"),
            "polite_generations": Number(2, 8, self._foresee),
            "impolite_generations": Number(2, 8, self._foresee),
        }
        for name, number in self._numbers.items():
            number.put(getattr(usual, name))
        self._items.put(_USUAL_ITEMS)
        self._budget = BudgetForm()
        self._price = label(look="strong")
        names = ("In each round", "Polite rounds", "Impolite rounds")
        self._form = form(
            *(("Reword", self._source), ("At most", self._items), ("With", self._builder), ("Scored by", self._scorer)),
            *zip(names, self._numbers.values(), strict=True),
        )
        self._more = button("More settings", partial(self._show_rounds, True), "quiet", "chevron-down", _ROUNDS)
        about = _ABOUT if models else f"{_ABOUT} To have a model do the rewording, add one under Models first."
        parts = (
            label(f"{_HIS} {about}" if lans else about, "soft"),
            self._form,
            row(self._more, STRETCH),
            self._price,
            self._budget,
        )
        self.arrange(*parts, STRETCH, size=(660, 520))
        self._show_rounds(False)
        mt_bench = next(
            (dataset.id for dataset in desk.workspace.datasets.all() if dataset.body.catalogue == _MT_BENCH), None
        )
        self._offer(mt_bench if lans else None, lans)

    def _show_rounds(self, shows: bool) -> None:
        self._more.setHidden(shows)
        for field in (self._scorer, *self._numbers.values()):
            self._form.setRowVisible(field, shows)

    def _offer(self, dataset: int | None, lans: bool) -> None:
        datasets = self._workspace.datasets.all()[::-1]
        sources: list[tuple[object, str]] = [
            (Ladder(dataset=dataset.id), f"The items of {dataset.name}") for dataset in datasets
        ]
        sources += [
            (Ladder(template=entry.body), f"The prompt {entry.name}") for entry in self._workspace.templates.all()
        ]
        if not any(dataset.body.catalogue == _MT_BENCH for dataset in datasets):
            sources.insert(0 if lans else len(sources), (_MT_BENCH, "MT-Bench: 80 open questions (a small download)"))
        self._source.offer(sources)
        self._source.put(Ladder(dataset=dataset) if dataset else sources[0][0])
        self._foresee()

    def _ladder(self) -> Ladder:
        search = EvolutionSettings(**{name: number.number for name, number in self._numbers.items()})
        model = self._builder.value
        source: Ladder = self._source.value
        return source.but(model=model, scorer=self._scorer.value, search=search, for_lans_study=self._lans)

    def _foresee(self) -> None:
        source = self._source.value
        self.banner.hide()
        self._budget.setVisible(self._builder.value is not None)
        self._form.setRowVisible(self._items, source == _MT_BENCH or source.template is None)
        self.ok.setText("Download it" if source == _MT_BENCH else "Build")
        self.ok.setAccessibleName(self.ok.text())
        self._desk.jobs.cancel(self, "price")
        if source == _MT_BENCH:
            self._price.setText(public_set(_MT_BENCH).credit)
            return
        ladder = self._ladder()
        items = self._items.number

        def work(_: Progress) -> tuple[str, Budget]:
            cells = unbuilt_cells(self._workspace, ladder, items)
            return outlook(ladder, cells), _proposal(ladder, cells)

        self._desk.jobs.start(self, work, lambda found: self._show_price(*found), replaces="price")

    def _show_price(self, words: str, proposal: Budget) -> None:
        self._price.setText(words)
        self._budget.propose(proposal)

    def _build(self) -> None:
        jobs = self._desk.jobs
        workspace = self._workspace
        if self._source.value == _MT_BENCH:
            work = partial(import_public_set, workspace, _MT_BENCH)
            jobs.start(self, work, lambda id: self._offer(id, False), bar=self.bar, replaces="build")
            return
        ladder = self._ladder()
        items = self._items.number
        name = self._source.currentText().removeprefix("The items of ").removeprefix("The prompt ")
        own = self._budget.own if ladder.model else Budget()
        takes_proposal = self._budget.takes_proposal

        def add(_: Progress) -> int:
            cells = unbuilt_cells(workspace, ladder, items)
            budget = own.filled_from(_proposal(ladder, cells)) if takes_proposal else own
            budgeted = ladder.model_copy(update={"budget": budget.dollars, "max_calls": budget.calls})
            return workspace.ladders.add_cells(name, budgeted, cells)

        if self._desk.consents(self, filter(None, [ladder.model])):
            jobs.start(self, add, self.closing(self._added), bar=self.bar, replaces="build")


def _proposal(ladder: Ladder, cells: list[LadderRow]) -> Budget:
    return proposed_budget(price_of_building(ladder, cells), [ladder.model] if ladder.model else [])
