"""A run, or a table of trials from elsewhere, analysed once for every view of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, get_args

from workbench.analysis.advice import by_order_warnings
from workbench.analysis.decision import Decision, Evidence, decide
from workbench.analysis.findings import Finding, findings
from workbench.analysis.pairs import pairs
from workbench.analysis.people_findings import people_cautions
from workbench.analysis.readings import Readings, doubtful_readings
from workbench.analysis.values import Analysis
from workbench.experiments.checks import unfilled_placeholders
from workbench.experiments.identity import same_series
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.grading import Check
from workbench.grading.accuracy import Accuracy
from workbench.grading.scores import Status
from workbench.providers.notes import Reasons
from workbench.runs.people import Raters, raters_of, with_human
from workbench.store import Run, Workspace
from workbench.store.trial_reading import TrialFilter
from workbench.system.phrasing import count, listing
from workbench.tasks import TASKS

if TYPE_CHECKING:
    import pandas as pd

    from workbench.analysis.people import CheckByPeople

STATUSES: tuple[Status, ...] = get_args(Status)
_NOT_RATED_YET = "People alone score this measure, and nobody has rated a reply yet."
_FEWEST_FOR_A_PILOT = 20  # items


@dataclass(frozen=True, slots=True, eq=False)
class MeasureResults:
    """The run as one measure sees it."""

    trials: "pd.DataFrame"  # with this measure's status and score; after a follow-up, only the last turns
    every_turn: "pd.DataFrame"
    evidence: Evidence
    findings: list[Finding]
    cautions: list[str]
    counts: dict[str, int]
    unscored: dict[tuple[str, str], int]  # by model and variant: trials that failed or are unrated
    rated: RatedMeasure | None = None  # None for another tool's table
    readings: Readings | None = None  # of a measure that reads an answer, if any is in doubt
    people: "CheckByPeople | None" = None  # their check on its scores
    raters: Raters | None = None

    @property
    def grader(self) -> str:
        return "the rule" if self.rated and not self.rated.judge else "the judge"

    @property
    def analysis(self) -> Analysis:
        return self.evidence.analysis

    @property
    def name(self) -> str:
        return self.analysis.measure


@dataclass(frozen=True, slots=True, eq=False)
class Results:
    """`trials`, `analysis`, `findings`, `cautions` and `counts` are those of the measure that is shown."""

    name: str
    measures: list[MeasureResults]  # the main one first
    shown: MeasureResults
    run: Run | None = None
    plan: Plan | None = None

    def by(self, measure: str | None) -> "Results":
        """Shown by the measure of that name, or else by the main one."""
        return replace(self, shown=next((each for each in self.measures if each.name == measure), self.measures[0]))

    @property
    def trials(self) -> "pd.DataFrame":
        return self.shown.trials

    @property
    def analysis(self) -> Analysis:
        return self.shown.analysis

    @property
    def findings(self) -> list[Finding]:
        return self.shown.findings

    @property
    def cautions(self) -> list[str]:
        return self.shown.cautions

    @property
    def counts(self) -> dict[str, int]:
        return self.shown.counts

    @property
    def needs_deciding(self) -> bool:
        """Whether the headline is a choice between the baseline and the others, with several things to weigh."""
        return self.has_more_to_weigh and self.analysis.setting.question in ("baseline", "models")

    @property
    def has_more_to_weigh(self) -> bool:
        """Than the main measure's finding."""
        return len(self.measures) > 1 or bool(self.plan and (self.plan.measures or self.plan.compares_models))

    @property
    def compares_models(self) -> bool:
        """If so, the tables and analyses have the models as their variants, and the variants as their models."""
        return self.analysis.setting.across_models

    def as_stored(self, trials: TrialFilter) -> TrialFilter:
        """A filter that numbers variants and models as the analysis does, for the store."""
        if self.plan and self.plan.follow_ups and trials.turn is None:
            trials = replace(trials, last_turn_only=True)
        return replace(trials, variant=trials.model, model=trials.variant) if self.compares_models else trials

    def trials_of(self, variant: str, model: str) -> TrialFilter:
        return self.as_stored(TrialFilter(self.analysis.variants.index(variant), self.analysis.models.index(model)))

    @property
    def decisions(self) -> list[Decision]:
        """A judge that was asked later has no say."""
        return decide([each.evidence for each in self.measures if not (each.rated and each.rated.is_second_opinion)])

    @property
    def provisional(self) -> bool:
        return any(each.counts["pending"] for each in self.measures)

    @property
    def items_asked(self) -> int:
        trials = self.shown.every_turn
        return int(trials.loc[trials["status"] != "pending", "item"].nunique())

    @property
    def groups(self) -> list[str]:
        return sorted(self.trials["group"].cat.categories) if "group" in self.trials else []


