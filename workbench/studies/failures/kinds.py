"""Sorts each measure's failures: by the judge's reasons, and what is left by the inputs on which they gather."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from workbench.experiments.plan import Plan, RatedMeasure
from workbench.experiments.plan.used_columns import own_texts
from workbench.grading import Check
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.runs.lookup import Trial
from workbench.studies.failures.failures import MOST, Failure, MeasureFailures, read_failures
from workbench.studies.failures.groups import FEWEST, groups_of
from workbench.studies.failures.topics import failing_topics
from workbench.studies.failures.words import words_of
from workbench.system.progress import Progress

_MOST_KINDS = 7
_OTHER_INPUTS = 400  # with which the failing ones are compared
_RETOLD = 0.75  # of a kind of lost comparisons, for it to be the same problem as a failed check


class Ground(Enum):
    """What the failures of a kind have in common."""

    REASON = auto()  # the judge gives a like reason
    INPUT = auto()  # their inputs are alike, and fail more often than the others
    UNREADABLE = auto()  # no answer could be read in them
    MEASURE = auto()  # only the measure that they fail
    REMAINDER = auto()  # the same, where that measure has other kinds too


@dataclass(frozen=True, slots=True)
class FailureKind:
    """Failures that seem alike. It is a lead, since it was found by looking at them."""

    ground: Ground
    rated: RatedMeasure
    failures: list[Failure]  # the most typical first
    scored: Counter[int]  # the measure's replies, by side
    words: Sequence[str] = ()

    @property
    def is_a_pattern(self) -> bool:
        """Whether it says more than its measure does."""
        return self.ground in (Ground.REASON, Ground.INPUT)

    @property
    def key(self) -> str:
        """The same for as long as it has the same replies."""
        ids = sorted(failure.trial.id for failure in self.failures)
        return hashlib.sha256(repr((self.rated.name, ids)).encode()).hexdigest()[:16]

    def examples(self, most: int) -> list[Failure]:
        """Each of another item."""
        by_item: dict[int, Failure] = {}
        for failure in self.failures:
            by_item.setdefault(failure.trial.position, failure)
        return list(by_item.values())[:most]


@dataclass(frozen=True, slots=True)
class FailureKinds:
    """A run's failures. Each is in one of the kinds or in the rest, but for a loss that a failed check explains."""

    kinds: list[FailureKind]  # the largest first
    rest: list[FailureKind]  # one for each measure that has any
    sample: int | None  # how many items were read, if not all

    @property
    def failures(self) -> int:
        return sum(len(kind.failures) for kind in (*self.kinds, *self.rest))

    @property
    def replies(self) -> int:
        """Those that failed on anything."""
        return len({failure.reply for kind in (*self.kinds, *self.rest) for failure in kind.failures})

    @property
    def patterns(self) -> list[FailureKind]:
        return [kind for kind in self.kinds if kind.is_a_pattern]


def kinds_of_failure(workspace: Workspace, results: Results, progress: Progress) -> FailureKinds:
    assert results.run and results.plan
    plan = results.plan
    progress.show("Reading the failures")
    measures = read_failures(workspace, results)
    inputs = {}
    if plan.source.columns:
        for item in workspace.runs.frozen_items(results.run.id, _OTHER_INPUTS):
            inputs[item.position] = own_texts(plan, item.cells)[0]
    broken = [_replies(own.failures) for own in measures if isinstance(own.rated.measure, Check)]
    kinds = [kind for measure in measures for kind in _kinds_of(measure, plan, inputs, broken, progress)]
    kinds.sort(key=lambda kind: -len(kind.failures))
    common = [kind for kind in kinds if len(kind.failures) >= FEWEST]
    if common and len(kinds) - len(common) > 1:  # odd failures would crowd the chart
        kinds = common
    kinds = kinds[:_MOST_KINDS]
    rest = []
    for measure in measures:
        left = _left(_unexplained(measure, broken), [kind for kind in kinds if kind.rated == measure.rated])
        if left:
            rest.append(FailureKind(Ground.MEASURE, measure.rated, left, measure.scored))
    rest.sort(key=lambda kind: -len(kind.failures))
    items = {position for measure in measures for position in measure.items}
    return FailureKinds(kinds, rest, None if all(measure.is_whole for measure in measures) else len(items))


def input_of(plan: Plan, trial: Trial) -> str:
    return own_texts(plan, trial.cells)[0] if plan.source.columns else ""


