"""What decided a judge's preferences, besides merit: the order of the two replies, and their length."""

import enum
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
    unequal: int  # those with a winner, in which one reply was longer
    longer_won: int

    @property
    def mostly_by_order(self) -> bool:
        return self.by_order > self.judged / 2


def pairs(trials: "pd.DataFrame", baseline: str) -> dict[tuple[str, str], Pairs]:
    """By model and variant, for all but the baseline."""
    keys = ["item", "model", "repeat", "turn"]
    theirs = trials.loc[trials["variant"] == baseline, [*keys, "reply_words"]]
    both = trials[trials["variant"] != baseline].merge(theirs, on=keys, suffixes=("", "_of_baseline"))
    found = {}
    for (model, variant), own in both.groupby(["model", "variant"], observed=True):
        by_order = int((own["parsed"] == Pairing.BY_ORDER).sum())
        by_merit = int((own["parsed"] == Pairing.BY_MERIT).sum())
        agreement = (own["score"] - 0.5) * (own["reply_words"] - own["reply_words_of_baseline"])
        longer_won = int((agreement > 0).sum())
        unequal = longer_won + int((agreement < 0).sum())
        wins, ties, losses = (int(side.sum()) for side in (own["score"] > 0.5, own["score"] == 0.5, own["score"] < 0.5))
        found[str(model), str(variant)] = Pairs(wins, ties, losses, by_order + by_merit, by_order, unequal, longer_won)
    return found
