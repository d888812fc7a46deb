"""A judge's wins, ties and losses, and how often the order of the two replies decided."""

import enum
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd


class Pairing(enum.StrEnum):
    """What a preference stores as read from the judge's two verdicts."""

    IDENTICAL = "identical replies"  # no judge was asked
    BY_ORDER = "by order"  # it chose the same place both times
    BY_MERIT = "by merit"
    NO_EARLIER_REPLY = "no earlier reply"  # of a prompt that is checked again, so no judge was asked


class Pairs(NamedTuple):
    """Of one variant's replies against the baseline's."""

    wins: int
    ties: int
    losses: int
    judged: int  # all but those that were identical
    by_order: int

    @property
    def total(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def mostly_by_order(self) -> bool:
        return self.by_order > self.judged / 2


PairsByCell = Mapping[tuple[str, str], Pairs]  # by model and variant


def pairs(trials: "pd.DataFrame", baseline: str) -> dict[tuple[str, str], Pairs]:
    """By model and variant, for all but the baseline."""
    keys = ["item", "model", "repeat", "turn"]
    theirs = trials.loc[trials["variant"] == baseline, keys]
    both = trials[trials["variant"] != baseline].merge(theirs, on=keys)
    found = {}
    for (model, variant), own in both.groupby(["model", "variant"], observed=True):
        found[str(model), str(variant)] = counted_pairs(own)
    return found


def counted_pairs(trials: "pd.DataFrame") -> Pairs:
    """A trial with no score counts for no side."""
    by_order = int((trials["parsed"] == Pairing.BY_ORDER).sum())
    by_merit = int((trials["parsed"] == Pairing.BY_MERIT).sum())
    scores = trials["score"]
    wins, ties, losses = (int(side.sum()) for side in (scores > 0.5, scores == 0.5, scores < 0.5))
    return Pairs(wins, ties, losses, by_order + by_merit, by_order)
