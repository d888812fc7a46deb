"""Simulated studies of a curve in several models, of a moderator, and of equivalence."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tests.support.studies import Study
from workbench.analysis.comparisons import analyze
from workbench.analysis.values import EffectKind


def of_models(tables):
    """`tables` are trials, by model."""
    joined = pd.concat([table.assign(model=model) for model, table in tables.items()], ignore_index=True)
    return joined.assign(model=pd.Categorical(joined["model"], list(tables)))


def is_found(analysis, kind):
    return any(effect.found for effect in analysis.effects if effect.kind is kind)


@dataclass(frozen=True)
class Curves:
    """Two models. Without an effect, both have the study's own curve."""

    study: Study
    other: tuple  # the second model's gains

    def finds(self, random, has_effect):
        second = replace(self.study, gains=self.other) if has_effect else self.study
        trials = of_models({"a": self.study.trials(random), "b": second.trials(random)})
        return is_found(analyze(trials, self.study.setting()), EffectKind.BETWEEN_MODELS)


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
            if is_found(analyze(trials[trials["item"] < self.study.items // share], setting), EffectKind.MODERATOR):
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
        analysis = analyze(trials, self.study.setting(smallest=self.margin / 100))
        found = [effect.found for effect in analysis.effects]
        return all(found) if has_effect else any(found)
