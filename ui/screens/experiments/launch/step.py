"""What the last step has for every job: the models, the budget, the calls, price and time, and the last checks."""

from collections.abc import Callable, Iterable
from typing import Any

from ui.desk import Desk
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.equipment.fillings import PlaceholdersDialog
from ui.screens.experiments.launch.models_card import ModelsCard
from ui.widgets.basics import STRETCH, Part, button, card, column, label, row, scrolling
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.inputs import Number
from ui.widgets.notices import Banner, JobBar
from workbench.experiments.costs import Estimate
from workbench.experiments.design import Worksheet, blanks_of
from workbench.experiments.plan import UsableItems, usable_items_of
from workbench.providers import Model
from workbench.starters import ready_for_launch, with_stated_rules
from workbench.system import Progress, UserError, listing, shorten


class _OpenPlaceholders(UserError):
    """Nothing can start until each has something to fill it, or is declared to be text."""


class LaunchStep(DesignStep):
    """A job's own last step arranges its settings, and defines `forecast`, `show_forecast` and `launch`."""

    def __init__(self, desk: Desk, draft: Draft, verb: str) -> None:
        super().__init__(desk, draft)
        self.usable: UsableItems | None = None
        self.models = ModelsCard(desk, draft, self.enter)
        self.items = Number(1, 10**6, self._save_items, blank="All")
        self.budget = BudgetForm(self._save_budget)
        self.launch_button = button(verb, self._launch, "primary", "play")
        self.buttons = [self.launch_button]
        self.banner = Banner()
        self.checks = Banner(closable=False)
        self.outline = label(look="soft")  # of what the job will do
        self.bar = JobBar()
        self._tiles = {name: (label("–", "figure"), label(look="small")) for name in ("Calls", "Price", "Time")}

    def forecast(self, sheet: Worksheet, usable: UsableItems, progress: Progress) -> Any:
        """It runs in a job's thread, and `show_forecast` gets what it gives."""
        raise NotImplementedError

    def show_forecast(self, found: Any) -> None:
        raise NotImplementedError

    def launch(self) -> None:
        raise NotImplementedError

    def arrange(self, cards: Iterable[Part], *below: Part) -> None:
        tiles = [(card(label(name, "soft"), *pair, STRETCH, spacing=2), 1) for name, pair in self._tiles.items()]
        page = column(
            row(*cards, spacing=12), row(*tiles, spacing=12), self.checks, *below, self.outline, STRETCH, spacing=12
        )
        self.setLayout(column((scrolling(page), 1), self.banner, self.bar))

    def enter(self) -> None:
        draft = self.draft
        draft.put(with_stated_rules(self.workspace, draft.sheet))
        self.banner.hide()
        self.models.load()
        self.items.put(draft.design.sample.size)
        self.budget.load(draft.design.own_budget, draft.sheet.takes_proposal)
        self.clear()
        self.foresee()

    def foresee(self) -> None:
        id = self.draft.id
        sheet = self.draft.sheet

        def work(progress: Progress) -> Any:
            usable = usable_items_of(self.workspace, sheet.design, progress, self.usable)
            self.usable = usable
            sheet.check_is_pasted()
            unfilled = [f"“{blank.text}”" for blank in blanks_of(sheet, usable.entry.body) if blank.is_open]
            if unfilled:
                raise _OpenPlaceholders(f"Nothing fills {shorten(listing(unfilled), 160)} in the prompts yet.")
            return self.forecast(sheet, usable, progress)

        def show(found: Any) -> None:
            if self.draft.id == id:  # another design may have been opened meanwhile
                self.show_forecast(found)

        def refuse(error: UserError) -> None:
            self.clear()
            if isinstance(error, _OpenPlaceholders):
                self.checks.problem(str(error), ("Fill it in…", self._ask_about_placeholders))
            else:
                self.checks.problem(str(error))

        if sheet.design.models or self.models.isHidden():
            self.desk.jobs.start(self, work, show, on_error=refuse, bar=self.bar, replaces="forecast")
        else:
            self.desk.jobs.cancel(self, "forecast")
            self.checks.note("Add a model, or choose one, to see the price.")

    def ask(self, models: Iterable[Model], work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        """Starts work that calls these models."""
        if self.desk.consents(self, models):
            self.banner.hide()
            self.desk.jobs.start(self, work, done, bar=self.bar, replaces="ask")

    def _ask_about_placeholders(self) -> None:
        PlaceholdersDialog(self, self.draft, self.enter).open()

    def clear(self) -> None:
        self.checks.hide()
        self.outline.clear()
        self.budget.propose(None)
        for name in self._tiles:
            self._fill_tile(name, "–", "")
        self.allow(False)

    def show_estimate(self, estimate: Estimate, about_calls: str, about_time: str, *, at_most: bool) -> None:
        self._fill_tile("Calls", f"Up to {estimate.calls:,}" if at_most else f"{estimate.calls:,}", about_calls)
        self._fill_tile("Price", estimate.likely_price, estimate.price_note)
        self._fill_tile("Time", estimate.time, about_time)

    def allow(self, allowed: bool) -> None:
        for own in self.buttons:
            own.setEnabled(allowed)

    def _fill_tile(self, name: str, figure: str, note: str) -> None:
        for part, text in zip(self._tiles[name], (figure, note), strict=True):
            part.setText(text)

    def _save_items(self) -> None:
        self.draft.change(sample=self.draft.design.sample.but(size=self.items.number))
        self.foresee()

    def _save_budget(self) -> None:
        own = self.budget.own
        sheet = self.draft.sheet.with_design(budget=own.dollars, max_calls=own.calls)
        self.draft.put(sheet.but(takes_proposal=self.budget.takes_proposal))
        self.foresee()

    def _launch(self) -> None:
        self.launch_button.setFocus()  # ends an edit in a field
        self.flush()
        if self.draft.is_pasted:
            self.draft.put(ready_for_launch(self.workspace, self.draft.id, self.draft.sheet))
        self.launch()
