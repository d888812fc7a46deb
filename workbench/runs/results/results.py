"""A run, or a table of trials from elsewhere, analysed once for every view of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, get_args

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Claim, PairClaim
from workbench.analysis.questions import QUESTIONS
from workbench.analysis.second_views.doubtful_replies import InDoubt, doubtful_readings
from workbench.analysis.values import Direction
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.grading.scores import Status
from workbench.runs.results.changes import Change
from workbench.runs.results.people import Raters
from workbench.store import Run
from workbench.store.runs.lookup import TrialFilter

if TYPE_CHECKING:
    import pandas as pd

    from workbench.analysis.challenges import Circumstances
    from workbench.analysis.evidence import Evidence
    from workbench.analysis.second_views.people import CheckByPeople
    from workbench.analysis.shares import ShareTest

STATUSES: tuple[Status, ...] = get_args(Status)


@dataclass(frozen=True, slots=True, eq=False)
class MeasureResults:
    """The run as one measure sees it."""

    evidence: "Evidence"
    every_turn: "pd.DataFrame"
    counts: dict[str, int]
    unscored: dict[tuple[str, str], int]  # by model and variant: trials that failed or are unrated
    readings: dict[str, InDoubt]  # by variant, if the measure reads an answer and any is in doubt
    people: "CheckByPeople | None"  # their check on its scores
    rated: RatedMeasure | None = None  # None for another tool's table
    raters: Raters | None = None
    joint_tests: Sequence["ShareTest"] = ()  # of all the shares, if it is the share of one category
    is_of_the_whole: bool = False  # it scores a conversation, and so only its last turn tells

    @classmethod
    def of(
        cls,
        evidence: "Evidence",
        every_turn: "pd.DataFrame",
        rated: RatedMeasure | None = None,
        raters: Raters | None = None,
    ) -> "MeasureResults":
        from workbench.analysis.second_views.breakdowns import unscored

        counts: dict[str, int] = dict.fromkeys(STATUSES, 0)
        counts |= {str(status): int(n) for status, n in every_turn["status"].value_counts().items()}
        readings = doubtful_readings(evidence.trials) if rated and evidence.reads_answers else {}
        return cls(evidence, every_turn, counts, unscored(evidence.trials), readings, evidence.people, rated, raters)

    @property
    def trials(self) -> "pd.DataFrame":
        """With this measure's status and score. After a follow-up, they are only the last turns."""
        return self.evidence.trials

    def of_whole_conversations(self) -> "MeasureResults":
        """An earlier turn is not meant to have a score, so it does not count as lacking one."""
        unrated = int((self.trials["status"] == "unrated").sum())
        return replace(self, is_of_the_whole=True, counts=self.counts | {"unrated": unrated})

    @property
    def scored_turns(self) -> "pd.DataFrame":
        return self.trials if self.is_of_the_whole else self.every_turn

    @property
    def has_a_say(self) -> bool:
        """In the verdict. A judge that was asked later has none, nor has a check that was found on these items."""
        return not (self.is_lead or (self.rated and self.rated.is_second_opinion))

    @property
    def is_lead(self) -> bool:
        return bool(self.rated and self.rated.is_lead)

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
    """`trials`, `analysis` and `counts` are those of the measure that is shown."""

    name: str
    measures: list[MeasureResults]  # the main one first
    shown: MeasureResults
    circumstances: "Circumstances"
    claims: list[Claim]  # the answers to the planned question, on the main measure
    decisions: list[PairClaim]  # each variant against the baseline, whatever the question
    run: Run | None = None
    plan: Plan | None = None
    about_the_table: Sequence[str] = ()  # what its reader had to tell
    planned: Plan | None = None  # the stored one, if `plan` has another question that was asked afterwards
    parts: Sequence["Results"] = ()  # if it pools runs of a workspace: each one's own
    changes: Sequence[Change] = ()  # each prompt against itself in earlier runs

    @classmethod
    def of(
        cls,
        name: str,
        measures: list[MeasureResults],
        circumstances: "Circumstances",
        run: Run | None = None,
        plan: Plan | None = None,
    ) -> "Results":
        from workbench.analysis.challenges import challenged_claims

        evidence = [measure.evidence for measure in measures if measure.has_a_say]
        question = evidence[0].analysis.setting.question
        claims = challenged_claims(question, evidence, circumstances)
        pairs = claims if question.decides else challenged_claims(QUESTIONS["baseline"], evidence, circumstances)
        decisions = [claim for claim in pairs if isinstance(claim, PairClaim)]
        results = cls(name, measures, measures[0], circumstances, claims, decisions, run, plan)
        if results.needs_deciding or any(claim.leads for claim in claims):
            return results
        for share in results.shares_with(measures[0])[1:]:  # the first category's may be the one that stays put
            found = results.claims_on(share)
            if any(claim.leads for claim in found):
                return replace(results, claims=found)
        return results

    def shares_with(self, measure: MeasureResults) -> list[MeasureResults]:
        """Those of all its measure's categories, if it is the share of one."""
        return _shares_with(measure, self.measures)

    @classmethod
    def of_pool(
        cls,
        name: str,
        measures: list[MeasureResults],
        circumstances: "Circumstances",
        sequential: Sequence[bool] | None = None,
    ) -> "Results":
        """For trials that each name their run. `sequential` is known for each run of a workspace."""
        from workbench.analysis.challenges import challenged_claims
        from workbench.analysis.replication import compare_runs

        def claims_of(run: "Evidence") -> list[Claim]:
            return challenged_claims(run.analysis.setting.question, [run], circumstances)

        runs = compare_runs(measures[0].evidence, claims_of, sequential)
        for share in _shares_with(measures[0], measures)[1:]:  # the first category's may be the one that stays put
            if not runs.replications:
                other = compare_runs(share.evidence, claims_of, sequential)
                runs = other if other.replications else runs
        return cls.of(name, measures, replace(circumstances, runs=runs))

    def claims_on(self, measure: MeasureResults) -> list[Claim]:
        """The main measure's heed all the others. Any other's are about it alone, and take a moment to work out."""
        from workbench.analysis.challenges import challenged_claims

        if measure is self.measures[0] and (self.needs_deciding or not self.shares_with(measure)):
            return self.claims
        return challenged_claims(measure.analysis.setting.question, [measure.evidence], self.circumstances)

    def by(self, measure: str | None) -> "Results":
        """Shown by the measure of that name, or else by the main one."""
        return replace(self, shown=next((other for other in self.measures if other.name == measure), self.measures[0]))

    @property
    def trials(self) -> "pd.DataFrame":
        return self.shown.trials

    @property
    def analysis(self) -> Analysis:
        return self.shown.analysis

    @property
    def counts(self) -> dict[str, int]:
        return self.shown.counts

    @property
    def needs_deciding(self) -> bool:
        """Whether the headline is a choice between the baseline and the others, with several things to weigh."""
        setting = self.measures[0].analysis.setting
        if self.plan and self.plan.varies_only_the_user:
            return False  # nobody can choose how their users behave
        return self.has_more_to_weigh and setting.question.decides and setting.direction is not Direction.NEITHER

    @property
    def has_more_to_weigh(self) -> bool:
        """Than the main measure's finding."""
        leads = sum(measure.is_lead for measure in self.measures)
        if len(self.measures) - leads > 1:
            return True
        return bool(self.plan and (len(self.plan.measures) > leads or self.plan.compares_models))

    @property
    def compares_models(self) -> bool:
        """If so, the tables and analyses have the models as their variants, and the variants as their models."""
        return self.analysis.setting.across_models

    def as_stored(self, trials: TrialFilter) -> TrialFilter:
        """A filter that numbers variants and models as the analysis does, for the store."""
        if self.plan and self.plan.last_turn_only and trials.turn is None:
            trials = replace(trials, last_turn_only=True)
        return replace(trials, variant=trials.model, model=trials.variant) if self.compares_models else trials

    def trials_of(self, variant: str, model: str) -> TrialFilter:
        return self.as_stored(TrialFilter(self.analysis.variants.index(variant), self.analysis.models.index(model)))

    @property
    def provisional(self) -> bool:
        return any(measure.counts["pending"] for measure in self.measures)

    @property
    def items_asked(self) -> int:
        trials = self.of_models
        return int(trials.loc[trials["status"] != "pending", "item"].nunique())

    @property
    def of_models(self) -> "pd.DataFrame":
        """Every turn whose reply is a model's to give, and not a log's."""
        trials = self.shown.every_turn
        recorded = self.analysis.setting.recorded
        return trials[~trials["variant"].isin(recorded)] if recorded else trials

    @property
    def has_scores_by_turn(self) -> bool:
        """Whether the shown measure scores several turns, each by itself."""
        from workbench.analysis.second_views.breakdowns import has

        return has(self.shown.scored_turns, "turn", 2)

    @property
    def breakdown_columns(self) -> Sequence[str]:
        """Those in which a group was harmed come first."""
        from workbench.analysis.challenges.harm import HarmedGroup

        harmed: set[str] = set()
        for claim in self.claims:
            groups = claim.met(HarmedGroup)
            harmed.update(loss.group.column for loss in (groups.losses if groups else ()))
        return sorted(self.circumstances.splitting, key=lambda column: column not in harmed)

    @property
    def groups(self) -> list[str]:
        return sorted(self.trials["group"].cat.categories) if "group" in self.trials else []


def _shares_with(measure: MeasureResults, measures: Sequence[MeasureResults]) -> list[MeasureResults]:
    if not measure.rated or not measure.analysis.setting.category:
        return []
    return [other for other in measures if other.rated and other.rated.source == measure.rated.source]
