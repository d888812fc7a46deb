"""All that one measure showed, for claims to be drawn from and challenged on."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.moderators import moderator
from workbench.analysis.second_views import breakdowns
from workbench.analysis.second_views.pairs import PairsByCell, pairs
from workbench.analysis.second_views.people import CheckByPeople, as_people_have_it, check_by_people, corrected_contrast
from workbench.analysis.stats.contrasts import Inference, contrast
from workbench.analysis.stats.equivalence import within_margin
from workbench.analysis.stats.samples import ModelScores, PairedSample
from workbench.analysis.values import ALPHA, Closeness, Dependence, Failures, Lead, Weights


@dataclass(frozen=True, eq=False)
class Evidence:
    """One measure's trials and analysis, and what kind of measure it is."""

    trials: pd.DataFrame
    analysis: Analysis
    must_pass: bool = False
    failing_score: int | None = None  # of a check
    reads_answers: bool = False  # a reply's answer had to be found in it
    is_preference: bool = False
    is_opinion: bool = False  # a judge's preference or rating, which length can sway
    is_of_a_sample: bool = False  # people alone score it, on some of the items
    judge: str = ""
    overruled: "Evidence | None" = None  # if this is as people corrected it: the grader's own
    _scores: dict[str, ModelScores] = field(default_factory=dict, init=False)
    _contrasts: dict[object, Inference | None] = field(default_factory=dict, init=False)

    @cached_property
    def failures(self) -> Mapping[tuple[str, str], Failures]:
        """Of a check, by model and variant."""
        return {} if self.failing_score is None else breakdowns.failures(self.trials, self.failing_score)

    @cached_property
    def pairs(self) -> PairsByCell:
        """Of a judge's preference, by model and variant."""
        is_judged = self.is_preference and self.judge and not self.overruled
        return pairs(self.trials, self.analysis.baseline) if is_judged else {}

    def pairs_on(self, items: Collection[int]) -> PairsByCell:
        """The same, on those items alone."""
        return self.with_trials(self.trials[self.trials["item"].isin(items)]).pairs if self.pairs else {}

    def pairs_by(self, column: str, trials: pd.DataFrame) -> dict[str, PairsByCell]:
        """The same, for each group or turn of those trials."""
        if not self.pairs:
            return {}
        return {str(part): pairs(own, self.analysis.baseline) for part, own in trials.groupby(column, observed=True)}

    @cached_property
    def unscored_shares(self) -> Mapping[tuple[str, str], float]:
        return breakdowns.unscored_replies(self.trials) if "answered" in self.trials else {}

    @cached_property
    def people(self) -> CheckByPeople | None:
        """Their check on the grader's scores."""
        if self.overruled:
            return self.overruled.people
        return check_by_people(self.trials, self.analysis, self.is_preference)

    @cached_property
    def as_people_have_it(self) -> "Evidence":
        """Itself, until they have rated enough to correct it."""
        if self.overruled or not self.people or not self.people.comparisons:
            return self
        analysis = as_people_have_it(self.trials, self.analysis, self.people, self.is_preference)
        return replace(self, analysis=analysis, overruled=self)

    def with_trials(self, trials: pd.DataFrame) -> "Evidence":
        """To test contrasts on altered scores. Its analysis is still that of the true ones."""
        return replace(self, trials=trials)

    def of_model(self, model: str) -> pd.DataFrame:
        return self.trials[self.trials["model"] == model] if len(self.analysis.models) > 1 else self.trials

    def sample(self, model: str, weights: Weights) -> PairedSample:
        if model not in self._scores:
            self._scores[model] = ModelScores(self.trials, model, self.analysis.setting.stock_openings)
        return self._scores[model].sample(list(weights))

    def contrast(self, model: str, weights: Weights) -> Inference | None:
        """By itself, with no correction for other tests. None if no item has a score in all its variants."""
        key = model, tuple(weights.items())
        if key not in self._contrasts:
            self._contrasts[key] = self._tested(model, weights)
        return self._contrasts[key]

    def behind(self, lead: Lead) -> "Evidence":
        """With the trials of only the items that the lead is about."""
        return self if lead.items is None else self.with_trials(self.trials[self.trials["item"].isin(lead.items)])

    def bears_out(self, model: str, lead: Lead) -> bool:
        if isinstance(lead, Closeness):
            return self._is_close(model, lead)
        if isinstance(lead, Dependence):
            return self._depends(model, lead)
        found = self.behind(lead).contrast(model, lead.weights)
        if found is None or found.interval is None:
            return False
        if lead.margin:
            return found.interval.low > -lead.margin
        return found.p < ALPHA and (found.estimate or 0) > 0

    def _is_close(self, model: str, lead: Closeness) -> bool:
        sample = self.sample(model, lead.weights)
        weights = np.array(list(lead.weights.values()))
        return bool(len(sample)) and within_margin(sample, weights, self.analysis.setting, planned=1).p < ALPHA

    def _depends(self, model: str, lead: Dependence) -> bool:
        p = moderator(self.trials, model, lead.weights, self.analysis.setting).p
        sample = self.sample(model, lead.weights)
        is_lower = sample.items.isin(lead.lower_on)
        if p is None or p >= ALPHA or is_lower.all() or not is_lower.any():
            return False
        values = sample.scores @ np.array(list(lead.weights.values()))
        return bool(values[is_lower].mean() < values[~is_lower].mean())

    def _tested(self, model: str, weights: Weights) -> Inference | None:
        sample = self.sample(model, weights)
        if not len(sample):
            return None
        found = contrast(sample, np.array(list(weights.values())), self.analysis.setting, planned=1)
        if self.overruled:
            return corrected_contrast(self.of_model(model), self.analysis, weights, found, self.is_preference)
        return found
