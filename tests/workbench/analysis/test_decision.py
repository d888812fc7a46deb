import numpy as np
import pytest

from tests.support.trials import paired, trials_of
from workbench.analysis.advice import advice
from workbench.analysis.breakdowns import failures
from workbench.analysis.comparing import analyze
from workbench.analysis.decision import Evidence, decide
from workbench.analysis.values import Direction, Setting

WIN = paired(both=100, wins=40, losses=5, neither=55)
LOSS = paired(both=100, wins=5, losses=40, neither=55)
SAME = paired(both=150, wins=0, losses=0, neither=50)
NOISY = paired(both=100, wins=30, losses=28, neither=42)
ONE_SLIP = paired(both=199, wins=0, losses=1, neither=0)


def evidence(name, scores, must_pass=False, direction=Direction.HIGHER):
    trials = trials_of(scores)
    analysis = analyze(trials, Setting(measure=name, direction=direction))
    return Evidence(analysis, must_pass, failures(trials, int(direction is Direction.LOWER)))


@pytest.mark.parametrize(
    ("main", "rule", "other", "verdict", "because"),
    [
        (WIN, LOSS, SAME, "breaks_a_rule", ["Rule"]),
        (LOSS, LOSS, SAME, "breaks_a_rule", ["Rule"]),
        (LOSS, WIN, WIN, "worse", ["Main"]),
        (WIN, SAME, LOSS, "mixed", ["Other"]),
        (WIN, ONE_SLIP, SAME, "mixed", ["Rule"]),
        (SAME, SAME, LOSS, "mixed", ["Other"]),
        (WIN, NOISY, ONE_SLIP, "better", ["Main"]),
        (SAME, WIN, SAME, "better", ["Rule"]),
        (SAME, SAME, WIN, "no_worse", ["Main"]),
        (NOISY, WIN, LOSS, "unclear", ["Main"]),
    ],
)
def test_the_first_rule_that_applies_is_the_verdict(main, rule, other, verdict, because):
    [decision] = decide([evidence("Main", main), evidence("Rule", rule, True), evidence("Other", other)])
    assert (decision.verdict, [each.measure for each in decision.because]) == (verdict, because)
    assert all(f"“{name}”" in advice([decision])[0].sentences[0] for name in because)


@pytest.mark.parametrize(("direction", "verdict"), [(Direction.LOWER, "worse"), (Direction.NEITHER, "unclear")])
def test_a_higher_score_is_not_always_better(direction, verdict):
    assert decide([evidence("Main", WIN, direction=direction)])[0].verdict == verdict


def test_two_better_wordings_are_not_ranked_without_a_test():
    scores = np.column_stack([WIN, np.ones(len(WIN))])
    assert advice(decide([evidence("Main", scores)]))[0].headline == "Use Polite or Rude: each is better than Plain."
