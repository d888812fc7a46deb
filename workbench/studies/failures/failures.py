"""The replies that failed a check, were rated low or lost to another."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from workbench.analysis.values import Direction
from workbench.chat import without_reasoning
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.runs.results import Results
from workbench.runs.results.failing import failing_scores, measures_that_can_fail
from workbench.runs.results.stored_trials import counted
from workbench.store import Workspace
from workbench.store.runs.lookup import Trial, TrialFilter

MOST = 1200  # failures; those of later items are not read


@dataclass(frozen=True, slots=True)
class Failure:
    """One reply's failure on one measure."""

    trial: Trial  # the one that has the score; where the baseline lost, that is the winner
    side: int  # whose failure it is: a variant's number, or a model's where they are compared
    reason: str  # the judge's, if it gave one
    reply: Hashable  # the same for all failures of one reply
    is_the_baselines_loss: bool


@dataclass(frozen=True, slots=True)
class MeasureFailures:
    """All of one measure's, among the items that were read."""

    rated: RatedMeasure
    failures: list[Failure]
    scored: Counter[int]  # replies, by side
    items: list[int]  # the positions of those that have a score
    is_whole: bool  # whether those are all that have one


def read_failures(workspace: Workspace, results: Results) -> list[MeasureFailures]:
    """Of a large run, those of its first items, which are in random order."""
    run = results.run
    plan = results.plan
    assert run and plan
    scored = []
    for measure in measures_that_can_fail(results):
        assert measure.rated
        trials = counted(measure.every_turn, plan)
        is_compared = trials["variant"].cat.codes > 0 if _is_against_a_rival(measure.rated, plan) else True
        scored.append((measure.rated, trials[trials["score"].notna() & is_compared]))
    failing = [_failing(rated, plan, trials)["item"] for rated, trials in scored]
    positions = sorted(position for items in failing for position in items)
    horizon = max(positions[MOST], positions[0] + 1) if len(positions) > MOST else plan.items
    found = []
    for (rated, trials), items in zip(scored, failing, strict=True):
        within = tuple(sorted({position for position in items if position < horizon}))
        ids = []
        for scores in _ranges(rated, plan) if within else ():
            wanted = TrialFilter(scores=scores, positions=within, last_turn_only=plan.last_turn_only)
            ids += workspace.reading.matching(run.id, rated.key, wanted)
        failures = [_failure(plan, rated, trial) for trial in workspace.reading.get(sorted(ids))]
        read = trials[trials["item"] < horizon]
        sides = Counter(read["variant"].cat.codes.tolist())
        if _is_against_a_rival(rated, plan):
            sides[0] = len(read)
        found.append(MeasureFailures(rated, failures, sides, sorted(set(read["item"])), len(read) == len(trials)))
    return found


def _is_against_a_rival(rated: RatedMeasure, plan: Plan) -> bool:
    """A prompt that is checked alone is judged against its earlier replies, which are not of this run."""
    return rated.measure.against_baseline and not plan.against


def _ranges(rated: RatedMeasure, plan: Plan) -> list[tuple[float, float]]:
    """Where a variant wins, the baseline loses."""
    failing = failing_scores(rated.measure)
    assert failing
    if not _is_against_a_rival(rated, plan):
        return [failing]
    return [failing, (1 - failing[1], 1 - failing[0])]


def _failing(rated: RatedMeasure, plan: Plan, trials: pd.DataFrame) -> pd.DataFrame:
    return pd.concat(trials[trials["score"].between(*scores)] for scores in _ranges(rated, plan))


def _failure(plan: Plan, rated: RatedMeasure, trial: Trial) -> Failure:
    score = trial.score(rated.key)
    assert score.value is not None
    has_won = rated.measure.against_baseline and (score.value > 0.5) == (rated.measure.direction is Direction.HIGHER)
    model, variant = plan.baseline_of(trial.model, trial.variant) if has_won else (trial.model, trial.variant)
    judgments = () if score.corrected else score.judgments  # the judge then argued for the other verdict
    return Failure(
        trial=trial,
        side=model if plan.compares_models else variant,
        reason="\n".join(map(without_reasoning, judgments)).strip(),
        reply=(trial.position, model, variant, trial.repeat, trial.turn),
        is_the_baselines_loss=has_won,
    )
