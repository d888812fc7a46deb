"""Whether a run kept to its registered plan, and which of its results are exploratory."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.copies import without_copies
from workbench.experiments.registration import (
    MAIN_MEASURE,
    QUESTION,
    ChangedTerm,
    changes_since,
    hindsight_of,
    measure_topic,
)
from workbench.reports.text.planning.afterwards import asked_afterwards
from workbench.reports.text.planning.hypotheses import (
    outcome_in_words,
    plan_kept_in_words,
    stated_hypotheses,
    untested_in_words,
)
from workbench.runs.results import Results
from workbench.runs.results.hypotheses import HypothesisOutcome, outcome_of
from workbench.store import Workspace
from workbench.system.text.phrases import count, listing, moment

_SEEN = "chosen after results had been seen"


@dataclass(frozen=True, slots=True)
class Adherence:
    """How a run compares with its registered plan."""

    hypotheses: tuple[str, ...] = ()  # as they were registered; none if no plan was saved
    outcomes: tuple[str, ...] = ()  # whether each that has a test was supported
    verdict: str = ""
    changes: tuple[str, ...] = ()
    exploratory: tuple[str, ...] = ()  # sentences
    exploratory_measures: frozenset[str] = frozenset()  # their names

    def title_of(self, measure: str) -> str:
        return f"{measure} (exploratory)" if measure in self.exploratory_measures else measure


def adherence_of(results: Results) -> Adherence:
    plan = results.plan
    if plan is None:
        return Adherence()
    if results.planned:
        return _of_another_question(results, results.planned)
    changes = changes_since(plan.registration, plan) if plan.registration else []
    measures, sentences = _exploratory(plan, {change.topic for change in changes})
    if plan.registration is None:
        return Adherence(exploratory=sentences, exploratory_measures=measures)
    said = (*map(change_in_words, changes), *_changes_in_scoring(results))
    outcomes = [outcome_of(hypothesis, results) for hypothesis in plan.registration.tied]
    told = []
    for number, outcome in enumerate(outcomes, 1):
        is_exploratory = outcome.hypothesis.test.measure in measures
        told.append(
            outcome_in_words(number, outcome, is_exploratory=is_exploratory, is_provisional=results.provisional)
        )
    return Adherence(
        hypotheses=tuple(stated_hypotheses(plan.registration)),
        outcomes=tuple(told),
        verdict=_verdict(results, plan, len(said), outcomes),
        changes=said,
        exploratory=sentences,
        exploratory_measures=measures,
    )


def _of_another_question(results: Results, planned: Plan) -> Adherence:
    """The registered hypotheses are named, and nothing here counts for or against them."""
    hypotheses = []
    verdict = ""
    if planned.registration:
        hypotheses = stated_hypotheses(planned.registration)
        verdict = "That plan was saved for another question. These results do not test it."
    return Adherence(
        hypotheses=tuple(hypotheses),
        verdict=verdict,
        exploratory=(asked_afterwards(results),),
        exploratory_measures=frozenset(measure.name for measure in results.measures),
    )


def exploratory_if_launched(workspace: Workspace, plan: Plan) -> str:
    """What the report would say of a run that is launched now, because of the results that could be seen."""
    seen = [plan_of(run) for run in without_copies(workspace.runs.all()) if workspace.trials.has_replies(run.id)]
    _, sentences = _exploratory(plan.but(hindsight=hindsight_of(plan, seen)), set())
    if not sentences:
        return ""
    return (
        "An earlier run compared some of these wordings on these items, so the report will say: "
        f"“{' '.join(sentences)}” Other items avoid that."
    )


def change_in_words(change: ChangedTerm) -> str:
    if change.planned is None:
        return f"{change.topic} was added: {_closed(change.done)}"
    if change.done is None:
        return f"{change.topic} was dropped."
    if change.planned == change.done:
        return f"{change.topic} was edited."
    return f"{change.topic} was changed. Planned: {_closed(change.planned)} Done: {_closed(change.done)}"


def _closed(text: str | None) -> str:
    text = text or ""
    return text if text.rstrip("”").endswith((".", "?", "!")) else f"{text}."


def _changes_in_scoring(results: Results) -> list[str]:
    said = []
    for measure in results.measures:
        if corrected := int(measure.trials["corrected"].sum()):
            said.append(f"On “{measure.name}”, the experimenter corrected {count(corrected, 'grade')}.")
        if read := int(measure.trials["read_by_a_model"].sum()):
            said.append(f"On “{measure.name}”, a model was asked to read {count(read, 'reply', 'replies')}.")
    return said


def _verdict(results: Results, plan: Plan, changes: int, outcomes: Sequence[HypothesisOutcome]) -> str:
    registration = plan.registration
    assert registration
    said = [
        f"A plan was saved on {moment(registration.saved)}, before the launch (design fingerprint {registration.hash})."
    ]
    if registration.earlier_runs:
        said.append(
            f"By then, the results of {count(registration.earlier_runs, 'run')} on the same data could be seen."
        )
    if launches := plan.hindsight.earlier_launches:
        said.append(f"{count(launches, 'earlier run was', 'earlier runs were')} launched under the same plan.")
    if changes:
        said.append(f"The run departed from the plan in {count(changes, 'way')}.")
    elif not results.provisional:
        said.append(plan_kept_in_words(registration, outcomes))
    if results.provisional:
        asked = f"{results.items_asked:,} of {count(plan.items, 'item')}"
        said.append(f"The run was not finished, so the plan is not yet fulfilled: it had reached {asked}.")
    return " ".join([*said, *untested_in_words(registration, outcomes)])


def _exploratory(plan: Plan, changed: set[str]) -> tuple[frozenset[str], tuple[str, ...]]:
    """The names of the measures whose results are, and the reasons. `changed` has the topics that left the plan."""
    rated = plan.rated_measures
    late = {*plan.late_measures, *plan.hindsight.measures, *plan.leads}
    seen = [entry.name for entry in rated if entry.source.name in late or entry.is_second_opinion]
    unplanned = [
        entry.name for entry in rated if entry.name not in seen and measure_topic(entry.source.name) in changed
    ]
    names = {*seen, *unplanned}
    sentences = []
    if plan.hindsight.question or QUESTION in changed:
        reason = _SEEN if plan.hindsight.question else "not the one in the plan"
        sentences.append(f"The question was {reason}, so every test is exploratory.")
        names |= {entry.name for entry in rated}
    if plan.hindsight.main_measure or MAIN_MEASURE in changed:
        reason = _SEEN if plan.hindsight.main_measure else "not the one in the plan"
        sentences.append(f"The main measure was {reason}, so the finding is exploratory.")
        names |= {entry.name for entry in rated if entry.source == plan.main.source and not entry.is_second_opinion}
    for group, reason in ((seen, _SEEN), (unplanned, "not in the plan in this form")):
        if group:
            verb, result = ("was", "its") if len(group) == 1 else ("were", "their")
            quoted = listing(f"“{name}”" for name in group)
            sentences.append(f"{quoted} {verb} {reason}, so {result} results are exploratory.")
    return frozenset(names), tuple(sentences)
