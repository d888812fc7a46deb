"""Lans's score: the probability of "polite" from a linear SVM on ConvoKit's strategies."""

import json
import math
from collections.abc import Sequence

from workbench.politeness.english_model import english_model
from workbench.politeness.prose import is_foreign, prose_of
from workbench.politeness.scorer import DIRECTIONS, Highlight, ToneReading
from workbench.politeness.strategies import PLAIN_NAMES, Found, find_strategies
from workbench.system import paths
from workbench.system.children import Child, ChildEnded
from workbench.system.errors import UserError
from workbench.system.progress import Progress

COEFFICIENTS = "strategy_scorer.json"
_BATCH = 64
_NOT_ENGLISH = "This does not look like English, and Lans's classifier knows only English."


class StrategyScorer:
    """Scores and explains a text by the politeness strategies that it uses."""

    name = "strategies-1"
    measure = "Politeness"
    directions = DIRECTIONS

    def __init__(self) -> None:
        fitted = json.loads(paths.resource(COEFFICIENTS).read_text(encoding="utf-8"))
        self._intercept: float = fitted["intercept"]
        self._weights: dict[str, float] = fitted["weights"]
        self._child = Child(find_strategies)

    def read(self, texts: Sequence[str], progress: Progress) -> list[ToneReading]:
        model = english_model(progress)
        notices = [_NOT_ENGLISH if is_foreign(text) else prose_of(text)[1] for text in texts]
        readings: list[ToneReading] = []
        for start in range(0, len(texts), _BATCH):
            if self._child.alive:
                progress.report("Scoring politeness", start, len(texts))
            else:
                progress.report("Loading the politeness scorer")
            try:
                # Not cancelled midway: typing cancels readings all the time, and a restart takes seconds.
                found = self._child.call((model, texts[start : start + _BATCH]), seconds=600)
            except ChildEnded as error:
                raise UserError("The politeness scorer stopped unexpectedly. Try again to restart it.") from error
            readings += map(self._reading, found, notices[start : start + _BATCH])
        return readings

    def explain(self, text: str, progress: Progress) -> ToneReading:
        return self.read([text], progress)[0]

    def close(self) -> None:
        self._child.stop()

    def _reading(self, found: Found, notice: str) -> ToneReading:
        if notice:
            return ToneReading(None, (), notice)
        logit = self._intercept + sum(self._weights[strategy] for strategy in found)
        score = _logistic(logit)
        highlights = (
            Highlight(start, end, PLAIN_NAMES[strategy], score - _logistic(logit - self._weights[strategy]))
            for strategy, spans in found.items()
            for start, end in spans
        )
        return ToneReading(score, tuple(highlights))


def _logistic(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))
