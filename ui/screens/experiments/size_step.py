"""Step 5: how many items, what that takes, and the last checks."""

import re
from functools import partial
from typing import Any

from ui.desk import Desk
from ui.screens.experiments.draft import UNNAMED, DesignStep, Draft
from ui.screens.experiments.planner import Planner
from ui.screens.experiments.tryout import TryoutDialog
from ui.widgets import budget
from ui.widgets.basics import STRETCH, button, card, column, form, label, row, scrolling, tip
from ui.widgets.inputs import Number, Picker, checkbox
from ui.widgets.notices import Banner, JobBar
from workbench.experiments.forecast import Forecast, Measured, forecast
from workbench.experiments.settings import Sample
from workbench.experiments.usable_items import UsableItems, usable_items_of
from workbench.runs.launching import launch
from workbench.runs.results import earlier_disagreement
from workbench.runs.tryout import Tryout, try_out
from workbench.system.errors import UserError
from workbench.system.phrasing import count, duration
from workbench.system.progress import Progress

_STRATA = [(None, "At random"), ("group", "In proportion to the groups"), ("target", "In proportion to the answers")]
_EARLY = (
    "Stops once every comparison is decided, or is surely smaller than the difference that matters. "
    "The intervals are then anytime-valid ones, which are about half as wide again."
)


