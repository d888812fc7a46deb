"""What the last step of every designer has: the forecast, the last checks, Try 5 and the launch."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ui.desk import Desk
from ui.screens.experiments.draft import UNNAMED, DesignStep, Draft
from ui.screens.experiments.registering import PlanLine
from ui.screens.experiments.tryout import TryoutDialog
from ui.widgets.basics import STRETCH, Part, button, card, column, label, row, scrolling
from ui.widgets.notices import Banner, JobBar
from workbench.experiments.forecast import Forecast, Measured, forecast
from workbench.experiments.plan import Plan
from workbench.experiments.usable_items import UsableItems, usable_items_of
from workbench.providers.retirement import Retiring
from workbench.reports.adherence import exploratory_if_launched
from workbench.runs.launching import launch
from workbench.runs.preflight import about_batches, missing_keys, retiring_models, with_successor
from workbench.runs.remaining import usage_last_time
from workbench.runs.results import earlier_disagreement
from workbench.runs.reuse import owed_after_reuse
from workbench.runs.tryout import Tryout, try_out
from workbench.system.errors import UserError
from workbench.system.phrasing import count
from workbench.system.progress import Progress


class LaunchStep(DesignStep):
    def __init__(self, desk: Desk, draft: Draft, verb: str) -> None:
        super().__init__(desk, draft)
        self._usable: UsableItems | None = None
        self._measured: Measured = ()
        self._forecast: Forecast | None = None
        self.launched: Callable[[], object] = lambda: None
        self.try_button = button(
            "Try 5", self._try, about="Asks about five items, and shows prompts, replies and scores"
        )
        self.launch_button = button(verb, self._launch, "primary", "play")
        self.banner = Banner()
        self._checks = Banner(closable=False)
        self._bar = JobBar()
        self._plan_line = PlanLine(desk, draft, self._name_it)
        self._tiles = {name: (label("–", "figure"), label(look="small")) for name in ("Calls", "Price", "Time")}

    def arrange(self, settings: Part) -> None:
        tiles = [(card(label(name, "soft"), *pair, STRETCH, spacing=2), 1) for name, pair in self._tiles.items()]
        page = column(settings, row(*tiles, spacing=12), self._checks, self._plan_line, STRETCH, spacing=12)
        self.setLayout(column((scrolling(page), 1), self.banner, self._bar))

    def enter(self) -> None:
        self._measured = ()
        self.banner.hide()
        self._clear()
        self.foresee()

    def show_plan(self, plan: Plan | None, earlier_disagreement: float | None) -> None:
        """For a step that has more to say about the plan."""

    def foresee(self) -> None:
        design = self.draft.design
        origin = self.draft.id
        tried = self._measured
        services = self.desk.services

        def work(progress: Progress) -> tuple[Forecast, float | None, list[Retiring]]:
            design.check_designer_limits()
            self._usable = usable = usable_items_of(self.workspace, design, progress, self._usable)
            owed = partial(owed_after_reuse, self.workspace, services, usable, progress)
            measured = tried or usage_last_time(self.workspace, origin, design)
            found = forecast(self.workspace, services.renderer, design, usable, measured, owed)
            retiring = retiring_models(services, found.plan, progress)
            doubts = [*missing_keys(services, found.plan), *found.doubts]
            if not design.pasted:  # a prompt's owner has the note on several tries instead
                doubts.append(exploratory_if_launched(self.workspace, found.plan))
            found = replace(found, doubts=list(filter(None, doubts)))
            return found, earlier_disagreement(self.workspace, found.plan), retiring

        def refused(error: UserError) -> None:
            self._clear()
            self._checks.problem(str(error))

        show = lambda found: self._show(*found)
        self.desk.jobs.start(self, work, show, on_error=refused, bar=self._bar, replaces="forecast")

    def _clear(self) -> None:
        self._forecast = None
        self.show_plan(None, None)
        self._checks.hide()
        self._plan_line.show_plan(None)
        self._plan_line.setHidden(self.draft.design.pasted is not None)  # the short way stays short
        for name in self._tiles:
            self._fill_tile(name, "–", "")
        self._allow(False)

    def _show(self, found: Forecast, disagreement: float | None, retiring: list[Retiring]) -> None:
        plan = found.plan
        estimate = found.estimate
        self._forecast = found
        self.show_plan(plan, disagreement)
        self._plan_line.show_plan(plan)
        self._fill_tile("Calls", f"Up to {estimate.calls:,}" if plan.stop_early else f"{estimate.calls:,}", _sum(found))
        self._fill_tile("Price", estimate.price, estimate.price_note)
        source = "Going by earlier replies" if estimate.measured else "A guess; Try 5 measures it"
        self._fill_tile("Time", estimate.time, "Often much sooner" if estimate.is_batched else source)
        try:
            plan.check_limits()
        except UserError as error:
            self._checks.problem(str(error))
            self._allow(False)
            return
        doubts = [*(each.text for each in retiring), *found.doubts, *about_batches(found)]
        if doubts:
            offers = [(f"Use {each.others[0]}", partial(self._replace, each)) for each in retiring if each.others]
            self._checks.caution("\n".join(doubts), *offers[:2])
        else:
            self._checks.note("The checks found no mistake in the wordings or the data.")
        self._allow(True)

    def _replace(self, retiring: Retiring) -> None:
        self.draft.replace(with_successor(self.workspace, self.draft.design, retiring))
        self.enter()

    def _fill_tile(self, name: str, figure: str, note: str) -> None:
        for part, text in zip(self._tiles[name], (figure, note), strict=True):
            part.setText(text)

    def _allow(self, allowed: bool) -> None:
        self.try_button.setEnabled(allowed)
        self.launch_button.setEnabled(allowed)

    def _start(self, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        if self.desk.consents(self, self.draft.design.called):
            self.banner.hide()
            self.desk.jobs.start(self, work, done, bar=self._bar, replaces="ask")

    def _try(self) -> None:
        def show(tryout: Tryout) -> None:
            self._measured = tryout.measured
            self.foresee()
            TryoutDialog(self, tryout).open()

        if self._forecast and self._usable:
            self._start(partial(try_out, self.workspace, self.desk.services, self._forecast.plan, self._usable), show)

    def _name_it(self) -> None:
        """A report and a plan need a title."""
        draft = self.draft
        if self._forecast and re.fullmatch(rf"{UNNAMED}( \(\d+\))?", draft.name):
            draft.shelf.rename(draft.id, f"Wordings for {self._forecast.plan.source.name}")

    def _launch(self) -> None:
        def begin(run: int) -> None:
            self.desk.begin(run)
            self.launched()

        draft = self.draft
        self.launch_button.setFocus()  # ends an edit in a field
        self._name_it()
        services = self.desk.services
        self._start(
            partial(launch, self.workspace, services, draft.name, draft.design, again=True, origin=draft.id), begin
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
    said = " × ".join(factors)
    if plan.follow_ups:
        said += f", and {plan.follow_up_trials:,} follow-ups"
    if judging := found.estimate.calls + found.reused - plan.trials:
        said += f", and {judging:,} to the judge"
    return f"{said}, less {found.reused:,} that earlier replies spare you" if found.reused else said
