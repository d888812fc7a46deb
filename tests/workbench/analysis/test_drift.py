"""Repeated checks of one prompt, in simulation."""

import numpy as np
import pytest

from tests.support.simulations.upkeep import first_alarm
from workbench.analysis.drift import share_of_a_year


def test_a_year_of_weekly_checks_shares_one_allowance():
    assert sum(map(share_of_a_year, range(1, 53))) == pytest.approx(1)


def test_false_alarms_do_not_pile_up_and_a_large_loss_is_found():
    random = np.random.default_rng(46)
    assert sum(bool(first_alarm(random, [0] * 12, items=60)) for _ in range(60)) <= 3
    assert sum(first_alarm(random, [0, 0.55], items=60) == (2, {0}) for _ in range(20)) >= 18