class SizeStep(DesignStep):
    title = "Size and cost"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self._usable: UsableItems | None = None
        self._measured: Measured = ()
        self.forecast: Forecast | None = None
        self.try_button = button(
            "Try 5", self._try, about="Asks about five items, and shows prompts, replies and grades"
        )
        self.launch_button = button("Launch", self._launch, "primary", "play")
        self.banner, self._checks, self._bar = Banner(), Banner(closable=False), JobBar()
        self.items, self._seed = Number(1, 10**6, self._save, blank="All"), Number(-(10**9), 10**9, self._save)
        self._strata, self._repeats = Picker("Drawn", self._save, _STRATA), Number(1, 1000, self._save)
        self._seed.setToolTip(tip("The same seed draws the same items."))
        self._repeats.setToolTip(tip("How often each prompt is sent. More items tell you more than more repeats do."))
        self.budget = budget.dollars(self._save)
        self.calls = budget.calls(self._save)
        self._early = checkbox("Stop when the result is clear", self._save, _EARLY)
        self._fresh = checkbox("Ask for fresh replies", self._save)
        self.planner = Planner(self._save, lambda size: self.items.setValue(size))
        self.tiles = {name: (label("–", "figure"), label(look="small")) for name in ("Calls", "Price", "Time")}
        sample = form(("Items", self.items), ("Drawn", self._strata), ("Seed", self._seed), ("Repeats", self._repeats))
        money = form(("In money", self.budget), ("In calls", self.calls))
        cards = row(
            (card(label("Sample", "heading"), sample, self._early, STRETCH), 3),
            (card(label("How many items?", "heading"), self.planner, STRETCH), 4),
            (
                card(
                    label("Budget", "heading"),
                    money,
                    label("A hard ceiling: the run pauses there.", "small"),
                    self._fresh,
                    label("Otherwise earlier replies are reused, free.", "small"),
                    STRETCH,
                ),
                3,
            ),
            spacing=12,
        )
        tiles = row(
            *((card(label(name, "soft"), *pair, STRETCH, spacing=2), 1) for name, pair in self.tiles.items()),
            spacing=12,
        )
        self.setLayout(
            column((scrolling(column(cards, tiles, self._checks, STRETCH, spacing=12)), 1), self.banner, self._bar)
        )

    def enter(self) -> None:
        design = self.draft.design
        self._measured = ()
        self.banner.hide()
        for field, value in (
            *((self.items, design.sample.size), (self._seed, design.sample.seed), (self._repeats, design.repeats)),
            *((self.budget, design.budget), (self.calls, design.max_calls)),
            (self.planner.difference, design.smallest_difference),
        ):
            field.put(value)
        self._strata.put(design.sample.stratify)
        self._early.setChecked(design.stop_early)
        self._fresh.setChecked(design.fresh)
        self._clear()
        self._foresee()

    def _save(self) -> None:
        self.draft.change(
            sample=Sample(size=self.items.number, seed=self._seed.number, stratify=self._strata.value),
            repeats=self._repeats.number,
            budget=self.budget.number,
            max_calls=self.calls.number,
            stop_early=self._early.isChecked(),
            fresh=self._fresh.isChecked(),
            smallest_difference=self.planner.difference.number,
        )
        self._foresee()

    def _foresee(self) -> None:
        design = self.draft.design
        measured = self._measured

        def work(progress: Progress) -> tuple[Forecast, float | None]:
            self._usable = usable_items_of(self.workspace, design, progress, self._usable)
            found = forecast(self.workspace, self.desk.services.renderer, design, self._usable, measured)
            return found, earlier_disagreement(self.workspace, found.plan)

        def refused(error: UserError) -> None:
            self._clear()
            self._checks.problem(str(error))

        self.desk.jobs.start(
            self, work, lambda found: self._show(*found), on_error=refused, bar=self._bar, replaces="forecast"
        )

    def _clear(self) -> None:
        self.forecast = None
        self.planner.show_plan(None)
        self._checks.hide()
        for name in self.tiles:
            self._fill_tile(name, "–", "")
        self._allow(False)

    def _show(self, found: Forecast, disagreement: float | None) -> None:
        plan = found.plan
        estimate = found.estimate
        self.forecast = found
        self.planner.show_plan(plan, disagreement)
        self._fill_tile("Calls", f"Up to {estimate.calls:,}" if plan.stop_early else f"{estimate.calls:,}", _sum(found))
        self._fill_tile("Price", estimate.price, estimate.price_note)
        source = "As Try 5 measured it" if estimate.measured else "A guess; Try 5 measures it"
        self._fill_tile("Time", f"About {duration(estimate.seconds)}", source)
        try:
            plan.check_limits()
        except UserError as error:
            self._checks.problem(str(error))
            self._allow(False)
            return
        if found.doubts:
            self._checks.caution("\n".join(found.doubts))
        else:
            self._checks.note("The checks found no mistake in the wordings or the data.")
        self._allow(True)

    def _fill_tile(self, name: str, figure: str, note: str) -> None:
        for part, text in zip(self.tiles[name], (figure, note), strict=True):
            part.setText(text)

    def _allow(self, allowed: bool) -> None:
        self.try_button.setEnabled(allowed)
        self.launch_button.setEnabled(allowed)

    def _start(self, work: Any, done: Any) -> None:
        if self.desk.consents(self, self.draft.design.called):
            self.banner.hide()
            self.desk.jobs.start(self, work, done, bar=self._bar, replaces="ask")

    def _try(self) -> None:
        def show(tryout: Tryout) -> None:
            self._measured = tryout.measured
            self._foresee()
            TryoutDialog(self, tryout).open()

        if self.forecast and self._usable:
            self._start(partial(try_out, self.workspace, self.desk.services, self.forecast.plan, self._usable), show)

    def _launch(self) -> None:
        self.launch_button.setFocus()  # ends an edit in a field
        if self.forecast and re.fullmatch(rf"{UNNAMED}( \(\d+\))?", self.draft.name):  # a report needs a title
            self.draft.shelf.rename(self.draft.id, f"Wordings for {self.forecast.plan.source.name}")
        self._start(
            partial(launch, self.workspace, self.desk.services, self.draft.name, self.draft.design, again=True),
            self.desk.begin,
        )


def _sum(found: Forecast) -> str:
    """How the number of calls comes about."""
    plan = found.plan
    factors = [
        count(plan.items + plan.later_turns, "turn" if plan.later_turns else "item"),
        count(len(plan.variants), "variant"),
        count(len(plan.models), "model"),
    ]
    if plan.repeats > 1:
        factors.append(count(plan.repeats, "repeat"))
    judging = found.estimate.calls - plan.trials
    return " × ".join(factors) + (f", and {judging:,} to the judge" if judging else "")
