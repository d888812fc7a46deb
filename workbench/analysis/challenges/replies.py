"""A difference may lie in which replies came, or in their form, and not in how good they were."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Claim, NoWorse, PairClaim, Verdict
from workbench.analysis.evidence import Evidence
from workbench.analysis.second_views.doubtful_replies import refusals
from workbench.analysis.second_views.oddities import is_at_floor, stuck_labels
from workbench.analysis.stats.significance import mcnemar
from workbench.analysis.values import ALPHA, Dependence, Direction, Lead


@dataclass(frozen=True, slots=True)
class TrialCount:
    """How many of one variant's trials are of some kind."""

    variant: str
    count: int
    trials: int


@dataclass(frozen=True, slots=True)
class Imbalance:
    """The variants with the largest and the smallest share of some kind of trial."""

    most: TrialCount
    fewest: TrialCount
    is_clear: bool


def _imbalance(trials: pd.DataFrame, odd: "pd.Series[bool]", variants: Sequence[str]) -> Imbalance:
    sums = odd.groupby(trials["variant"], observed=False).agg(["sum", "size"])
    tallies = [TrialCount(name, int(sums["sum"][name]), int(sums["size"][name])) for name in variants]
    tallies.sort(key=lambda tally: tally.count / max(1, tally.trials))
    most = tallies[-1]
    fewest = tallies[0]
    if not most.count:
        return Imbalance(most, fewest, is_clear=False)
    shares = odd.groupby([trials["item"], trials["variant"]], observed=True).mean().unstack("variant")
    shares = shares.reindex(columns=[most.variant, fewest.variant])
    gaps = shares[most.variant] - shares[fewest.variant]
    p = mcnemar(int((gaps > 0).sum()), int((gaps < 0).sum()))
    return Imbalance(most, fewest, is_clear=p * math.comb(len(variants), 2) < ALPHA)


def _settled_trials(claim: Claim, evidence: Evidence) -> pd.DataFrame:
    """Those of the claim's variants, on the items that have none still to come."""
    trials = evidence.of_model(claim.model)
    if len(claim.variants) < len(evidence.analysis.variants):
        trials = trials[trials["variant"].isin(claim.variants)]
    if "status" in trials and (pending := trials["status"] == "pending").any():
        trials = trials[~trials["item"].isin(trials.loc[pending, "item"])]
    return trials


@dataclass(frozen=True, kw_only=True)
class MissingReplies(Challenge):
    """Where the variants clearly differ in trials with no score, the claim must hold with those given to the loser."""

    name = "missing_replies"
    rank = 150

    missing: Imbalance
    is_the_price: bool = False  # the favoured variant is the one that lacks them
    is_unfinished: bool = False  # further replies are still to come

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        evidence = facts.main
        if evidence.is_of_a_sample:
            return None
        trials = _with_absent_rows(_settled_trials(claim, evidence), claim.variants)
        if trials.empty:
            return None
        missing = _imbalance(trials, trials["score"].isna(), claim.variants)
        if evidence.is_preference and "answered" in trials:  # a pair has no score, whichever side gave no reply
            unanswered = _imbalance(trials, trials["answered"].isna() & trials["score"].isna(), claim.variants)
            missing = unanswered if unanswered.is_clear else missing
        if not missing.is_clear:
            is_unfinished = bool(_is(evidence.of_model(claim.model), "status", "pending").any())
            return cls(held=True, missing=missing, is_unfinished=is_unfinished)
        held = bool(claim.leads) and all(_holds_at_worst(claim, lead, trials, evidence) for lead in claim.leads)
        return cls(held=held, missing=missing, is_the_price=missing.most.variant == claim.favourite)

    @property
    def leaves(self) -> Verdict | None:
        return Verdict.MIXED if self.is_the_price and not self.held else super().leaves


def _with_absent_rows(trials: pd.DataFrame, variants: Sequence[str]) -> pd.DataFrame:
    """Another tool's table may have no row at all for a call that failed."""
    items = trials["item"].drop_duplicates()
    absent = []
    for variant in variants:
        lacking = items[~items.isin(trials.loc[trials["variant"] == variant, "item"])]
        if len(lacking):
            rows = trials[trials["item"].isin(lacking)].drop_duplicates("item").copy()
            rows.loc[:, "variant"] = variant
            absent.append(rows.assign(score=np.nan).drop(columns=["wording", "human"], errors="ignore"))
    return pd.concat([trials, *absent], ignore_index=True) if absent else trials


