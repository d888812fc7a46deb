"""The shares of one measure's categories: first whether they differ at all, and then each by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.comparisons import analyze_together
from workbench.analysis.setting import Setting
from workbench.analysis.stats import variances
from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.samples import ModelScores, PairedSample
from workbench.analysis.stats.significance import DRAWS, SEED, drawn_p, f_test, holm
from workbench.analysis.values import ALPHA, Comparison

_MOST_KINDS = 1000  # of units; the sum of more swaps is normal


@dataclass(frozen=True, slots=True)
class ShareTest:
    """Whether any category's share differs between a variant and the one that it is compared with."""

    model: str
    variant: str
    baseline: str
    n: int
    p: float
    p_adjusted: float

    @property
    def found(self) -> bool:
        return self.p_adjusted < ALPHA


def analyze_shares(shares: Sequence[tuple[pd.DataFrame, Setting]]) -> tuple[list[Analysis], list[ShareTest]]:
    """Each share's figures, and the joint tests. No share differs clearly unless its pair's joint test does."""
    chosen = [place for place, (trials, _) in enumerate(shares) if trials["score"].any()] or [0]
    # A category that no reply chose has nothing to test, and of two, each one's share is the rest of the other's.
    tested = chosen[:1] if len(chosen) == 2 else chosen
    together = dict(zip(tested, analyze_together([shares[place] for place in tested]), strict=True))
    analyses = []
    for place, share in enumerate(shares):
        analyses.append(together.get(place) or analyze_together([share])[0])
    if analyses[0].setting.sequential:  # swaps allow for no look at the results, and the betting tests do
        return analyses, []
    tests = _joint_tests([shares[place][0] for place in chosen], analyses[0])
    return [_behind(tests, analysis) for analysis in analyses], tests


def swap_test(differences: Scores) -> float:
    """That the two variants can be swapped within each row, which has a unit's differences in the shares."""
    kinds, counts = np.unique(differences[differences.any(axis=1)], axis=0, return_counts=True)
    random = np.random.default_rng(SEED)
    if len(kinds) > _MOST_KINDS:
        sums = random.multivariate_normal(np.zeros(differences.shape[1]), differences.T @ differences, DRAWS)
    else:
        sums = (2 * random.binomial(counts, 0.5, (DRAWS, len(counts))) - counts) @ kinds
    return drawn_p((sums**2).sum(axis=1), float((differences.sum(axis=0) ** 2).sum()))


def _joint_tests(shares: Sequence[pd.DataFrame], analysis: Analysis) -> list[ShareTest]:
    tests = []
    for model in analysis.models:
        scores = [ModelScores(trials, model, analysis.setting.stock_openings) for trials in shares]
        for pair in analysis.comparisons:
            if pair.model != model or not pair.n:
                continue
            samples = [share.sample([pair.baseline, pair.variant]) for share in scores]
            if all(sample.items.equals(samples[0].items) for sample in samples):  # not while some are being scored
                p = _joint_p(samples)
                tests.append(ShareTest(model, pair.variant, pair.baseline, pair.n, p, p))
    adjusted = holm([test.p for test in tests])
    return [replace(test, p_adjusted=p) for test, p in zip(tests, adjusted, strict=True)]


def _joint_p(samples: Sequence[PairedSample]) -> float:
    """Clusters are swapped whole, and the blocks of a rotation can only raise the p."""
    sample = samples[0]
    differences = np.column_stack([share.scores[:, 1] - share.scores[:, 0] for share in samples]).round(12)
    p = swap_test(differences)
    if sample.clusters is not None:
        p = max(p, swap_test(variances.sums_by(sample.clusters, differences).round(9)))
    if sample.blocks is not None:
        spread = variances.over_wordings(replace(sample, scores=differences), np.eye(len(samples)))
        p = max(p, f_test(differences.mean(axis=0), spread.covariance, spread.freedom) if spread.freedom else 1.0)
    return p


def _behind(tests: Sequence[ShareTest], analysis: Analysis) -> Analysis:
    gates = {(test.model, test.variant, test.baseline): test.p_adjusted for test in tests}

    def gated(pair: Comparison) -> Comparison:
        if pair.p_adjusted is None:
            return pair
        return replace(pair, p_adjusted=max(pair.p_adjusted, gates.get((pair.model, pair.variant, pair.baseline), 0)))

    return replace(analysis, comparisons=list(map(gated, analysis.comparisons)))
