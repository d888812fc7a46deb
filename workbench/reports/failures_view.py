"""All that the Failures view shows, worked out off the window's thread."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.levels import are_shown_as_levels, shown_variants
from workbench.reports.charts.figures import Axis, Mark, Rows
from workbench.reports.text.studies import failure_kinds
from workbench.reports.text.trial_words import item_texts, reply_in_a_line
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.runs.failure_notes import FailureNotes, FoundCheck
from workbench.store.runs.lookup import TrialFilter
from workbench.studies.failures.failures import Failure
from workbench.studies.failures.kinds import FailureKind, FailureKinds
from workbench.system.text.phrases import distinct_names, quoted, shorten

_EXAMPLES = 2
_LONGEST = 220  # characters of an example's text


@dataclass(frozen=True, slots=True)
class FailureExample:
    """One failed reply, in short."""

    side: str
    asked: str
    reply: str
    reason: str


@dataclass(frozen=True, slots=True)
class KindView:
    """One kind, or the rest."""

    key: str
    name: str
    origin: str
    counts: str
    examples: list[FailureExample]
    measure: str  # by which its replies are shown
    trials: TrialFilter
    offered_check: FoundCheck | None = None
    made_check: FoundCheck | None = None


@dataclass(frozen=True, slots=True)
class FailuresView:
    """A mark of the chart leads to the number of its kind."""

    headline: str
    caution: str
    kinds: list[KindView]
    chart: Rows


def failures_view_of(workspace: Workspace, results: Results, found: FailureKinds) -> FailuresView:
    assert results.run
    notes = workspace.failure_notes.of(results.run.id)
    views = [_kind_view(workspace, results, kind, notes) for kind in found.kinds]
    rows = [[kind] for kind in found.kinds]
    if found.rest:
        views.append(_rest_view(workspace, results, found.rest))
        rows.append(found.rest)
    return FailuresView(
        headline=failure_kinds.failures_headline(found, views[0].name if views else ""),
        caution=failure_kinds.failures_caution(found),
        kinds=views,
        chart=_chart(results, distinct_names(view.name for view in views), rows),
    )


def _kind_view(workspace: Workspace, results: Results, kind: FailureKind, notes: FailureNotes) -> KindView:
    assert results.plan
    name = failure_kinds.kind_name(kind)
    origin = failure_kinds.kind_origin(kind, has_checks=any(measure.evidence.failures for measure in results.measures))
    check = None
    if kind.is_a_pattern:
        check = FoundCheck(
            name=failure_kinds.check_name(kind), question=failure_kinds.check_question(results.plan, kind)
        )
        if label := notes.labels.get(kind.key):
            name = f"{label.name} (model-labelled)"
            origin = f"{origin} The name is by {label.model}, and may be wrong."
            check = FoundCheck(name=f"Free of: {label.name}", question=label.question or check.question)
    return KindView(
        key=kind.key,
        name=name,
        origin=origin,
        counts=_counts(results, [kind]),
        examples=[_example(workspace, results, kind, failure) for failure in kind.examples(_EXAMPLES)],
        measure=kind.rated.name,
        trials=_trials([kind]),
        offered_check=check,
        made_check=notes.checks.get(kind.key),
    )


def _rest_view(workspace: Workspace, results: Results, rest: Sequence[FailureKind]) -> KindView:
    largest = rest[0]
    return KindView(
        key="",
        name="The rest",
        origin=f"These fit none of the kinds above. They failed on {quoted(kind.rated.name for kind in rest)}.",
        counts=_counts(results, rest),
        examples=[_example(workspace, results, largest, failure) for failure in largest.examples(_EXAMPLES)],
        measure=largest.rated.name,
        trials=_trials(rest),
    )


def _trials(kinds: Sequence[FailureKind]) -> TrialFilter:
    return TrialFilter(ids=tuple(failure.trial.id for kind in kinds for failure in kind.failures))


def _tallies(results: Results, kinds: Sequence[FailureKind]) -> dict[str, int]:
    """By side, in the order of the other charts."""
    analysis = results.analysis
    failed = Counter(analysis.variants[failure.side] for kind in kinds for failure in kind.failures)
    return {side: failed[side] for side in shown_variants(analysis)}


def _out_of(results: Results, kinds: Sequence[FailureKind], side: str, failed: int) -> str:
    """The failures of several measures are out of no one number."""
    if len(kinds) > 1:
        return f"{failed:,}"
    return f"{failed:,} of {kinds[0].scored[results.analysis.variants.index(side)]:,}"


def _counts(results: Results, kinds: Sequence[FailureKind]) -> str:
    tallies = _tallies(results, kinds)
    return "  ·  ".join(f"{side}: {_out_of(results, kinds, side, failed)}" for side, failed in tallies.items())


def _chart(results: Results, names: Sequence[str], rows: Sequence[Sequence[FailureKind]]) -> Rows:
    marks = []
    for row, kinds in enumerate(rows):
        for series, (side, failed) in enumerate(_tallies(results, kinds).items()):
            text = _out_of(results, kinds, side, failed)
            marks.append(Mark(failed, row, text, f"{names[row]}\n{side}: {text}", series, leads_to=row))
    axis = Axis("Failures", 0, max([1, *(mark.x for mark in marks)]), whole=True)
    caption = "The bars are plain counts, and a gap between two of them may be luck."
    if len(results.measures) > 1:
        caption += " A reply that fails on two measures may be in two bars."
    if len(results.analysis.models) > 1:
        caption += f" The {'prompts' if results.compares_models else 'models'} are counted together."
    sides = shown_variants(results.analysis)
    return Rows(
        "Why replies fail", caption, names, sides, axis, marks, is_ordered=are_shown_as_levels(results.analysis)
    )


def _example(workspace: Workspace, results: Results, kind: FailureKind, failure: Failure) -> FailureExample:
    plan = results.plan
    assert results.run and plan
    trial = failure.trial
    if failure.is_the_baselines_loss:
        trial = workspace.reading.beside(results.run.id, trial, plan.compares_models)[0]
    return FailureExample(
        side=results.analysis.variants[failure.side],
        asked=shorten(item_texts(plan, trial), _LONGEST),
        reply=shorten(trial.said or reply_in_a_line(trial), _LONGEST),
        reason=shorten(failure_kinds.reason_for(plan, kind, failure), _LONGEST),
    )