def named(trials: "pd.DataFrame", plan: Plan) -> "pd.DataFrame":
    """Stored trials know their variant and model by number."""
    import pandas as pd

    names = {"variant": [each.name for each in plan.variants], "model": [each.label for each in plan.models]}
    for column, categories in names.items():
        trials[column] = pd.Categorical.from_codes(trials[column], pd.Index(categories))
    return trials


def counted(trials: "pd.DataFrame", plan: Plan) -> "pd.DataFrame":
    """The trials that the finding is about."""
    from workbench.analysis.samples import last_turns

    return last_turns(trials) if plan.follow_ups else trials


def results_of_run(workspace: Workspace, id: int) -> Results:
    run = workspace.runs.get(id)
    plan = plan_of(run)
    rated = plan.rated_measures
    own = plan.own_measure(plan.labels)
    has_labels = TASKS[plan.task].has_labels
    with_parsed = [each.key for each in rated if each.measure.against_baseline or (has_labels and each.measure == own)]
    facts, scores = workspace.frames.whole(id, [each.key for each in rated], with_parsed)
    facts = named(facts, plan)
    if plan.compares_models:
        facts = facts.rename(columns={"variant": "model", "model": "variant"})
    tables = [facts.assign(**{str(name): columns[name] for name in columns}) for columns in scores]
    raters = [raters_of(workspace, id, each) for each in rated]
    tables = [_with_people(*each, plan) for each in zip(tables, rated, raters, strict=True)]
    results = [counted(table, plan) for table in tables]
    analyses = _analyses(plan, rated, results)
    notes = _notes(run, plan)
    is_named = len(rated) > 1 or own is None or plan.compares_models
    measures = [
        replace(measure_results(result, table, analysis, notes, each, is_named), raters=who)
        for result, table, analysis, each, who in zip(results, tables, analyses, rated, raters, strict=True)
    ]
    for other in measures[1:]:
        measures[0].cautions.extend(_about_another_measure(other))
    return Results(run.name, measures, measures[0], run, plan)


def earlier_disagreement(workspace: Workspace, plan: Plan) -> float | None:
    """How far the variants disagreed on the main measure in the latest finished run of this experiment."""
    for run in workspace.runs.all():
        earlier = plan_of(run)
        if run.state == "done" and same_series(plan, earlier) and earlier.main_name == plan.main_name:
            comparisons = results_of_run(workspace, run.id).analysis.comparisons
            return max((each.disagreement for each in comparisons if each.n >= _FEWEST_FOR_A_PILOT), default=None)
    return None


def _with_people(trials: "pd.DataFrame", rated: RatedMeasure, raters: Raters | None, plan: Plan) -> "pd.DataFrame":
    """A measure that people alone score is about the sample that they rated. Any other gets their scores too."""
    if rated.measure.by_people:
        return trials[trials["status"] != "unrated"] if trials["score"].notna().any() else trials
    return with_human(trials, raters, plan) if raters else trials


def _analyses(plan: Plan, rated: Sequence[RatedMeasure], tables: Sequence["pd.DataFrame"]) -> list[Analysis]:
    """The secondary measures share one correction. Any other is tested by itself."""
    from workbench.analysis.comparing import analyze, analyze_together, uncorrected

    found = {}
    secondary = {}
    for place, (each, table) in enumerate(zip(rated, tables, strict=True)):
        if place == 0 or each.is_second_opinion:
            found[place] = analyze(table, plan.setting(each))
        elif each.measure.must_pass:
            found[place] = uncorrected(table, plan.setting(each))
        else:
            secondary[place] = (table, plan.setting(each))
    found |= zip(secondary, analyze_together(list(secondary.values())), strict=True)
    return [found[place] for place in range(len(rated))]


