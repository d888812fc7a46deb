"""How many items, wordings and clusters an experiment needs."""

import math
from statistics import NormalDist

from workbench.analysis.values import ALPHA

POWER = 0.8
USUAL_WORDINGS = 24
FEW_PROMPTS = 10  # with fewer, and with so many repeats, the replies are the sample
MANY_REPEATS = 10
GUESSED_DISAGREEMENT = 0.2  # of items, until a pilot says otherwise
GUESSED_DEVIATION = 0.2  # of the items' differences in graded scores, as a share of the scale
ANYTIME_COST = 2  # times the items, for the same power with anytime-valid intervals; found by simulation
_z = NormalDist().inv_cdf


def items_needed(difference: float, disagreement: float, comparisons: int = 1, *, sequential: bool = False) -> int:
    """For a paired test (Connor, Biometrics, 1987), plus a continuity term because McNemar's test is exact.

    Both are shares of the scale. Variants that differ by some share must disagree on at least that share.
    """
    disagreement = max(disagreement, difference)
    significance = _z(1 - ALPHA / 2 / max(1, comparisons)) * math.sqrt(disagreement)
    power = _z(POWER) * math.sqrt(disagreement - difference**2)
    return math.ceil(((significance + power) / difference) ** 2 + 2 / difference) * (ANYTIME_COST if sequential else 1)


def level_of_try(number: int) -> float:
    """From the second on, these add up to 5% however many tries there are."""
    return ALPHA / (number * (number - 1)) if number > 1 else ALPHA


def about(items: int) -> int:
    """Rounded up to two figures, since the inputs are guesses."""
    step = 10 ** max(0, len(str(items)) - 2)
    return int(-(-items // step) * step)
