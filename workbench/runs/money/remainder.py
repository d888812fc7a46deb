"""What the rest of a launched run, or its next try, will take, going by its calls so far."""

import statistics

from workbench.chat import Conversation
from workbench.experiments.costs.estimates import Estimate
from workbench.experiments.design import Design
from workbench.experiments.forecast import Measured, Owed, estimate_of
from workbench.experiments.plan import Plan, plan_of
from workbench.store import Workspace

_TOKENS_A_WORD = 4 / 3


def still_to_come(workspace: Workspace, run: int, plan: Plan) -> Estimate:
    """`plan` may have a measure or a judge that the run has not been given yet."""
    usage = workspace.usage
    replies = [usage.replies_owed(run, model) for model in range(len(plan.models))]
    stored = {rated.key: rated.measure for rated in plan_of(workspace.runs.get(run)).rated_measures}
    judge_calls = {}
    for rated in plan.rated_measures:
        if rated.judge:
            is_kept = rated.key in stored and stored[rated.key].scores_as(rated.measure)
            judge_calls[rated.name] = plan.judge_calls(rated, usage.scores_owed(run, rated.key, anew=not is_kept))
    measured = measured_usage(workspace, run, plan)
    owed = Owed(replies, judge_calls, partner_calls=usage.messages_owed(run) if plan.partner else 0)
    return estimate_of(plan, owed, prompt_tokens(workspace, run), measured)


def prompt_tokens(workspace: Workspace, run: int) -> float:
    """The mean of one, with what goes along: earlier messages, pictures and tools."""
    plan = plan_of(workspace.runs.get(run))
    empty = Conversation.of("")
    enclosed = [enclosures.around(empty).tokens for enclosures in workspace.usage.some_enclosures(run)]
    options = [empty.with_options(plan.options_of(variant)).tokens for variant in plan.asked_variants]
    worded = workspace.usage.prompt_words(run, first_turn_only=plan.last_turn_only) * _TOKENS_A_WORD
    return worded + statistics.fmean(enclosed or [0]) + statistics.fmean(options)


def measured_usage(workspace: Workspace, run: int, plan: Plan) -> Measured:
    models = [workspace.usage.of_model(run, model) for model in range(len(plan.models))]
    judges = [workspace.usage.of_judge(run, rater) for rater in plan.judges]
    return [*models, *judges, *([workspace.usage.of_partner(run)] if plan.partner else [])]


def usage_last_time(workspace: Workspace, origin: int, design: Design) -> Measured:
    """In the latest run of this stored design on the same models. What they read is left out: the prompts are new."""
    for run in workspace.runs.all():
        plan = plan_of(run)
        if plan.design == origin and [model.label for model in plan.called] == [model.label for model in design.called]:
            return [usage and usage._replace(read=None, cost=None) for usage in measured_usage(workspace, run.id, plan)]
    return ()
