"""Simulated studies of a curve in several models, of a moderator, and of equivalence."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tests.support.simulations.studies import Study
from workbench.analysis import effects
from workbench.analysis.moderators import moderator
from workbench.analysis.stats.samples import ModelScores
from workbench.analysis.stats.significance import holm
from workbench.analysis.values import ALPHA


def of_models(tables):
    """`tables` are trials, by model."""
    joined = pd.concat([table.assign(model=model) for model, table in tables.items()], ignore_index=True)
    return joined.assign(model=pd.Categorical(joined["model"], list(tables)))


@dataclass(frozen=True)
class Curves:
    """Two models. Without an effect, both have the study's own curve."""

    study: Study
    other: tuple  # the second model's gains

    def finds(self, random, has_effect):
        second = replace(self.study, gains=self.other) if has_effect else self.study
        trials = of_models({"a": self.study.trials(random), "b": second.trials(random)})
        [effect] = effects.between_models(trials, self.study.setting(order=self.study.names), planned=1)
        # Among the family's five tests, Holm's correction asks at most this of it, and at least the plain level.
        return effect.p < (ALPHA / 5 if has_effect else ALPHA)


@dataclass(frozen=True)
class Parts:
    """Each part takes to each wording and passage in its own way. Without an effect, all have the study's gains."""

    study: Study
    gain: float  # further points in the last part
    shares: tuple = (0.5, 0.5)
    numbers: bool = False  # if so, the gain grows evenly from the first part to the last
    looks: bool = False  # the items are doubled twice, unless something has been found

    def finds(self, random, has_effect):
        count = len(self.shares)
        part_of = random.choice(count, self.study.items, p=self.shares)
        tables = []
        for part in range(count):
            share = part / (count - 1) if self.numbers else part == count - 1
            first, second = self.study.gains
            own = replace(self.study, gains=(first, second + has_effect * self.gain * share)).trials(random)
            tables.append(own[part_of[own["item"]] == part].assign(by=float(part) if self.numbers else str(part)))
        trials = pd.concat(tables, ignore_index=True)
        for share in (4, 2, 1) if self.looks else (1,):
            setting = self.study.setting(by="kind", sequential=self.looks and share < 4)
            effect = moderator(trials[trials["item"] < self.study.items // share], "m", {"v0": -1, "v1": 1}, setting)
            if effect.p < ALPHA:
                return True
        return False


@dataclass(frozen=True)
class Alike:
    """The finding is true where the variants are the same, and false where they are just the margin apart."""

    study: Study
    margin: float = 5

    def finds(self, random, has_effect):
        gains = (0, *np.full(len(self.study.gains) - 1, 0 if has_effect else -self.margin))
        trials = replace(self.study, gains=gains).trials(random)
        tests = effects.tested(trials, ModelScores(trials, "m"), self.study.setting(smallest=self.margin / 100), 1)
        found = [p < ALPHA for p in holm([test.p for test in tests])]
        return all(found) if has_effect else any(found)
