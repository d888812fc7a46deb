import numpy as np

from tests.support.simulations.races import simulated_search


def searches(gain, times):
    lot = np.random.default_rng(46)
    return np.array([simulated_search(lot, gain) for _ in range(times)]).mean(axis=0)


def test_among_equals_a_gain_is_seldom_confirmed_and_the_reported_one_averages_zero():
    confirmed, reported, lead, _ = searches(0, 300)
    assert confirmed <= 0.05 and abs(reported) < 0.007 and lead > 0.03


def test_fifteen_points_are_confirmed_on_under_half_the_calls():
    confirmed, reported, _, calls = searches(0.15, 100)
    assert confirmed >= 0.8 and abs(reported - 0.15) < 0.015 and calls <= 16 * 600 / 2
