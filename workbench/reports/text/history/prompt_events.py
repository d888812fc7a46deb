"""What happened to a prompt, run by run, from each run's own findings."""

from collections.abc import Sequence
from datetime import date

from workbench.analysis.claims import PairClaim
from workbench.analysis.values import Comparison
from workbench.grading import Check
from workbench.reports.text.history.changes import Account, accounts_of, judge_change
from workbench.runs.prompt_links import PromptRun, runs_of_prompt
from workbench.runs.results import History, Results, results_of_run
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, day, listing

_MOST_EVENTS = 4
_MOST_RUNS = 12  # each is analysed afresh
_MOST_NAMED = 2


def events_of(workspace: Workspace, prompt: int, history: History, progress: Progress) -> list[str]:
    """The latest few, oldest first, each with its day. A check that found nothing new is no event."""
    taken = {occasion.version for occasion in history.occasions if occasion.was_taken}
    finished = [asked for asked in runs_of_prompt(workspace, prompt) if asked.run.state == "done"]
    events: list[str] = []
    for asked in finished[:_MOST_RUNS]:
        progress.check()
        results = results_of_run(workspace, asked.run.id)
        said = [_of_account(asked, results, account) for account in accounts_of(results)]
        said += [_of_decision(asked, results, decision, taken) for decision in results.decisions]
        said.append(judge_change(results.changes))
        when = day(date.fromtimestamp(asked.run.created))
        events[:0] = [f"{when}: {event}" for event in said if event]
        if len(events) >= _MOST_EVENTS:
            break
    return events[-_MOST_EVENTS:]


def _of_account(asked: PromptRun, results: Results, account: Account) -> str:
    if not account.told:
        if asked.plan.is_recheck:
            return ""
        return f"Version {asked.versions[0].number} was tested by itself. {account.headline}"
    lead = account.told[0]
    if lead.now.variant not in asked.versions or not lead.is_since_last:
        return ""
    if lead.may_be_the_graders or not lead.before.is_same_prompt or not lead.shift.gain:
        return account.headline
    moved = [_moved(results, change.rated.name, change.comparison) for change in account.told]
    cause = "The model changed, and version" if lead.has_another_model else "Version"
    how = "worse" if lead.is_worse else "better"
    return f"{cause} {asked.versions[lead.now.variant].number} did {how} than before on {_few(moved)}."


def _of_decision(asked: PromptRun, results: Results, decision: PairClaim, taken: set[int]) -> str:
    numbers = {asked.plan.variants[place].name: version.number for place, version in asked.versions.items()}
    old, new = numbers.get(decision.baseline), numbers.get(decision.variant)
    if old is None or new is None or old == new:
        return ""
    opening = f"Version {new}" if new in taken else f"Version {new}, not taken,"
    if len(asked.plan.models) > 1:
        opening = f"With {decision.model}, {opening.lower()}"
    clear = [
        standing
        for standing in (*decision.others, decision.main)
        if standing.comparison.found and not standing.is_by_order
    ]
    if any(challenge.leaves and not challenge.is_about_harm for challenge in decision.challenges):
        clear = []
    gains = [_moved(results, standing.measure, standing.comparison) for standing in clear if standing.gain > 0]
    losses = [_moved(results, standing.measure, standing.comparison) for standing in clear if standing.gain < 0]
    if losses:
        but = f", but better on {_few(gains)}" if gains else ""
        return f"{opening} did worse than version {old} on {_few(losses)}{but}."
    if decision.objection and decision.objection.is_about_harm:
        return f"{opening} was tried against version {old}, and may do harm. Its results say where."
    if gains:
        return f"{opening} did better than version {old} on {_few(gains)}."
    return f"{opening} was not shown to do better or worse than version {old}."


def _moved(results: Results, name: str, comparison: Comparison) -> str:
    own = next(measure for measure in results.measures if measure.name == name)
    measure = own.rated.measure if own.rated else None
    means = comparison.baseline_mean or 0, comparison.mean or 0
    if measure is None or measure.against_baseline:
        return f"“{name}”"
    is_one_reply_an_input = results.plan and results.plan.repeats == 1 and not results.plan.later_turns
    if isinstance(measure, Check) and measure.failing_score is not None and is_one_reply_an_input:
        before, now = (round(comparison.n * abs(1 - measure.failing_score - mean)) for mean in means)
        return f"“{name}” ({before:,} → {now:,} of {comparison.n:,} failed)"
    return f"“{name}” ({own.analysis.scale.mean(means[0])} → {own.analysis.scale.mean(means[1])})"


def _few(measures: Sequence[str]) -> str:
    more = len(measures) - _MOST_NAMED
    return listing([*measures[:_MOST_NAMED], count(more, "other")] if more > 0 else measures)
