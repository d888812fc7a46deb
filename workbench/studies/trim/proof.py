"""Whether the shorter prompt proved no worse on the sealed items.

It must rule out the margin on every measure, so the measures need no correction (Berger, Technometrics, 1982).
"""

from dataclasses import dataclass
from statistics import NormalDist

from workbench.analysis.challenges.luck import ManyTries
from workbench.analysis.claims import Better, NoWorse, PairClaim
from workbench.analysis.standing import Standing
from workbench.analysis.stats.intervals import Z
from workbench.analysis.stats.sample_size import level_of_try
from workbench.runs.results import Results

_USUAL_MARGIN = 10  # points out of 100
_CLOSE_MARGIN = 5
_ITEMS_FOR_THE_CLOSE_ONE = 500  # with fewer, two equally good prompts would often fail it
_UNSEEN = 4.5  # after n items that all agree, an interval still reaches a little over 4/n


@dataclass(frozen=True, slots=True)
class OpenLoss:
    """A measure on which a loss as large as the margin was not ruled out."""

    standing: Standing
    most: float | None  # in the measure's own unit; None if its scores show nothing


def usual_margin(sealed: int) -> float:
    return _CLOSE_MARGIN if sealed >= _ITEMS_FOR_THE_CLOSE_ONE else _USUAL_MARGIN


def fewest_sealed(margin: float) -> int:
    return round(_UNSEEN * 100 / margin)


def open_losses(decision: PairClaim) -> list[OpenLoss]:
    """A later search on the same items is held to a stricter level."""
    losses = []
    for standing in (decision.main, *decision.others):
        setting = standing.evidence.analysis.setting
        interval = standing.comparison.interval
        if not setting.gain(1):
            continue
        if interval is None or standing.is_by_order:
            losses.append(OpenLoss(standing, None))
            continue
        widening = max(1, NormalDist().inv_cdf(1 - level_of_try(setting.searches)) / Z)
        most = widening * (standing.gain - min(map(setting.gain, interval))) - standing.gain
        if most >= setting.margin:
            losses.append(OpenLoss(standing, min(most, setting.scale.span)))
    return losses


def is_proved(decision: PairClaim) -> bool:
    """Doubt about a gain after many tries is no doubt that there was no loss."""
    objections = [challenge for challenge in decision.challenges if challenge.leaves]
    is_unchallenged = all(isinstance(challenge, ManyTries) for challenge in objections)
    return isinstance(decision, Better | NoWorse) and is_unchallenged and not open_losses(decision)


def saved_on_a_thousand(test: Results) -> float | None:
    """In dollars, by what its replies cost. It is below zero if they grew, and None if they had no price."""
    costs = test.shown.every_turn.groupby("variant", observed=False)["cost"].mean()
    if costs.isna().any() or not costs.any():
        return None
    return 1000 * float(costs.iloc[0] - costs.iloc[1])