def _kinds_of(
    measure: MeasureFailures, plan: Plan, inputs: dict[int, str], broken: Sequence[set[Hashable]], progress: Progress
) -> list[FailureKind]:
    """`broken` has the replies that failed each check."""
    rated = measure.rated
    kinds = []
    unreadable = [failure for failure in measure.failures if failure.trial.score(rated.key).status == "invalid"]
    if unreadable:
        kinds.append(FailureKind(Ground.UNREADABLE, rated, unreadable, measure.scored))
    patterns = _by_reason(measure, _left(measure.failures, kinds), plan, progress)
    patterns = [kind for kind in patterns if not _is_told_by_a_check(kind, broken)]
    left = _left(_unexplained(measure, broken), kinds)
    if inputs and _has_topics(rated, plan):
        patterns += _by_input(measure, _left(left, patterns), plan, inputs, progress)
    left = _left(left, patterns)
    if left and not patterns:
        kinds.append(FailureKind(Ground.MEASURE, rated, left, measure.scored))
    elif left and isinstance(rated.measure, Check) and len(plan.rated_measures) > 1:
        kinds.append(FailureKind(Ground.REMAINDER, rated, left, measure.scored))
    return kinds + patterns


def _has_topics(rated: RatedMeasure, plan: Plan) -> bool:
    """A rule fails on the inputs that call for it, which is no news, and a fixed check says by itself why it failed."""
    return rated == plan.main or (rated.judge is not None and not rated.measure.must_pass)


def _replies(failures: Sequence[Failure]) -> set[Hashable]:
    return {failure.reply for failure in failures}


def _unexplained(measure: MeasureFailures, broken: Sequence[set[Hashable]]) -> list[Failure]:
    """A reply that fails a check is likely to lose for it too, which is no second problem."""
    if not measure.rated.measure.against_baseline:
        return measure.failures
    return [failure for failure in measure.failures if not any(failure.reply in failed for failed in broken)]


def _is_told_by_a_check(kind: FailureKind, broken: Sequence[set[Hashable]]) -> bool:
    """Whether its replies lost for failing one, or its reasons only repeat its own check's name."""
    measure = kind.rated.measure
    if measure.against_baseline:
        own = _replies(kind.failures)
        return any(len(own & failed) > _RETOLD * len(own) for failed in broken)
    named = words_of(measure.name, is_english=True)
    return isinstance(measure, Check) and words_of(" ".join(kind.words), is_english=True).keys() <= named.keys()


def _by_reason(
    measure: MeasureFailures, failures: Sequence[Failure], plan: Plan, progress: Progress
) -> list[FailureKind]:
    explained = [failure for failure in failures if failure.reason][:MOST]
    cases = [failure.trial.id if plan.fixed_items else failure.trial.position for failure in explained]
    inputs = [input_of(plan, failure.trial) for failure in explained]
    kinds = []
    for group in groups_of([failure.reason for failure in explained], cases, progress, inputs):
        own = [explained[place] for place in group.places]
        kinds.append(FailureKind(Ground.REASON, measure.rated, own, measure.scored, group.words))
    return kinds


def _by_input(
    measure: MeasureFailures, failures: Sequence[Failure], plan: Plan, others: dict[int, str], progress: Progress
) -> list[FailureKind]:
    """The failing inputs are grouped among others, since a common topic would else pass for a cause."""
    by_item: dict[int, list[Failure]] = {}
    for failure in failures:
        by_item.setdefault(failure.trial.position, []).append(failure)
    if len(by_item) < FEWEST:
        return []
    inputs = {position: others[position] for position in measure.items if position in others}
    inputs |= {position: input_of(plan, own[0].trial) for position, own in by_item.items()}
    positions = list(inputs)
    tallies = [len(by_item.get(position, ())) for position in positions]
    searches = sum(_has_topics(rated, plan) for rated in plan.rated_measures)
    kinds = []
    for topic in failing_topics(groups_of(list(inputs.values()), positions, progress), tallies, searches):
        own = [failure for place in topic.places for failure in by_item.get(positions[place], ())]
        kinds.append(FailureKind(Ground.INPUT, measure.rated, own, measure.scored, topic.words))
    return kinds


def _left(failures: Sequence[Failure], kinds: Sequence[FailureKind]) -> list[Failure]:
    sorted_already = {failure.trial.id for kind in kinds for failure in kind.failures}
    return [failure for failure in failures if failure.trial.id not in sorted_already]
