"""The last step of an experiment: its forecast, its plan, Try 5 and the launch."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ui.desk import Desk
from ui.screens.experiments.draft import UNNAMED, Draft
from ui.screens.experiments.last_step import LastStep
from ui.screens.experiments.registering import PlanLine
from ui.screens.experiments.tryout import TryoutDialog
from ui.widgets.basics import Part, button
from workbench.experiments.budgets import Budget
from workbench.experiments.checks import self_judged
from workbench.experiments.design import ChosenModel
from workbench.experiments.forecast import Forecast, Measured, forecast
from workbench.experiments.plan import Plan
from workbench.experiments.usable_items import UsableItems, usable_items_of
from workbench.providers.retirement import Retiring
from workbench.reports.text import exploratory_if_launched
from workbench.runs.owed import owed_after_reuse
from workbench.runs.preflight import about_batches, missing_keys, retiring_models, with_successor
from workbench.runs.proposals import launch_with_proposal, proposal_for_launch
from workbench.runs.remaining import usage_last_time
from workbench.runs.results import earlier_disagreement
from workbench.runs.tryout import Tryout, try_out
from workbench.system.errors import UserError
from workbench.system.phrasing import count
from workbench.system.progress import Progress
from workbench.workflows.comparing import unchecked_rules
from workbench.workflows.remedies import other_judge


class LaunchStep(LastStep):
    def __init__(self, desk: Desk, draft: Draft, verb: str, *, offers_calls: bool = True) -> None:
        super().__init__(desk, draft, verb, offers_calls=offers_calls)
        self._usable: UsableItems | None = None
        self._measured: Measured = ()
        self._forecast: Forecast | None = None
        trying = button("Try 5", self._try, about="Asks about five items, and shows prompts, replies and scores")
        self.buttons.insert(0, trying)
        self._plan_line = PlanLine(desk, draft, self._name_it)

    def arrange(self, settings: Part, *below: Part) -> None:
        super().arrange(settings, *below, self._plan_line)

    def enter(self) -> None:
        self._measured = ()
        super().enter()

    def show_plan(self, plan: Plan | None, earlier_disagreement: float | None) -> None:
        """For a step that has more to say about the plan."""

    def foresee(self) -> None:
        design = self.draft.design
        origin = self.draft.id
        tried = self._measured
        services = self.desk.services

        def work(progress: Progress) -> tuple[Forecast, float | None, list[Retiring], Budget]:
            design.check_designer_limits()
            self._usable = usable = usable_items_of(self.workspace, design, progress, self._usable)
            owed = partial(owed_after_reuse, self.workspace, services, usable, progress)
            measured = tried or usage_last_time(self.workspace, origin, design)
            found = forecast(self.workspace, services.renderer, design, usable, measured, owed)
            retiring = retiring_models(services, found.plan, progress)
            doubts = [*missing_keys(services, found.plan.called), *found.doubts]
            if design.pasted:  # a prompt's owner has the note on several tries, and none on plans
                doubts.append(unchecked_rules(self.workspace, design))
            else:
                doubts.append(exploratory_if_launched(self.workspace, found.plan))
            found = replace(found, doubts=list(filter(None, doubts)))
            return (
                found,
                earlier_disagreement(self.workspace, found.plan),
                retiring,
                proposal_for_launch(self.workspace, found),
            )

        self.start_forecast(work, lambda found: self._show(*found))

    def clear(self) -> None:
        super().clear()
        self._forecast = None
        self.show_plan(None, None)
        self._plan_line.show_plan(None)
        self._plan_line.setHidden(self.draft.design.pasted is not None)  # the short way stays short

    def _show(self, found: Forecast, disagreement: float | None, retiring: list[Retiring], proposal: Budget) -> None:
        self.budget.propose(proposal)
        plan = found.plan
        estimate = found.estimate
        self._forecast = found
        self.show_plan(plan, disagreement)
        self._plan_line.show_plan(plan)
        source = "Going by earlier replies" if estimate.measured else "A guess; Try 5 measures it"
        about_time = "Often much sooner" if estimate.is_batched else source
        self.show_estimate(estimate, _sum(found), about_time, at_most=plan.stop_early)
        try:
            plan.check_limits()
        except UserError as error:
            self.checks.problem(str(error))
            self.allow(False)
            return
        if self.asks_about_placeholders(plan):
            return
        doubts = [*(each.text for each in retiring), *found.doubts, *about_batches(found)]
        if doubts:
            offers = [(f"Use {each.others[0]}", partial(self._replace, each)) for each in retiring if each.others]
            if self_judged(plan) and (judge := other_judge(self.workspace, plan)):
                offers.insert(0, (f"Judge with {judge.model.label}", partial(self._judge_with, judge)))
            self.checks.caution("\n".join(doubts), *offers[:2])
        else:
            self.checks.note("The checks found no mistake in the wordings or the data.")
        self.allow(True)

    def _replace(self, retiring: Retiring) -> None:
        self.draft.replace(with_successor(self.workspace, self.draft.design, retiring))
        self.enter()

    def _judge_with(self, judge: ChosenModel) -> None:
        self.draft.change(judge=judge)
        self.enter()

    def _start(self, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        if self.desk.consents(self, self.draft.design.called):
            self.banner.hide()
            self.desk.jobs.start(self, work, done, bar=self.bar, replaces="ask")

    def _try(self) -> None:
        def show(tryout: Tryout) -> None:
            self._measured = tryout.measured
            self.foresee()
            TryoutDialog(self, tryout).open()

        if self._forecast and self._usable:
            plan = self._forecast.plan.with_budget(self.budget.own, self.budget.proposal)
            self._start(partial(try_out, self.workspace, self.desk.services, plan, self._usable), show)

    def _name_it(self) -> None:
        """A report and a plan need a title."""
        draft = self.draft
        if self._forecast and re.fullmatch(rf"{UNNAMED}( \(\d+\))?", draft.name):
            draft.shelf.rename(draft.id, f"Wordings for {self._forecast.plan.source.name}")

    def launch(self) -> None:
        def begin(run: int) -> None:
            self.desk.begin(run)
            self.launched()

        draft = self.draft
        self.launch_button.setFocus()  # ends an edit in a field
        self._name_it()
        measured = self._measured or usage_last_time(self.workspace, draft.id, draft.design)
        work = partial(launch_with_proposal, self.workspace, self.desk.services, draft.design)
        self._start(partial(work, name=draft.name, origin=draft.id, measured=measured), begin)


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
