"""Which scores count as failures."""

from dataclasses import dataclass

from workbench.analysis.values import Direction
from workbench.grading import Check, Measure
from workbench.grading.rating import Rates
from workbench.runs.results.results import MeasureResults, Results

_HAIR = 1e-9  # the middle itself is no failure


@dataclass(frozen=True, slots=True)
class RuleTally:
    """How often a run's replies failed one check."""

    name: str
    must_pass: bool
    failing_score: int
    failed: int
    replies: int  # that have a score


def rule_tallies(results: Results) -> list[RuleTally]:
    """The broken ones come first: those that must pass, and then the most often broken."""
    tallies = []
    for measure in results.measures:
        check = measure.rated.measure if measure.rated and not measure.rated.is_second_opinion else None
        if isinstance(check, Check) and check.failing_score is not None:
            scores = measure.trials["score"]
            failed = int((scores == check.failing_score).sum())
            tallies.append(RuleTally(measure.name, check.must_pass, check.failing_score, failed, int(scores.count())))
    return sorted(tallies, key=lambda tally: (not tally.failed, not tally.must_pass, -tally.failed))


def failing_scores(measure: Measure) -> tuple[float, float] | None:
    """The least and the most: a failed check, a loss, or the worse half of a rating's scale. None if none is bad."""
    can_fail = isinstance(measure, Check | Rates) or measure.against_baseline
    if not can_fail or measure.direction is Direction.NEITHER:
        return None
    scale = measure.score_scale
    middle = (scale.low + scale.high) / 2
    if measure.direction is Direction.HIGHER:
        return scale.low, middle - _HAIR
    return middle + _HAIR, scale.high


def measures_that_can_fail(results: Results) -> list[MeasureResults]:
    """None where the replies are not there to read."""
    if not results.run or not results.plan or results.plan.source.is_left_out:
        return []
    return [
        measure
        for measure in results.measures
        if measure.rated and not measure.rated.is_second_opinion and failing_scores(measure.rated.measure)
    ]
