"""What the last step of every designer has: the calls, price and time, the last checks, and the button that starts."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QPushButton

from ui.desk import Desk
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.placeholders import PlaceholdersDialog
from ui.widgets.basics import STRETCH, Part, button, card, column, label, row, scrolling
from ui.widgets.budget import BudgetForm
from ui.widgets.notices import Banner, JobBar
from workbench.experiments.estimates import Estimate
from workbench.experiments.filling import left_unfilled
from workbench.experiments.plan import Plan
from workbench.system.errors import UserError
from workbench.system.phrasing import listing, shorten
from workbench.system.progress import Progress
from workbench.workflows.comparing import with_stated_rules


class LastStep(DesignStep):
    def __init__(self, desk: Desk, draft: Draft, verb: str, *, offers_calls: bool = True) -> None:
        super().__init__(desk, draft)
        self.budget = BudgetForm(self._save_budget, offers_calls=offers_calls)
        self.launched: Callable[[], object] = lambda: None
        self.launch_button = button(verb, self.launch, "primary", "play")
        self.buttons: list[QPushButton] = [self.launch_button]  # the designer shows them in place of Next
        self.banner = Banner()
        self.checks = Banner(closable=False)
        self.bar = JobBar()
        self._tiles = {name: (label("–", "figure"), label(look="small")) for name in ("Calls", "Price", "Time")}

    def arrange(self, settings: Part, *below: Part) -> None:
        tiles = [(card(label(name, "soft"), *pair, STRETCH, spacing=2), 1) for name, pair in self._tiles.items()]
        page = column(settings, row(*tiles, spacing=12), self.checks, *below, STRETCH, spacing=12)
        self.setLayout(column((scrolling(page), 1), self.banner, self.bar))

    def enter(self) -> None:
        self.banner.hide()
        self.draft.replace(with_stated_rules(self.workspace, self.draft.design))
        self.budget.load(self.draft.design.own_budget, self.draft.design.takes_proposal)
        self.clear()
        self.foresee()

    def _save_budget(self) -> None:
        own = self.budget.own
        self.draft.change(budget=own.dollars, max_calls=own.calls, takes_proposal=self.budget.takes_proposal)
        self.foresee()

    def foresee(self) -> None:
        raise NotImplementedError

    def launch(self) -> None:
        raise NotImplementedError

    def start_forecast(self, work: Callable[[Progress], Any], show: Callable[[Any], object]) -> None:
        def refused(error: UserError) -> None:
            self.clear()
            self.checks.problem(str(error))

        self.desk.jobs.start(self, work, show, on_error=refused, bar=self.bar, replaces="forecast")

    def asks_about_placeholders(self, plan: Plan) -> bool:
        """If it does, nothing can start until each has a value or is declared to be text."""
        unfilled = {found.text: found for variant in plan.variants for found in left_unfilled(variant, plan)}
        if unfilled:
            named = shorten(listing(f"“{text}”" for text in unfilled), 160)
            dialog = lambda: PlaceholdersDialog(self, self.draft, list(unfilled.values()), self.enter).open()
            self.checks.problem(
                f"Nothing fills {named}, so the model would get it as it is written.", ("Fill it in…", dialog)
            )
            self.allow(False)
        return bool(unfilled)

    def clear(self) -> None:
        self.checks.hide()
        self.budget.propose(None)
        for name in self._tiles:
            self._fill_tile(name, "–", "")
        self.allow(False)

    def show_estimate(self, estimate: Estimate, about_calls: str, about_time: str, *, at_most: bool) -> None:
        self._fill_tile("Calls", f"Up to {estimate.calls:,}" if at_most else f"{estimate.calls:,}", about_calls)
        self._fill_tile("Price", estimate.price, estimate.price_note)
        self._fill_tile("Time", estimate.time, about_time)

    def allow(self, allowed: bool) -> None:
        for each in self.buttons:
            each.setEnabled(allowed)

    def _fill_tile(self, name: str, figure: str, note: str) -> None:
        for part, text in zip(self._tiles[name], (figure, note), strict=True):
            part.setText(text)
