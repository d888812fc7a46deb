"""How often Tonebench finds what is not there, and how many calls it needs to find what is.

python -m tests.benchmarks.simulation
"""

from collections import Counter
from dataclasses import replace

import numpy as np
from scipy import stats

from tests.support.simulations import decisions
from tests.support.simulations.trials import trials_of
from workbench.analysis.comparisons import analyze, is_settled
from workbench.analysis.setting import Setting
from workbench.analysis.stats.intervals import wilson
from workbench.analysis.stats.significance import mcnemar
from workbench.analysis.values import Cell, Scale
from workbench.runs.stages import next_horizon
from workbench.studies.rakovan import wald

EXPERIMENTS = 1000
ACCURACY, RATINGS, SEQUENTIAL = Setting(), Setting(Scale(1, 10)), Setting(sequential=True)


def scores(random, items, variants=2, repeats=1, ratings=False, missing=0):
    """Items differ in difficulty, and each takes to each wording in its own way, but no wording is better."""
    skill = random.normal(0.8, 1.5, (items, 1, 1)) + random.normal(0, 0.7, (items, variants, 1))
    skill = skill + random.normal(0, 0.5, (items, variants, repeats))
    drawn = np.clip(np.round(6 + 1.5 * skill), 1, 10) if ratings else (skill > 0).astype(float)
    drawn[random.random(drawn.shape) < missing * np.linspace(0.5, 1.5, variants)[:, None]] = np.nan
    return drawn


def found(drawn, setting):
    return any(each.found for each in analyze(trials_of(drawn), setting).comparisons)


def stopping_early(drawn):
    horizon = next_horizon(0)
    while horizon < len(drawn) and not is_settled(analyze(trials_of(drawn[:horizon]), SEQUENTIAL), "m"):
        horizon = next_horizon(horizon)
    return found(drawn[:horizon], SEQUENTIAL)


def adding_items(drawn):
    """The user doubles the sample twice, unless something has been found."""
    return found(drawn[:100], ACCURACY) or found(drawn[:200], SEQUENTIAL) or found(drawn, SEQUENTIAL)


SITUATIONS = {
    "2 variants, 500 items": lambda random: found(scores(random, 500), ACCURACY),
    "5 variants, 200 items": lambda random: found(scores(random, 200, 5), ACCURACY),
    "5 repeats, 100 items": lambda random: found(scores(random, 100, 2, 5), ACCURACY),
    "Ratings over two turns, 5 variants, 80 items": lambda random: found(scores(random, 80, 5, 2, True), RATINGS),
    "Ratings, 10 items": lambda random: found(scores(random, 10, ratings=True), RATINGS),
    "10% to 30% of trials missing, 3 variants": lambda random: found(scores(random, 200, 3, 2, missing=0.2), ACCURACY),
    "Stopping early, up to 400 items": lambda random: stopping_early(scores(random, 400)),
    "Items added twice after a look": lambda random: adding_items(scores(random, 400)),
}


def calls_for_power(accuracy, gain, disagreement, rule):
    """The fewest calls at which the rule finds the gain in 80% of experiments."""
    wins, losses = (disagreement + gain) / 2, (disagreement - gain) / 2
    shares = [accuracy - losses, wins, losses, 1 - accuracy - wins]
    for items in np.geomspace(100, 20_000, 110).astype(int):
        if np.mean([rule(*row) for row in stats.multinomial.rvs(items, shares, 2000, random_state=46)]) >= 0.8:
            return 2 * items
    raise AssertionError("no sample was large enough")


def his_rule(both, wins, losses, neither):
    n = both + wins + losses + neither
    baseline = Cell("m", "Plain", n, (both + losses) / n, None)
    return wald.apart(baseline, replace(baseline, mean=(both + wins) / n))


if __name__ == "__main__":
    for seed, (name, finds) in enumerate(SITUATIONS.items()):
        random = np.random.default_rng(seed)
        share = np.mean([finds(random) for _ in range(EXPERIMENTS)])
        print(
            f"| {name} | {share:.1%} | {' to '.join(f'{end:.1%}' for end in wilson(share, EXPERIMENTS))} |", flush=True
        )
    for seed, (name, verdict) in enumerate(decisions.SITUATIONS.items()):
        random = np.random.default_rng(seed)
        verdicts = Counter(verdict(random) for _ in range(EXPERIMENTS))
        shares = (f"{verdicts[each] / EXPERIMENTS:.1%}" for each in ("better", "breaks_a_rule"))
        print(f"| {name} | {' | '.join(shares)} |", flush=True)
    for case in ((0.7, 0.03, 0.1), (0.7, 0.05, 0.2), (0.55, 0.05, 0.3), (0.83, 0.03, 0.1)):
        ours = calls_for_power(*case, lambda both, wins, losses, neither: mcnemar(wins, losses) < 0.05)
        his = calls_for_power(*case, his_rule)
        print(f"| {case[0]:.0%} | {case[1] * 100:.0f} points | {case[2]:.0%} | {ours:,} | {his:,} | {ours / his:.2f} |")
