"""What a run will take, and what is doubtful about it, before it starts."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.experiments import checks
from workbench.experiments.design import Design
from workbench.experiments.plan import Plan, make_plan
from workbench.experiments.rendering import PromptWriter
from workbench.experiments.usable_items import UsableItems
from workbench.providers import Model, price_of
from workbench.providers.prices import cost_in_words
from workbench.runs.results import Results, results_of_run
from workbench.runs.services import Services
from workbench.runs.tryout import Tried
from workbench.store import Workspace
from workbench.system.phrasing import count, listing, money

# Guesses that stand until Try 5 has measured the model.
_REPLY_TOKENS = {"choice": 30, "label": 15, "number": 200, "text": 50, "judge": 400}
_JUDGES_BRIEF, _JUDGMENT = 150, 200
_REASONING_TOKENS = 1000
_TOKENS_A_SECOND = 50
_REMOTE_CALLS_AT_ONCE, _LOCAL_CALLS_AT_ONCE = 16, 2


@dataclass(frozen=True, slots=True)
class Forecast:
    plan: Plan
    cost: float  # of the models whose price is known
    most_cost: float  # if every reply ran to its token limit
    unpriced: list[str]
    seconds: float
    measured: bool
    doubts: list[str]
    disagreement: float | None  # as an earlier run of this experiment found it

    @property
    def price(self) -> str:
        if self.unpriced:
            return f"{money(self.cost)} + unknown" if self.cost else "Unknown"
        return money(self.cost) if self.most_cost else "Free"

    @property
    def price_note(self) -> str:
        if self.unpriced:
            return f"No price is known for {listing(self.unpriced)}. You can give one under Models."
        return (
            f"{money(self.most_cost)} if every reply ran to its limit"
            if self.most_cost
            else "Runs on your own hardware"
        )


def forecast(
    workspace: Workspace, services: Services, design: Design, usable: UsableItems, tried: Sequence[Tried] = ()
) -> Forecast:
    plan = make_plan(design.followed(workspace), usable)
    items = usable.items(range(0, len(usable), len(usable) // checks.SAMPLED + 1))
    prompts = [[turns[0] for turns in own] for own in PromptWriter(workspace, services.renderer, plan).of(items)]
    prompt, reply = statistics.fmean(prompt.tokens + 8 for own in prompts for prompt in own), _REPLY_TOKENS[plan.task]
    # A later turn carries the exchanges before it, and the judge reads them all.
    asked = prompt + (prompt + reply) * plan.later_turns / (plan.items + plan.later_turns)
    loads = [
        (
            model,
            plan.trials // len(plan.models),
            asked,
            reply,
            [each.reply for each in tried if each.model == model.label],
        )
        for model in plan.models
    ]
    if plan.judge:
        loads.append(
            (plan.judge, plan.trials, asked + reply + _JUDGES_BRIEF, _JUDGMENT, [each.judgment for each in tried])
        )
    cost, most, seconds, measured = 0.0, 0.0, 0.0, True
    for model, calls, read, usual, seen in loads:
        measured &= bool(replies := list(filter(None, seen)))
        guess = min(model.token_limit, _REASONING_TOKENS if model.reasons else usual)
        answered = statistics.fmean([each.output_tokens or guess for each in replies] or [guess])
        each_call = statistics.fmean([each.seconds for each in replies] or [0.8 + guess / _TOKENS_A_SECOND])
        seconds = max(seconds, calls * _pace(model, each_call, read))
        if price := price_of(model):
            cost += calls * price.of(read, answered)
            most += calls * price.of(read, model.token_limit)
    unpriced = [model.label for model in plan.called if not price_of(model)]
    doubts = checks.doubts(plan, usable, items, prompts)
    if plan.budget is not None and cost > plan.budget:
        doubts.append(f"The budget of {money(plan.budget)} will probably run out; the run then pauses.")
    if plan.max_calls is not None and plan.calls > plan.max_calls:
        doubts.append(f"The budget of {plan.max_calls:,} calls will probably run out; the run then pauses.")
    return Forecast(plan, cost, most, unpriced, seconds, measured, doubts, _pilot(workspace, plan))


def judging_cost(results: Results, judge: Model) -> str:
    """For rating a run's stored answers again. A word is about four thirds of a token."""
    answered = results.trials.dropna(subset=["reply_words"])
    read = float(
        ((answered["prompt_words"] + answered["reply_words"]) * answered["turn"] * 4 / 3 + _JUDGES_BRIEF).sum()
    )
    calls, cost = count(len(answered), "call"), cost_in_words(judge, read, len(answered) * _JUDGMENT)
    return f"{calls}, {cost}. The first run's budget applies again."


def _pace(model: Model, seconds: float, tokens: float) -> float:
    """Seconds from one reply to the next."""
    at_once = model.concurrency or (_LOCAL_CALLS_AT_ONCE if model.local else _REMOTE_CALLS_AT_ONCE)
    by_requests = 60 / model.requests_per_minute if model.requests_per_minute else 0
    by_tokens = 60 * (tokens + model.token_limit) / model.tokens_per_minute if model.tokens_per_minute else 0
    return max(seconds / at_once, by_requests, by_tokens)


def _pilot(workspace: Workspace, plan: Plan) -> float | None:
    for run in workspace.runs.all():
        if run.lineage == plan.lineage and run.state == "done":
            compared = [each for each in results_of_run(workspace, run.id).analysis.comparisons if each.n >= 20]
            return max((each.disagreement for each in compared), default=None)
    return None
