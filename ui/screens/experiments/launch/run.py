"""The last step before a run: its size, its forecast, its plan, Try 5 and the launch."""

import re
from dataclasses import dataclass
from functools import partial

from ui.desk import Desk
from ui.screens.experiments.draft import UNNAMED, Draft
from ui.screens.experiments.launch.half_price import HalfPrice
from ui.screens.experiments.launch.planner import Planner
from ui.screens.experiments.launch.registration import PlanLine
from ui.screens.experiments.launch.step import LaunchStep
from ui.screens.experiments.launch.tryout import TryoutDialog
from ui.widgets.basics import STRETCH, Choice, button, card, column, form, holding, label, named, row, tip
from ui.widgets.inputs import Number, Picker, checkbox
from workbench.experiments.checks import self_judged
from workbench.experiments.costs import Budget
from workbench.experiments.design import Design, Worksheet
from workbench.experiments.forecast import Forecast, Measured, Owed, forecast_of
from workbench.experiments.plan import UsableItems
from workbench.providers import Retiring
from workbench.reports.text import exploratory_if_launched
from workbench.runs import Tryout, about_batches, missing_keys, retiring_models, try_out, with_successor
from workbench.runs.money import launch_with_proposal, owed_after_reuse, proposal_for_launch, usage_last_time
from workbench.runs.results import earlier_disagreement
from workbench.starters import unchecked_rules
from workbench.studies import other_judge
from workbench.system import Progress, UserError, count

_STRATA = [(None, "At random"), ("group", "In proportion to the groups"), ("target", "In proportion to the answers")]
_EARLY = (
    "Stops once every comparison is decided, or is surely smaller than the difference that matters. "
    "To allow for that, the margins of error are about half as wide again."
)
_CALL_AND_JUDGE = (
    "A call is one message to a model. A judge is a second model, which reads the replies and scores them."
)
_CALL = "A call is one message to a model, with its reply. Providers charge for each by its length."


@dataclass(frozen=True, slots=True)
class _Preview:
    forecast: Forecast
    proposal: Budget
    doubts: list[str]
    retiring: list[Retiring]
    disagreement: float | None  # in an earlier run


