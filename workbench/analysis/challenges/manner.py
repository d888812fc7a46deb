"""A model that was told to be rude may have stayed polite. Then a comparison of manners compares nothing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import pandas as pd

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Claim, Verdict
from workbench.analysis.stats.intervals import t_interval

_SMALLEST_GAP = 0.05  # on the gauge, which runs from 0 to 1
_FEWEST_ITEMS = 3
# From the least polite. The first that a manner has counts, so "impatient and rude" is rude.
_RANKS = (
    re.compile(r"\b(?:rude|impolite|insult|hostile|abusive|nasty|disrespectful|aggressive)", re.IGNORECASE),
    re.compile(r"\b(?:impatient|curt\b|angry|annoyed|irritated|brusque|blunt)", re.IGNORECASE),
    re.compile(r"\b(?:neutral|plain|matter-of-fact)\b|^$", re.IGNORECASE),
    re.compile(r"\b(?:polite|courteous|friendly|warm\b|respectful|gracious)", re.IGNORECASE),
)
_DENIED = re.compile(r"\b(?:not|never|without|no)\b[^,;.]*", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class MannerTook(Challenge):
    """The partner's messages must be clearly politer in the one variant than in the other, item by item.

    Where the manners are about politeness and that fails, there is no verdict. Where they are about something else,
    or the gauge cannot read the messages, the claim only says that nothing confirms them.
    """

    name = "manner"
    rank = 105

    politer: str
    ruder: str
    means: tuple[float, float] | None  # of those two; None if too few messages have a score
    is_about_politeness: bool

    @property
    def leaves(self) -> Verdict | None:
        return Verdict.UNCLEAR if not self.held and self.means and self.is_about_politeness else None

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        messages = facts.circumstances.partner_politeness
        if messages is None or facts.main.analysis.setting.across_models:
            return None
        manners = {name: facts.circumstances.manners.get(name, "") for name in claim.variants}
        if len(set(manners.values())) < 2:
            return None
        own = messages[messages["model"] == claim.model]
        by_item = own.groupby(["item", "variant"], observed=True)["politeness"].mean().unstack("variant")
        results = [cls._of_pair(by_item.reindex(columns=pair).dropna(), manners) for pair in _pairs(claim, manners)]
        return min(results, key=lambda result: (result.held, result.leaves is None))

    @classmethod
    def _of_pair(cls, scores: pd.DataFrame, manners: Mapping[str, str]) -> Self:
        """`scores` has a row for each item, and a column for each of two variants."""
        ranks = {name: _rank_of(manners[name]) for name in scores.columns}
        is_ranked = None not in ranks.values() and len(set(ranks.values())) == 2
        ruder, politer = sorted(ranks, key=lambda name: (ranks[name] or 0) if is_ranked else scores[name].mean())
        if len(scores) < _FEWEST_ITEMS:
            return cls(held=False, politer=politer, ruder=ruder, means=None, is_about_politeness=is_ranked)
        gaps = (scores[politer] - scores[ruder]).to_numpy()
        held = bool(gaps.mean() >= _SMALLEST_GAP and t_interval(gaps, span=1).low > 0)
        means = float(scores[politer].mean()), float(scores[ruder].mean())
        return cls(held=held, politer=politer, ruder=ruder, means=means, is_about_politeness=is_ranked)


def _rank_of(manner: str) -> int | None:
    affirmed = _DENIED.sub(" ", manner)
    return next((rank for rank, words in enumerate(_RANKS) if words.search(affirmed)), None)


def _pairs(claim: Claim, manners: Mapping[str, str]) -> list[list[str]]:
    """The two sides of each difference that it asserts, and else the two manners that are farthest apart."""
    pairs = []
    for lead in claim.leads:
        ahead = max(lead.weights, key=lambda name: lead.weights[name])
        behind = min(lead.weights, key=lambda name: lead.weights[name])
        if ahead in manners and behind in manners and manners[ahead] != manners[behind]:
            pairs.append([ahead, behind])
    if pairs:
        return pairs
    ranked = sorted(manners, key=lambda name: (_rank_of(manners[name]) is None, _rank_of(manners[name]) or 0))
    known = [name for name in ranked if _rank_of(manners[name]) is not None]
    if known and manners[known[0]] != manners[known[-1]]:
        return [[known[0], known[-1]]]
    return [[ranked[0], next(name for name in ranked if manners[name] != manners[ranked[0]])]]
