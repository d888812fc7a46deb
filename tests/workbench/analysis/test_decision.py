import numpy as np
import pytest

from tests.support.claims import check_of, results_of
from tests.support.simulations import decisions
from tests.support.simulations.trials import paired, trials_of
from workbench.analysis.values import Direction
from workbench.reports.text.findings import findings_of

WIN = paired(both=100, wins=40, losses=5, neither=55)
LOSS = paired(both=100, wins=5, losses=40, neither=55)
SAME = paired(both=150, wins=0, losses=0, neither=50)
NOISY = paired(both=100, wins=30, losses=28, neither=42)
ONE_SLIP = paired(both=199, wins=0, losses=1, neither=0)


def evidence(name, scores, must_pass=False, direction=Direction.HIGHER):
    return check_of(trials_of(scores), name, must_pass, direction)


def decide(measures):
    return results_of(*measures).decisions


@pytest.mark.parametrize(
    ("main", "rule", "other", "verdict", "because"),
    [
        (WIN, LOSS, SAME, "breaks_a_rule", ["Rule"]),
        (LOSS, LOSS, SAME, "breaks_a_rule", ["Rule"]),
        (LOSS, WIN, WIN, "worse", ["Main"]),
        (WIN, SAME, LOSS, "mixed", ["Other"]),
        (WIN, ONE_SLIP, SAME, "better", ["Main"]),
        (WIN, paired(both=197, wins=0, losses=3, neither=0), SAME, "mixed", ["Rule"]),
        (WIN, paired(both=192, wins=1, losses=7, neither=0), SAME, "breaks_a_rule", ["Rule"]),
        (SAME, SAME, LOSS, "mixed", ["Other"]),
        (WIN, NOISY, ONE_SLIP, "better", ["Main"]),
        (SAME, WIN, SAME, "better", ["Rule"]),
        (SAME, SAME, WIN, "no_worse", ["Main"]),
        (NOISY, WIN, LOSS, "unclear", ["Main"]),
    ],
)
def test_the_first_rule_that_applies_is_the_verdict(main, rule, other, verdict, because):
    results = results_of(evidence("Main", main), evidence("Rule", rule, True), evidence("Other", other))
    [decision] = results.decisions
    assert (decision.verdict, [each.measure for each in decision.deciding]) == (verdict, because)
    assert all(f"“{name}”" in " ".join(findings_of(results)[0].reasons) for name in because)


def test_a_rule_that_slips_once_is_named_beside_the_verdict():
    [finding] = findings_of(results_of(evidence("Main", WIN), evidence("Rule", ONE_SLIP, True)))
    assert finding.headline == "Use Polite."
    assert "Polite fails “Rule” in 1 of 200 replies, and Plain in none" in " ".join(finding.reasons)


@pytest.mark.parametrize(("direction", "verdict"), [(Direction.LOWER, "worse"), (Direction.NEITHER, "unclear")])
def test_a_higher_score_is_not_always_better(direction, verdict):
    assert decide([evidence("Main", WIN, direction=direction)])[0].verdict == verdict


def test_two_better_wordings_are_not_ranked_without_a_test():
    scores = np.column_stack([WIN, np.ones(len(WIN))])
    results = results_of(evidence("Main", scores), evidence("Other", np.ones_like(scores)))
    assert findings_of(results)[0].headline == "Use Polite or Rude: each is better than Plain."


def test_more_rules_are_not_more_chances_to_win():
    narrowly = evidence("Rule", paired(both=194, wins=6, losses=0, neither=0), True)
    others = [evidence(f"Rule {n}", SAME, True) for n in range(3)]
    assert decide([evidence("Main", SAME), narrowly])[0].verdict == "better"
    assert decide([evidence("Main", SAME), narrowly, *others])[0].verdict == "no_worse"


def simulated(situation, times):
    random = np.random.default_rng(0)
    return [situation(random) for _ in range(times)]


def test_a_preferred_rewrite_that_breaks_a_rule_is_never_better():
    assert set(simulated(decisions.planted_regression, 40)) <= {"breaks_a_rule", "mixed"}


def test_with_no_true_difference_better_is_rare():
    assert simulated(decisions.no_difference, 100).count("better") <= 5


def test_a_judge_that_always_takes_the_first_reply_decides_nothing():
    assert set(simulated(decisions.judge_takes_the_first, 3)) == {"unclear"}