def _holds_at_worst(claim: Claim, lead: Lead, trials: pd.DataFrame, evidence: Evidence) -> bool:
    scale = evidence.analysis.scale
    worst = {variant: scale.low if weight > 0 else scale.high for variant, weight in lead.weights.items()}
    if evidence.is_preference:
        worst[evidence.analysis.baseline] = 0.5
    fill = trials["variant"].astype(object).map(worst)
    if isinstance(lead, Dependence):
        fill = fill.mask(trials["item"].isin(lead.lower_on), scale.low + scale.high - fill)
    scores = trials["score"].fillna(fill)
    return evidence.with_trials(trials.assign(score=scores)).bears_out(claim.model, lead)


@dataclass(frozen=True, kw_only=True)
class UnreadableReplies(Challenge):
    """The claim must hold with unreadable and cut-off replies counted as wrong, and with their items left out."""

    name = "readable"
    rank = 160

    in_doubt: Imbalance
    is_mostly_cut_off: bool = False

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        evidence = facts.main
        trials = _settled_trials(claim, evidence)
        cut_off = _is(trials, "finish", "length") & trials["score"].notna() & ~_is_settled(trials)
        if trials.empty or not (evidence.reads_answers or cut_off.any()):
            return None
        doubtful = _is(trials, "status", "invalid") & ~refusals(trials) & ~_is_settled(trials)
        doubtful |= _is(trials, "unsure", True) & (trials["score"] == 0)
        # A limit that cuts off every variant alike, after its answer, is no difference in form.
        if _imbalance(trials, cut_off, claim.variants).is_clear:
            doubtful |= cut_off
        in_doubt = _imbalance(trials, doubtful, claim.variants)
        if not doubtful.any():
            return cls(held=True, in_doubt=in_doubt)
        left_out = evidence.with_trials(trials.assign(score=trials["score"].mask(doubtful)))
        as_wrong = evidence.with_trials(trials.assign(score=_counted_as_wrong(trials, doubtful, evidence)))
        held = all(altered.bears_out(claim.model, lead) for lead in claim.leads for altered in (left_out, as_wrong))
        if not claim.leads:
            held = not _hides_a_difference(claim, left_out)
        return cls(held=held, in_doubt=in_doubt, is_mostly_cut_off=(cut_off & doubtful).sum() > doubtful.sum() / 2)


def _is(trials: pd.DataFrame, column: str, value: object) -> "pd.Series[bool]":
    return trials[column] == value if column in trials else pd.Series(False, trials.index)


def _is_settled(trials: pd.DataFrame) -> "pd.Series[bool]":
    return _is(trials, "corrected", True) | _is(trials, "read_by_a_model", True)


def _counted_as_wrong(trials: pd.DataFrame, doubtful: "pd.Series[bool]", evidence: Evidence) -> "pd.Series[float]":
    analysis = evidence.analysis
    direction = analysis.setting.direction
    if direction is Direction.NEITHER:
        return trials["score"]
    if evidence.is_preference:
        doubtful = doubtful & (trials["variant"] != analysis.baseline)
    return trials["score"].mask(doubtful, analysis.scale.low if direction is Direction.HIGHER else analysis.scale.high)


def _hides_a_difference(claim: Claim, left_out: Evidence) -> bool:
    if not isinstance(claim, PairClaim):
        return False
    found = left_out.contrast(claim.model, claim.main.comparison.weights)
    return found is not None and found.p * left_out.analysis.tested_together < ALPHA


@dataclass(frozen=True, kw_only=True)
class NoSkill(Challenge):
    """A variant that always gives one label, or gets next to nothing right, is not one to take up."""

    name = "skill"
    rank = 320

    label: str | None  # that it always gives

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        evidence = facts.main
        if claim.favourite is None or not evidence.reads_answers:
            return None
        label = stuck_labels(evidence.of_model(claim.model)).get(claim.favourite)
        is_hopeless = isinstance(claim, NoWorse) and is_at_floor(evidence.analysis, claim.model)
        return cls(held=label is None and not is_hopeless, label=label)