class RunStep(LaunchStep):
    """For a prompt's owner it asks for the models, and leaves out what only a study needs."""

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft, "Launch")
        self._measured: Measured = ()
        self._forecast: Forecast | None = None
        self.buttons.insert(
            0, button("Try 5", self._try, about="Asks about five rows, and shows prompts, replies and scores")
        )
        self._strata = Picker("Chosen", self._save, _STRATA)
        self._seed = Number(-(10**9), 10**9, self._save)
        self._seed.setToolTip(
            tip("The random seed, which is any number. The same one picks the same items again; another picks others.")
        )
        self._repeats = Number(1, 1000, self._save)
        self._repeats.setToolTip(tip("How often each prompt is sent. More items tell you more than more repeats do."))
        self._early = checkbox("Stop when the result is clear", self._save, _EARLY)
        self._fresh = checkbox("Ask for fresh replies", self._save)
        self._half_price = HalfPrice(draft, self.enter)
        self._planner = Planner(self._save, self.items.setValue)
        self._plan_line = PlanLine(desk, draft, self._name_it, self._planner.outlook)
        self.buttons.insert(0, self._plan_line.button)
        self._items_name = label(wrap=False)
        self._sample = form()  # Tab follows the order in which its rows are added
        self._sample.addRow(self._items_name, self.items)
        for name, field in (("Chosen", self._strata), ("Sample number", self._seed), ("Repeats", self._repeats)):
            self._sample.addRow(label(name, wrap=False), named(field, name))
        self._reuse = holding(column(self._fresh, label("Otherwise earlier replies are reused, free.", "small")))
        self._planning = card(label("How many items?", "heading"), self._planner, STRETCH)
        self._is_unfolded = False
        self._more = button("More settings", self._unfold, "quiet", "chevron-down")
        choices = self._early, self._half_price, row(self._more, STRETCH)
        sample = card(label("Sample", "heading"), self._sample, *choices, STRETCH)
        money = card(label("Budget", "heading"), self.budget, self._reuse, STRETCH)
        self.arrange([(self.models, 4), (sample, 3), (self._planning, 4), (money, 3)], self._plan_line)

    def adapt(self) -> None:
        sheet = self.draft.sheet
        is_short = sheet.takes_the_short_way
        self.title = "Model and price" if is_short else "Size and cost"
        if sheet.only_needs_models:
            self.title = "Price"
        self.words = _CALL_AND_JUDGE if is_short else _CALL
        self._items_name.setText("Inputs to use" if is_short else "Items")
        named(self.items, self._items_name.text())
        self.models.setVisible(sheet.design.can_use_a_judge if sheet.only_needs_models else is_short)
        for part in (self._planning, self._plan_line):
            part.setHidden(is_short)
        self._sample.setRowVisible(self._repeats, not is_short)

    def _unfold(self) -> None:
        self._is_unfolded = True
        self._show_rare_settings()
        self._strata.setFocus()

    def _show_rare_settings(self) -> None:
        """Each shows once they are asked for, or if the design has changed it."""
        design = self.draft.design
        is_study = not self.draft.sheet.takes_the_short_way
        shows_all = is_study and self._is_unfolded
        self._more.setVisible(is_study and not shows_all)
        self._sample.setRowVisible(self._strata, shows_all or (is_study and design.sample.stratify is not None))
        self._sample.setRowVisible(self._seed, shows_all or (is_study and design.sample.seed != Design().sample.seed))
        self._reuse.setVisible(shows_all or (is_study and design.fresh))
        self.budget.offer_calls(shows_all)
        self._planner.offer_margin(shows_all)

    def enter(self) -> None:
        design = self.draft.design
        self._measured = ()
        is_short = self.draft.sheet.takes_the_short_way
        verb = "Launch"
        if is_short:
            verb = "Test it" if len(design.variants) == 1 and not design.compares_models else "Compare"
        named(self.launch_button, verb).setText(verb)
        self._plan_line.button.setHidden(is_short)
        self._strata.put(design.sample.stratify)
        self._seed.put(design.sample.seed)
        self._repeats.put(design.repeats)
        self._planner.difference.put(design.smallest_difference)
        self._early.setChecked(design.stop_early)
        self._early.setVisible(design.can_stop_early and not is_short)
        self._half_price.load()
        self._fresh.setChecked(design.fresh)
        self._show_rare_settings()
        super().enter()

    def clear(self) -> None:
        super().clear()
        self._forecast = None
        self._planner.show_forecast(None)
        self._plan_line.show_plan(None)

    def forecast(self, sheet: Worksheet, usable: UsableItems, progress: Progress) -> _Preview:
        workspace = self.workspace
        services = self.desk.services
        design = sheet.design
        design.check_designer_limits()
        owed = partial(owed_after_reuse, workspace, services, usable, progress)
        found = forecast_of(workspace, services.renderer, design, usable, self._usage(design), owed)
        plan = found.plan
        retiring = retiring_models(services, plan, progress)
        doubts = [model.text for model in retiring] + missing_keys(services, plan.called) + found.doubts
        # A prompt's owner has the note on several tries, and none on plans.
        if sheet.pasted:
            doubts.append(unchecked_rules(workspace, design))
        elif not sheet.only_needs_models:
            doubts.append(exploratory_if_launched(workspace, plan))
        return _Preview(
            forecast=found,
            proposal=proposal_for_launch(workspace, found),
            doubts=[doubt for doubt in doubts + about_batches(found) if doubt],
            retiring=retiring,
            disagreement=earlier_disagreement(workspace, plan),
        )

    def show_forecast(self, found: _Preview) -> None:
        plan = found.forecast.plan
        estimate = found.forecast.estimate
        self._forecast = found.forecast
        self.budget.propose(found.proposal)
        self._planner.show_forecast(found.forecast, found.disagreement)
        self._plan_line.show_plan(plan)
        source = "Going by earlier replies" if estimate.measured else "A guess, and often too long; Try 5 measures it"
        about_time = "Often much sooner" if estimate.is_batched else source
        about_calls = _sum(found.forecast, is_short=self.draft.sheet.takes_the_short_way)
        self.show_estimate(estimate, about_calls, about_time, at_most=plan.stop_early)
        try:
            plan.check_limits()
        except UserError as error:
            self.checks.problem(str(error))
            self.allow(False)
            return
        if found.doubts:
            self.checks.caution("\n".join(found.doubts), *self._offers(found)[:2])
        else:
            self.checks.note("No mistake was found in the wordings or the data.")
        self.allow(True)

    def launch(self) -> None:
        draft = self.draft
        id = draft.id
        design = draft.design
        self._name_it()
        start = partial(
            launch_with_proposal,
            self.workspace,
            self.desk.services,
            design,
            name=draft.name,
            origin=id,
            takes_proposal=draft.sheet.takes_proposal,
        )

        def begin(run: int) -> None:
            self.desk.begin(run)
            draft.launched.add(id)

        self.ask(design.called, lambda progress: start(progress, measured=self._usage(design)), begin)

    def _usage(self, design: Design) -> Measured:
        """In Try 5, else in the design's last run."""
        return self._measured or usage_last_time(self.workspace, self.draft.id, design)

    def _offers(self, found: _Preview) -> list[Choice]:
        """The changes that would settle a doubt."""

        def use(design: Design) -> None:
            self.draft.replace(design)
            self.enter()

        def use_successor(retiring: Retiring) -> None:
            use(with_successor(self.workspace, self.draft.design, retiring))

        offers: list[Choice] = []
        plan = found.forecast.plan
        judge = other_judge(self.workspace, plan) if self_judged(plan) else None
        if judge:
            offers.append((f"Judge with {judge.model.label}", lambda: use(self.draft.design.but(judge=judge))))
        for retiring in found.retiring:
            if retiring.others:
                offers.append((f"Use {retiring.others[0]}", partial(use_successor, retiring)))
        return offers

    def _save(self) -> None:
        self.draft.change(
            sample=self.draft.design.sample.but(seed=self._seed.number, stratify=self._strata.value),
            repeats=self._repeats.number,
            stop_early=self._early.isChecked(),
            fresh=self._fresh.isChecked(),
            smallest_difference=self._planner.difference.number,
        )
        self.foresee()

    def _try(self) -> None:
        id = self.draft.id

        def show(tryout: Tryout) -> None:
            if self.draft.id == id:
                self._measured = tryout.measured
                self.foresee()
            TryoutDialog(self, tryout, self.desk.workspace.attachments.find).open()

        if self._forecast and self.usable:
            plan = self._forecast.plan.with_budget(self.budget.own, self.budget.proposal)
            work = partial(try_out, self.workspace, self.desk.services, plan, self.usable)
            self.ask(self.draft.design.called, work, show)

    def _name_it(self) -> None:
        """A report and a plan need a title."""
        draft = self.draft
        if self._forecast and re.fullmatch(rf"{UNNAMED}( \(\d+\))?", draft.name):
            draft.shelf.rename(draft.id, f"Wordings for {self._forecast.plan.source.name}")