def _notes(run: Run, plan: Plan) -> list[str]:
    notes = [note.text for note in run.notes if not isinstance(note, Reasons)]  # the models' settings tell of that
    if plan.grown:
        notes.append("The sample was sized after results could be seen, so the intervals are anytime-valid ones.")
    if plan.sealing:
        notes += plan.sealing.notes
    if plan.follow_ups:
        notes.append("The figures are those of the last turn, after the follow-up.")
    if plan.blocks > 1 and len({plan.follow_up_of(variant) for variant in plan.variants}) > 1:
        notes.append("Each follow-up has one wording, so what is due to it holds only for that sentence.")
    late = [f"“{measure.name}”" for measure in plan.measures if measure.name in plan.late_measures]
    if late:
        notes.append(f"Added or changed after the launch, so for exploring only: {listing(late)}.")
    if plan.was_read_by_older_rules:
        notes.append("An earlier Tonebench graded this run, and it misread some replies. Grade it again, at no cost.")
    if plan.has_had_many_tries:
        notes.append(
            f"This is try {plan.try_number} on the same inputs, so a winner may fit only these. It needs fresh ones."
        )
    return notes + unfilled_placeholders(plan) + plan.source.notes() + plan.self_judged


def measure_results(
    trials: "pd.DataFrame",
    every_turn: "pd.DataFrame",
    analysis: Analysis,
    notes: list[str],
    rated: RatedMeasure | None,
    is_named: bool,
) -> MeasureResults:
    from workbench.analysis.breakdowns import failures, unscored, unscored_replies
    from workbench.analysis.cautions import cautions
    from workbench.analysis.people import check_by_people

    counts: dict[str, int] = dict.fromkeys(STATUSES, 0)
    counts |= {str(status): int(n) for status, n in every_turn["status"].value_counts().items()}
    evidence = Evidence(analysis, bool(rated and rated.measure.must_pass))
    if evidence.must_pass:
        evidence = replace(evidence, unchecked=unscored_replies(trials))
    if rated and isinstance(rated.measure, Check):
        evidence = replace(evidence, failures=failures(trials, rated.measure.failing_score))
    if rated and rated.judge and rated.measure.against_baseline:
        evidence = replace(evidence, pairs=pairs(trials), judge=rated.judge.label)
    by_order = by_order_warnings(evidence)
    said = [*by_order.values(), *cautions(trials, analysis, every_turn), *notes]
    found = findings(analysis, named=is_named, void=by_order)
    readings = doubtful_readings(trials, analysis) if rated and isinstance(rated.measure, Accuracy) else None
    if readings and readings.decide_the_verdict:
        said.insert(0, readings.verdict_in_words)
    if rated and rated.measure.by_people and trials["score"].isna().all():
        said = [_NOT_RATED_YET, *notes]
    is_preference = rated.measure.against_baseline if rated else _stands_at_a_half(trials, analysis.baseline)
    people = check_by_people(trials, analysis, is_preference)
    results = MeasureResults(
        trials, every_turn, evidence, found, said, counts, unscored(trials), rated, readings, people
    )
    said[:0] = people_cautions(people, analysis, results.grader)
    return results


def _stands_at_a_half(trials: "pd.DataFrame", baseline: str) -> bool:
    return "human" in trials and bool((trials.loc[trials["variant"] == baseline, "score"].dropna() == 0.5).all())


def _about_another_measure(measure: MeasureResults) -> list[str]:
    """What whoever reads only the main measure's cautions must know."""
    if _NOT_RATED_YET in measure.cautions:
        return [f"On “{measure.name}”: {_NOT_RATED_YET}"]
    said = list(by_order_warnings(measure.evidence).values())
    said += people_cautions(measure.people, measure.analysis, measure.grader)
    came = measure.trials[measure.trials["answered"].notna()]
    if missing := int(came["status"].isin(["failed", "unrated"]).sum()):
        said.append(f"{missing:,} of {count(len(came), 'reply', 'replies')} got no score, and are left out.")
    return [f"On “{measure.name}”: {each}" for each in said]
