"""The replies whose reading is in doubt, and whether the verdict depends on them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from workbench.analysis.values import Analysis

if TYPE_CHECKING:
    import pandas as pd


class InDoubt(NamedTuple):
    """Of one variant's replies. What the user has settled is in neither count."""

    unsure: int
    unreadable: int
    replies: int


@dataclass(frozen=True, slots=True)
class Readings:
    by_variant: dict[str, InDoubt]
    decide_the_verdict: bool  # without them, some comparison would come out otherwise

    @property
    def total(self) -> int:
        return sum(each.unsure + each.unreadable for each in self.by_variant.values())

    @property
    def verdict_in_words(self) -> str:
        if self.decide_the_verdict:
            return "The verdict hangs on the unsure and unreadable replies: it changes if they are left out."
        return "The verdict would be the same without them."


def doubtful_readings(trials: "pd.DataFrame", analysis: Analysis) -> Readings | None:
    """None if there are none."""
    from workbench.analysis.comparing import analyze

    unreadable = trials["status"] == "invalid"
    doubtful = trials["unsure"] | unreadable
    if not doubtful.any():
        return None
    columns = trials[["unsure"]].assign(unreadable=unreadable, replies=trials["score"].notna())
    sums = columns.groupby(trials["variant"], observed=False).sum()
    by_variant = {str(variant): InDoubt(*map(int, row)) for variant, row in sums.iterrows()}
    without = analyze(trials.assign(score=trials["score"].mask(doubtful)), analysis.setting)
    return Readings(by_variant, _verdicts(without) != _verdicts(analysis))


def _verdicts(analysis: Analysis) -> list[bool | None]:
    """For each planned test, whether it found a rise, or None if it found nothing."""
    if analysis.setting.asks_for_effects:
        return [(each.estimate or 0) > 0 if each.found else None for each in analysis.effects]
    return [(each.difference or 0) > 0 if each.found else None for each in analysis.comparisons]
