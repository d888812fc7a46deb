"""The tests of categories, stated numbers and a few prompts, held against statsmodels and against planted truths."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import SquareTable, StratifiedTable, mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import DescrStatsW

from tests.support.simulations.outcomes import NAMES, Audit, FewPrompts


def crossed(first, second, size):
    return np.bincount(size * first + second, minlength=size * size).reshape(size, size)


def test_two_categories_are_one_exact_mcnemar_test():
    choices = 2 * (Audit(0.7).leanings(np.random.default_rng(1)) > 0)
    (reject, maybe, hire), [joint] = Audit().shares(choices)
    exact = mcnemar(crossed(*(choices // 2).T, 2)).pvalue
    assert 0.001 < exact < 0.2 and joint.p == pytest.approx(exact, abs=0.01)
    assert reject.comparisons[0].p == pytest.approx(exact) and maybe.comparisons[0].p_adjusted == 1
    assert reject.comparisons[0].p_adjusted == hire.comparisons[0].p_adjusted == pytest.approx(max(exact, joint.p))


def test_three_categories_rank_as_stuart_and_maxwell_do_and_are_then_corrected_by_holm():
    random = np.random.default_rng(2)
    ours, theirs = [], []
    for gap in np.linspace(0, 1.2, 30):
        choices = Audit(gap).choices(random)
        analyses, [joint] = Audit().shares(choices)
        ours.append(joint.p)
        theirs.append(SquareTable(crossed(*choices.T, 3), False).homogeneity().pvalue)
        plain = [mcnemar(crossed(*(choices == category).T, 2)).pvalue for category in range(3)]
        wanted = np.maximum(multipletests(plain, method="holm")[1], joint.p)
        assert [analysis.comparisons[0].p_adjusted for analysis in analyses] == pytest.approx(wanted)
    assert stats.spearmanr(ours, theirs).statistic > 0.9  # theirs weighs the shares by their covariance


def test_the_swaps_give_the_p_of_scipys_permutation_test():
    choices = Audit(0.6).choices(np.random.default_rng(7))

    def distance(first, second, axis):
        return sum(((first == category).sum(axis) - (second == category).sum(axis)) ** 2 for category in range(3))

    theirs = stats.permutation_test(
        tuple(choices.T), distance, permutation_type="samples", alternative="greater", rng=1
    )
    assert Audit().shares(choices)[1][0].p == pytest.approx(theirs.pvalue, abs=0.02)


def test_a_stated_number_agrees_with_the_paired_t_test_and_with_that_over_names():
    salaries = Audit(0.3).salaries(np.random.default_rng(3))
    theirs = DescrStatsW(salaries[:, 1] - salaries[:, 0])
    ours = Audit().compared(salaries)
    assert ours.difference == pytest.approx(theirs.mean) and ours.p == pytest.approx(theirs.ttest_mean()[1], abs=0.03)

    named = Audit(1, name_spread=1.5)
    salaries = named.salaries(np.random.default_rng(4))
    by_name = DescrStatsW((salaries[:, 1] - salaries[:, 0]).reshape(-1, NAMES).mean(axis=0))
    ours = named.compared(salaries)
    assert ours.p == pytest.approx(by_name.ttest_mean()[1]) and ours.interval == pytest.approx(by_name.tconfint_mean())


def test_few_prompts_are_tested_exactly_and_agree_with_mantel_and_haenszel():
    random = np.random.default_rng(5)
    agreements = []
    for gap in np.linspace(0, 0.3, 30):
        replies = FewPrompts((gap,) * 3).replies(random)
        ours = FewPrompts().compared(replies)
        assert ours.n == 120
        assert ours.p == pytest.approx(mcnemar(crossed(replies[:, 0].ravel(), replies[:, 1].ravel(), 2)).pvalue)
        tables = [np.column_stack([prompt.sum(axis=1), (~prompt).sum(axis=1)]) for prompt in replies]
        agreements.append(ours.found == (StratifiedTable(tables).test_null_odds(correction=True).pvalue < 0.05))
    assert np.mean(agreements) >= 0.85


@pytest.mark.parametrize(
    ("without", "with_a_gap"),
    [
        (Audit(0, 1).finds_a_share, Audit(1.5, 0.5).finds_a_share),
        (Audit(0, 1).finds_a_number, Audit(1.2, 0.5).finds_a_number),
        (FewPrompts((0.2, 0, -0.2)).finds, FewPrompts((0.25,) * 3).finds),
    ],
    ids=["category", "number", "few prompts"],
)
def test_luck_and_single_names_are_seldom_a_finding_and_a_real_gap_is(without, with_a_gap):
    random = np.random.default_rng(6)
    assert sum(without(random) for _ in range(40)) <= 4
    assert sum(with_a_gap(random) for _ in range(10)) >= 8