def _sum(found: Forecast, *, is_short: bool) -> str:
    """How the number of calls comes about."""
    plan = found.plan
    factors = [
        count(plan.items + plan.later_turns, "turn" if plan.later_turns else "item"),
        count(len(plan.asked_variants), "variant"),
        count(len(plan.models), "model"),
    ]
    if is_short:
        asked = count(plan.items + plan.later_turns, "turn" if plan.later_turns else "input")
        factors = [asked, factors[-1] if plan.compares_models else count(len(plan.asked_variants), "prompt")]
    if plan.partner:
        factors[0] = f"{count(plan.items, 'item')} × {count(plan.partner.turns, 'turn')}"
    if plan.repeats > 1:
        factors.append(count(plan.repeats, "repeat"))
    said = " × ".join(factors)
    if plan.follow_ups:
        said += f", and {plan.follow_up_trials:,} follow-ups"
    whole = Owed.of_new_run(plan)
    recorded = (len(plan.variants) - len(plan.asked_variants)) * plan.items * len(plan.models) * plan.repeats
    further = sum(whole.replies) - (plan.trials - recorded)
    if further > 0:
        said += f", about {further:,} more on the way to the replies"
    if whole.partner_calls:
        said += f", and {whole.partner_calls:,} to the simulated user"
    judging = sum(whole.judge_calls.values())
    if judging:
        said += f", and {judging:,} to the judge"
    return f"{said}, less {found.reused:,} that earlier replies spare you" if found.reused else said
