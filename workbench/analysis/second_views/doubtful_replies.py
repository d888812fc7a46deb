"""The replies whose reading is in doubt."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd


class InDoubt(NamedTuple):
    """Of one variant's replies. What the user has settled is in neither count."""

    unsure: int
    unreadable: int
    replies: int


def refusals(trials: "pd.DataFrame") -> "pd.Series[bool]":
    """Those that the provider reported, and those that gave no answer because they declined."""
    facts = trials.reindex(columns=["finish", "declined"])
    return facts["finish"].eq("refused") | facts["declined"].eq(True)


def doubtful_readings(trials: "pd.DataFrame") -> dict[str, InDoubt]:
    """By variant. It is empty if there are none."""
    unreadable = (trials["status"] == "invalid") & ~refusals(trials)
    if not (trials["unsure"] | unreadable).any():
        return {}
    columns = trials[["unsure"]].assign(unreadable=unreadable, replies=trials["score"].notna())
    sums = columns.groupby(trials["variant"], observed=False).sum()
    return {str(variant): InDoubt(*map(int, row)) for variant, row in sums.iterrows()}
