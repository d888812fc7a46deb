"""Simulated studies: families of wordings, trends, factors, clusters and missing trials."""

import itertools
from dataclasses import dataclass

import numpy as np
import pandas as pd

from workbench.analysis.comparisons import analyze
from workbench.analysis.questions import QUESTIONS
from workbench.analysis.setting import Setting
from workbench.analysis.values import Scale

_POINT = 0.01 / 0.207  # the shift in skill that makes one point of accuracy


@dataclass(frozen=True)
class Study:
    """Accuracy is near 68%, and two variants disagree on about a fifth of the items. Gains and spreads are points."""

    gains: tuple = (0, 0)  # by variant
    items: int = 960
    wordings: tuple | int = 1  # by variant, or the same for all
    spread: float = 0  # the standard deviation among one variant's wordings
    odd: float = 0  # by which one wording in 24 falls behind, at random
    dealt: str = "rotated"  # or "crossed", "random", or "uneven" as an offline ladder's openings are
    cluster: int = 1  # items
    copies: bool = False  # whether a cluster's items are the same item
    missing: float = 0
    question: str = "baseline"
    shape: tuple = ()  # how many levels each factor has
    rated: bool = False  # from 1 to 10, where two variants' ratings of an item differ by about 1.3

    @property
    def names(self):
        return [f"v{place}" for place in range(len(self.gains))]

    def setting(self, **more):
        levels = itertools.product(*map(range, self.shape))
        factors = {
            name: dict(zip("abc", map(str, own), strict=False)) for name, own in zip(self.names, levels, strict=False)
        }
        more |= {"scale": Scale(1, 10)} if self.rated else {}
        return Setting(
            question=QUESTIONS[self.question], factors=factors, stock_openings=self.dealt == "uneven", **more
        )

    def trials(self, random):
        variants = len(self.gains)
        sizes = self.wordings if isinstance(self.wordings, tuple) else (self.wordings,) * variants
        cluster = np.arange(self.items) // self.cluster
        own = random.normal(0.8, 1.5, (self.items, 1)) + random.normal(0, 0.7, (self.items, variants))
        if self.cluster > 1 and not self.copies:  # a passage takes to each wording in its own way too
            own += random.normal(0, 0.6, (cluster.max() + 1, variants))[cluster]
        parts = []
        for variant, size in enumerate(sizes):
            item, wording = self._dealt(random, size, sizes, cluster)
            quality = random.normal(0, self.spread, size) - self.odd * (random.random(size) < 1 / 24)
            skill = own[item, variant] + random.normal(0, 0.5, len(item))
            skill = skill[cluster * self.cluster] if self.copies else skill
            score = (skill + _POINT * (self.gains[variant] + quality[wording]) > 0).astype(float)
            if self.rated:
                score = (4.7 + skill + 0.09 * (self.gains[variant] + quality[wording])).round().clip(1, 10)
            score[random.random(len(item)) < self.missing * (0.5 + variant / (variants - 1))] = np.nan
            parts.append((item, np.full(len(item), variant), wording, score))
        item, variant, wording, score = map(np.concatenate, zip(*parts, strict=True))
        columns = {
            "item": item,
            "variant": pd.Categorical.from_codes(variant, self.names),
            "model": pd.Categorical.from_codes(np.zeros_like(item), ["m"]),
            "score": score,
        }
        if max(sizes) > 1:
            columns["wording"] = pd.Categorical(wording)
        if self.cluster > 1:
            columns["cluster"] = pd.Categorical(cluster[item])
        return pd.DataFrame(columns)

    def _dealt(self, random, size, sizes, cluster):
        item = np.arange(self.items)
        if self.dealt == "crossed":
            return np.repeat(item, size), np.tile(np.arange(size), self.items)
        if self.dealt == "random":
            return item, random.integers(0, size, self.items)
        if self.dealt == "uneven":
            shares = 1 / np.arange(1, size + 1)
            return item, random.choice(size, self.items, p=shares / shares.sum())
        blocks = min((each for each in sizes if each > 1), default=1)
        block = cluster % blocks
        own = -((block - size) // blocks)  # how many of the family's wordings that block has
        return item, (block + blocks * (cluster // blocks % own)) if size > 1 else np.zeros_like(item)

    def finds(self, random):
        return has_finding(analyze(self.trials(random), self.setting()))


def has_finding(analysis):
    return any(each.found for each in (analysis.effects or analysis.comparisons))
