"""A year of checks of one prompt, with drawn scores and the product's own tests."""

import numpy as np
import pandas as pd

from workbench.analysis.drift import corrected_shifts, shift_of
from workbench.analysis.setting import Setting

_KNOWN = {}


def first_alarm(random, falls, *, items=150, checks=25, rate=0.2):
    """The number of the first check that finds a change, with the rules that it names; None if none does.

    `falls` has, for each check after the first run, how many more of the replies fail the first rule. Items differ in
    how hard they are, and each reply is drawn afresh.
    """
    chances = random.beta(1, 1 / rate - 1, (checks, items))
    runs = [random.random(chances.shape) >= chances]
    for number, fall in enumerate(falls, 1):
        now = chances.copy()
        now[0] += fall * (1 - chances[0]) / (1 - rate)
        runs.append(random.random(chances.shape) >= now)
        earlier = [runs[-2], runs[0]][: min(2, number)]
        shifts = [_shift(before[check], runs[-1][check]) for before in earlier for check in range(checks)]
        corrected = corrected_shifts(shifts, number)
        found = {place % checks for place, shift in enumerate(corrected) if shift.comparison.found}
        if found:
            return number, found
    return None


def _shift(before, now):
    """Pandas is slow, and the test of a rule depends only on these counts."""
    counts = len(now), int((now > before).sum()), int((now < before).sum())
    if counts not in _KNOWN:
        pairs = pd.DataFrame({"item": np.arange(len(now)), "turn": 1, "before": before * 1.0, "now": now * 1.0})
        _KNOWN[counts] = shift_of(pairs, Setting())
    return _KNOWN[counts]
