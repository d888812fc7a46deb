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
from workbench.experiments.forecast import Forecast, forecast
from workbench.experiments.settings import Sample
from workbench.experiments.usable_items import UsableItems, usable_items_of
from workbench.runs.launching import launch
from workbench.runs.tryout import Tried, try_out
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
        self._tried: list[Tried] = []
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
        design, self._tried = self.draft.design, []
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
        self._show(None)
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
        design, tried = self.draft.design, self._tried

        def work(progress: Progress) -> Forecast:
            self._usable = usable_items_of(self.workspace, design, progress, self._usable)
            return forecast(self.workspace, self.desk.services, design, self._usable, tried)

        def refused(error: UserError) -> None:
            self._show(None)
            self._checks.problem(str(error))

        self.desk.jobs.start(self, work, self._show, on_error=refused, bar=self._bar, replaces="forecast")

    def _show(self, found: Forecast | None) -> None:
        self.forecast, texts = found, [("–", "")] * 3
        self.planner.show_forecast(found)
        self._checks.hide()
        if found:
            plan = found.plan
            factors = [
                (plan.items + plan.later_turns, "turn" if plan.later_turns else "item"),
                (len(plan.variants), "variant"),
                (len(plan.models), "model"),
            ]
            factors += [(plan.repeats, "repeat")] * (plan.repeats > 1)
            texts = [
                (
                    f"{'Up to ' * plan.stop_early}{plan.calls:,}",
                    " × ".join(count(*each) for each in factors) + ", each judged" * bool(plan.judge),
                ),
                (found.price, found.price_note),
                (
                    f"About {duration(found.seconds)}",
                    "As Try 5 measured it" if found.measured else "A guess; Try 5 measures it",
                ),
            ]
            try:
                plan.check_limits()
            except UserError as error:
                self._checks.problem(str(error))
                found = None
            else:
                (self._checks.caution if found.doubts else self._checks.note)(
                    "\n".join(found.doubts) or "The checks found no mistake in the wordings or the data."
                )
        for (figure, note), (value, remark) in zip(self.tiles.values(), texts, strict=True):
            figure.setText(value)
            note.setText(remark)
        self.try_button.setEnabled(found is not None)
        self.launch_button.setEnabled(found is not None)

    def _start(self, work: Any, done: Any) -> None:
        if self.desk.consents(self, self.draft.design.called):
            self.banner.hide()
            self.desk.jobs.start(self, work, done, bar=self._bar, replaces="ask")

    def _try(self) -> None:
        def show(tried: list[Tried]) -> None:
            self._tried = tried
            self._foresee()
            TryoutDialog(self, tried).open()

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
