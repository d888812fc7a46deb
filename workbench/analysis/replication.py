"""Pooled runs side by side: whether they disagree beyond chance, and whether the later ones replicate the first."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Claim
from workbench.analysis.comparisons import analyze
from workbench.analysis.evidence import Evidence
from workbench.analysis.item_parts import by_item, holds_numbers
from workbench.analysis.stats.heterogeneity import disagreement_p
from workbench.analysis.stats.samples import names
from workbench.analysis.stats.significance import holm
from workbench.analysis.values import ALPHA, Comparison, Dependence, Lead

RUN = "pooled_run"  # the column of the trials that names each one's run
_MOSTLY = 0.5  # of the later runs' items must be new, for the test to be on those alone


class ReplicationOutcome(enum.StrEnum):
    """What the later runs made of a finding of the first. The values are public."""

    REPLICATED = "replicated"
    NOT_REPLICATED = "not_replicated"  # they do not show it, and the runs disagree beyond chance
    INCONCLUSIVE = "inconclusive"  # they do not show it, but chance could explain the gap


@dataclass(frozen=True, slots=True)
class Replication:
    """One finding of the first run, as the later runs bear on it."""

    claim: Claim
    outcome: ReplicationOutcome


@dataclass(frozen=True, slots=True)
class Disagreement:
    """The test that one of the pooled comparisons is the same in all runs."""

    comparison: Comparison
    p: float
    p_adjusted: float

    @property
    def found(self) -> bool:
        return self.p_adjusted < ALPHA


@dataclass(frozen=True, eq=False)
class RunsCompared:
    """The runs of a pool, oldest first, on its main measure."""

    names: list[str]
    together: Analysis
    each: list[Evidence]
    later: Evidence  # all but the first, as the test of a replication takes them
    is_on_new_items: bool
    disagreements: list[Disagreement]
    replications: list[Replication]
    followed_a_look: bool  # whether each run was launched with the results of those before it in sight

    @property
    def analyses(self) -> list[Analysis]:
        return [run.analysis for run in self.each]

    @property
    def later_items(self) -> int:
        return int(self.later.trials["item"].nunique())

    @property
    def has_new_items(self) -> bool:
        return not self.later.trials["item"].isin(self.each[0].trials["item"]).all()

    def disagree_on(self, claim: Claim) -> bool:
        return _disagree_on(claim, self.disagreements)


def compare_runs(
    pooled: Evidence, claims_of: Callable[[Evidence], list[Claim]], sequential: Sequence[bool] | None = None
) -> RunsCompared:
    """`sequential` tells for each run whether its size depended on results. Only runs of a workspace have it."""
    trials = pooled.trials
    runs = names(trials, RUN)
    flags = sequential or [pooled.analysis.setting.sequential] * len(runs)
    each = [_of_part(pooled, trials[RUN] == run, flag) for run, flag in zip(runs, flags, strict=True)]
    is_later = trials[RUN] != runs[0]
    is_new = is_later & ~trials["item"].isin(trials.loc[~is_later, "item"])
    is_on_new_items = trials.loc[is_new, "item"].nunique() >= _MOSTLY * trials.loc[is_later, "item"].nunique()
    later = _of_part(pooled, is_new if is_on_new_items else is_later, any(flags[1:])).as_people_have_it
    disagreements = _disagreements(pooled, each)
    replications = []
    for claim in claims_of(each[0]):
        if claim.finds_a_difference and not claim.is_in_doubt:
            replications.append(
                Replication(claim, _outcome(_for_other_items(claim, each[0], later), later, disagreements))
            )
    return RunsCompared(
        names=runs,
        together=pooled.analysis,
        each=each,
        later=later,
        is_on_new_items=is_on_new_items,
        disagreements=disagreements,
        replications=replications,
        followed_a_look=sequential is not None,
    )


def shows(evidence: Evidence, claim: Claim) -> bool:
    """Of a claim that an effect depends on a column, only that counts, and not the effect in each part."""
    return all(evidence.bears_out(claim.model, lead) for lead in claim.leads if lead.items is None)


def _for_other_items(claim: Claim, first: Evidence, later: Evidence) -> Claim:
    """Where it names the first run's items, with the later items of the same kind in their place."""
    leads: list[Lead] = []
    for lead in claim.leads:
        if isinstance(lead, Dependence):
            lead = replace(lead, lower_on=_alike(lead.lower_on, by_item(first.trials), by_item(later.trials)))
        leads.append(lead)
    return replace(claim, leads=tuple(leads))


def _alike(items: frozenset[int], values: pd.Series, others: pd.Series) -> frozenset[int]:
    """Those of `others` that have the value of one of the `items`, or a number that is nearest to one."""
    own = values[values.index.isin(items)]
    if not holds_numbers(values):
        return frozenset(others.index[others.isin(own)])
    known = pd.Index(values.dropna().unique()).sort_values()
    others = others.dropna()
    return frozenset(others.index[known[known.get_indexer(pd.Index(others), method="nearest")].isin(own)])


def _of_part(pooled: Evidence, rows: "pd.Series[bool]", sequential: bool) -> Evidence:
    trials = pooled.trials[rows]
    setting = replace(pooled.analysis.setting, sequential=sequential)
    return replace(pooled, trials=trials, analysis=analyze(trials, setting))


def _outcome(claim: Claim, later: Evidence, disagreements: Sequence[Disagreement]) -> ReplicationOutcome:
    if shows(later, claim):
        return ReplicationOutcome.REPLICATED
    return ReplicationOutcome.NOT_REPLICATED if _disagree_on(claim, disagreements) else ReplicationOutcome.INCONCLUSIVE


def _disagree_on(claim: Claim, disagreements: Sequence[Disagreement]) -> bool:
    for test in disagreements:
        comparison = test.comparison
        if test.found and comparison.model == claim.model and set(comparison.weights) <= set(claim.variants):
            return True
    return False


def _disagreements(pooled: Evidence, each: Sequence[Evidence]) -> list[Disagreement]:
    """One test for each planned comparison that two runs have, corrected together."""
    clusters = _cluster_numbers(pooled.trials)
    tested = []
    for comparison in pooled.analysis.comparisons:
        runs = []
        for run in each:
            sample = run.sample(comparison.model, comparison.weights)
            values = sample.scores @ np.array(list(comparison.weights.values()))
            if len(sample) > 1:
                runs.append(pd.Series(values, clusters[sample.items].to_numpy()))
        p = disagreement_p(runs) if len(runs) > 1 else None
        if p is not None:
            tested.append((comparison, p))
    adjusted = holm([p for _, p in tested])
    return [Disagreement(comparison, p, own) for (comparison, p), own in zip(tested, adjusted, strict=True)]


def _cluster_numbers(trials: pd.DataFrame) -> pd.Series:
    """By item. One that has no cluster is one by itself."""
    by_item = trials.groupby("item")
    items = by_item.size().index
    codes = pd.factorize(by_item["cluster"].first())[0] if "cluster" in trials else np.full(len(items), -1)
    return pd.Series(np.where(codes < 0, -1 - np.arange(len(items)), codes), items)
