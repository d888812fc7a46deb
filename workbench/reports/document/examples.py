"""Chooses the replies that show best how a variant differs from the baseline."""

from dataclasses import dataclass, replace

from workbench.analysis.standing import Standing
from workbench.experiments.plan import RatedMeasure
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.runs.lookup import Trial

_EXAMPLES = 2
_MOST_DECISIONS = 6
_CANDIDATES = 20  # of the largest differences, to find an item that is not taken


@dataclass(frozen=True, slots=True)
class Example:
    """One item on which a variant and the baseline are far apart."""

    standing: Standing
    is_worse: bool
    rated: RatedMeasure
    trial: Trial  # the variant's
    sides: list[Trial]  # the baseline's and the variant's


def telling_examples(workspace: Workspace, results: Results) -> list[Example]:
    """The largest difference on what decided the verdict, then the largest that speaks for the other side."""
    found: list[Example] = []
    for standing, is_worse in _places(results):
        has_that_side = any(example.is_worse == is_worse for example in found)
        if has_that_side and standing is found[0].standing:
            continue
        taken = [example.trial.position for example in found]
        example = _largest(workspace, results.by(standing.measure), standing=standing, is_worse=is_worse, taken=taken)
        if example:
            found.append(example)
    others = sorted(found[1:], key=lambda example: example.is_worse == found[0].is_worse)
    return (found[:1] + others)[:_EXAMPLES]


def _places(results: Results) -> list[tuple[Standing, bool]]:
    """Where to look, the most telling first: a measure of a variant, and whether for a loss."""
    places = []
    for decision in results.decisions[:_MOST_DECISIONS]:
        clear = [other for other in decision.others if other.comparison.found and other not in decision.deciding]
        for standing in (*decision.deciding, decision.main, *clear):
            places.append((standing, standing.gain < 0))
        places.append((decision.main, decision.main.gain >= 0))
    doubted = {measure.name for measure in results.measures if measure.people and measure.people.overturns}
    return [(standing, is_worse) for standing, is_worse in places if standing.measure not in doubted]


def _largest(
    workspace: Workspace, results: Results, *, standing: Standing, is_worse: bool, taken: list[int]
) -> Example | None:
    plan = results.plan
    rated = results.shown.rated
    assert results.run and plan and rated
    wanted = results.analysis.setting.gain(-1 if is_worse else 1)
    if not wanted:
        return None
    trials = results.trials_of(standing.comparison.variant, standing.comparison.model)
    trials = replace(trials, moved=1 if wanted > 0 else -1, largest_first=True)
    ids = workspace.reading.matching(results.run.id, rated.key, trials, results.compares_models)
    for trial in workspace.reading.get(ids[:_CANDIDATES]):
        if trial.position not in taken:
            beside = workspace.reading.beside(results.run.id, trial, plan.compares_models)
            sides = [side for side in beside if side.id == trial.id or plan.is_baseline(side.model, side.variant)]
            return Example(standing=standing, is_worse=is_worse, rated=rated, trial=trial, sides=sides)
    return None
