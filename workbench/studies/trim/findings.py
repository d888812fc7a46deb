"""Reads the run in which parts were left out: what each part does, and the replies that show it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.omissions import DRAWS, worth_of_parts
from workbench.analysis.values import Failures
from workbench.assistants.suggested_checks import suggest_checks
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.grading import Check, Measure
from workbench.grading.prose.words import folded
from workbench.prompts.parts import PartKind, PromptPart
from workbench.prompts.rules import is_firm
from workbench.runs.results.stored_trials import counted
from workbench.store import Trial, TrialFilter, Workspace
from workbench.studies.search.search import Search
from workbench.studies.trim.marks import Breaks, MarkedPart, PartEffect, PartMark, effects_by_part
from workbench.studies.trim.plans import omissions_of

_MOST_EXAMPLES = 20


@dataclass(frozen=True, slots=True)
class ReplyPair:
    """Where one item's reply to the whole prompt is, and a reply for which a part was left out."""

    position: int
    variant: int
    others: int  # parts that were left out with it


class PartFindings:
    """They are worked out from the stored scores each time, as a run's claims are."""

    def __init__(self, workspace: Workspace, search: Search) -> None:
        run = search.last_round_run or search.round_run
        assert search.trim and run
        self._workspace = workspace
        self._run = run
        self._tested = search.trim.tested
        self._left_out = omissions_of(search)
        self.plan: Plan = plan_of(workspace.runs.get(run))
        self._rated = {rated.name: rated for rated in self.plan.rated_measures if self.plan.setting(rated).gain(1)}
        self._scores: dict[str, Scores] = {}  # by item and variant
        self._failures: dict[str, tuple[Scores, Scores]] = {}  # the failed and the scored replies, likewise
        checks = []
        for name, rated in self._rated.items():
            trials = counted(workspace.frames.scores(run, rated.key), self.plan)
            scores = self._scores[name] = self._table(trials, trials["score"], "mean")
            if isinstance(rated.measure, Check):
                failed = self._table(trials, trials["score"] == rated.measure.failing_score, "sum")
                self._failures[name] = failed, self._table(trials, trials["score"], "count")
            setting = self.plan.setting(rated)
            span = max(setting.scale.span, np.ptp(np.nan_to_num(scores)) if setting.scale.open_ended else 0)
            checks.append((setting, worth_of_parts(scores[:, 1:], self._left_out, _clusters(trials), span)))
        self._suggested = suggest_checks([search.original.template], self.plan.source.fields, []).suggestions
        self.parts = []
        for number, effects in zip(self._tested, effects_by_part(checks, len(self._tested)), strict=True):
            self.parts.append(self._marked(number, search.trim.parts[number], effects))

    @property
    def shows_nothing(self) -> bool:
        """Whether too few replies have a score on the main measure."""
        return self.parts[0].effects[0].worth is None

    def examples(self, marked: MarkedPart, effect: PartEffect) -> list[ReplyPair]:
        """One for each item. Those that changed most in the way of its mark come first, and then the plainest."""
        scores = self._scores[effect.setting.measure]
        gains = effect.setting.gain(1) * np.nan_to_num(scores[:, :1] - scores[:, 1:])
        telling = {PartMark.HELPS: gains, PartMark.HURTS: -gains}.get(effect.mark, np.zeros_like(gains))
        matters = [part.mark is not PartMark.NOT_SHOWN for part in self.parts]
        muddling = self._left_out[:, :, matters].sum(axis=2)
        sizes = self._left_out.sum(axis=2)
        is_out = self._left_out[:, :, self._tested.index(marked.number)] & ~np.isnan(scores[:, 1:])
        pairs: dict[int, ReplyPair] = {}
        for item, draw in sorted(zip(*is_out.nonzero(), strict=True), key=lambda at: (-telling[at], muddling[at])):
            pairs.setdefault(item, ReplyPair(int(item), int(draw) + 1, int(sizes[item, draw]) - 1))
        return list(pairs.values())[:_MOST_EXAMPLES]

    def plan_with_only(self, effect: PartEffect) -> Plan:
        """For a reply's card, which would else list every check."""
        shown = self._rated[effect.setting.measure].source
        return self.plan.but(
            measures=[measure for measure in self.plan.measures if measure == shown], main_measure=None
        )

    def turns(self, position: int, variant: int) -> list[Trial]:
        reading = self._workspace.reading
        ids = reading.matching(self._run, self.plan.main.key, TrialFilter(variant, positions=(position,)))
        return [trial for trial in reading.get(ids) if trial.repeat == 1]

    def _table(self, trials: pd.DataFrame, values: pd.Series, summary: str) -> Scores:
        table = values.groupby([trials["item"], trials["variant"]]).agg(summary).unstack()
        return table.reindex(index=range(len(self._left_out)), columns=range(DRAWS + 1)).to_numpy(float)

    def _marked(self, number: int, part: PromptPart, effects: list[PartEffect]) -> MarkedPart:
        is_out = self._left_out[:, :, self._tested.index(number)]
        breaks = []
        for name, (failed, scored) in self._failures.items():
            if self._watches(self._rated[name], part):
                without = Failures(int(failed[:, 1:][is_out].sum()), int(scored[:, 1:][is_out].sum()))
                breaks.append(Breaks(name, without, Failures(int(failed[:, 0].sum()), int(scored[:, 0].sum()))))
        is_rule = bool(breaks) or part.kind is PartKind.SAFEGUARD or is_firm(part.text)
        return MarkedPart(number, effects, is_rule, breaks)

    def _watches(self, rated: RatedMeasure, part: PromptPart) -> bool:
        """Whether it is the check that one of the part's sentences suggests, or has that check's name."""
        for suggestion in self._suggested:
            if _words(suggestion.source) in _words(part.text) and _is_like(rated.measure, suggestion.measure):
                return True
        return False


def _is_like(measure: Measure, suggested: Measure) -> bool:
    return measure.name == suggested.name or measure.scores_as(suggested.but(name=measure.name))


def _words(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text)))


def _clusters(trials: pd.DataFrame) -> np.ndarray:
    """A number for each item, which those that belong together share."""
    items = trials.drop_duplicates("item").sort_values("item")
    alone = items["item"].to_numpy(np.intp)
    if "cluster" not in items:
        return alone
    codes = items["cluster"].cat.codes.to_numpy(np.intp)
    return np.where(codes < 0, alone, len(alone) + codes)
