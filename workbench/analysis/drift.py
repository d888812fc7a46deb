"""Whether an unchanged prompt scores otherwise than it did, with one allowance for a year of asking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.comparisons import uncorrected
from workbench.analysis.setting import Setting
from workbench.analysis.values import ALPHA, Comparison

BEFORE = "Before"
NOW = "Now"
_CHECKS_A_YEAR = 52
_ALL_SHARES = sum(1 / number for number in range(1, _CHECKS_A_YEAR + 1))


@dataclass(frozen=True, slots=True)
class ScoreShift:
    """One measure's scores now minus those before, on the items that have both."""

    analysis: Analysis
    risen: tuple[int, ...]  # the items whose score went up
    fallen: tuple[int, ...]

    @property
    def comparison(self) -> Comparison:
        return self.analysis.comparisons[0]

    @property
    def gain(self) -> float:
        return self.analysis.setting.gain(self.comparison.difference or 0)

    @property
    def least_p(self) -> float:
        """That it would have if all the items that moved had moved the same way."""
        return 0.5 ** (len(self.risen) + len(self.fallen) - 1)

    @property
    def hidden_loss(self) -> float:
        """The largest loss that its interval leaves open, as a share of the scale."""
        setting = self.analysis.setting
        if self.comparison.interval is None:
            return 1
        return max(0, *(-setting.gain(end) for end in self.comparison.interval)) / setting.scale.span


def shift_of(pairs: pd.DataFrame, setting: Setting) -> ScoreShift:
    """`pairs` has a row for each turn of each item: `item`, `turn`, a score `before` and `now`, and any `cluster`."""
    places = pairs[[column for column in ("item", "turn", "cluster") if column in pairs]]
    sides = [places.assign(variant=name, score=pairs[name.lower()]) for name in (BEFORE, NOW)]
    trials = pd.concat(sides, ignore_index=True).assign(model="")
    trials = trials.astype({"variant": pd.CategoricalDtype([BEFORE, NOW]), "model": "category"})
    plain = Setting(setting.scale, measure=setting.measure, direction=setting.direction, smallest=setting.smallest)
    moves = (pairs["now"] - pairs["before"]).groupby(pairs["item"]).mean().round(9)
    risen = tuple(map(int, moves.index[moves > 0]))
    fallen = tuple(map(int, moves.index[moves < 0]))
    return ScoreShift(uncorrected(trials, plain), risen, fallen)


def share_of_a_year(number: int) -> float:
    """Of the 5%, for the check that is this number among those of the past year. Any 52 in a year add up to 1."""
    return 1 / (number * _ALL_SHARES)


def corrected_shifts(shifts: Sequence[ScoreShift], number: int) -> list[ScoreShift]:
    """All the tests of one check split its share. Those that moved too few items to pass take none (Tarone, 1990)."""
    share = share_of_a_year(number)
    least = np.array([shift.least_p for shift in shifts])
    tests = 1
    while (least <= ALPHA * share / tests).sum() > tests:
        tests += 1
    corrected = []
    for shift in shifts:
        p = max(shift.comparison.p or 0, shift.least_p)
        comparison = replace(shift.comparison, p_adjusted=min(1, p * tests / share))
        corrected.append(replace(shift, analysis=replace(shift.analysis, comparisons=[comparison])))
    return corrected
