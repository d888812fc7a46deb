"""A fitted classifier as plain arrays, and as a scorer."""

import functools
import io
import json
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.politeness import Highlight, ToneReading
from workbench.politeness.strategies import PLAIN_NAMES
from workbench.studies.aljanaideh.models.encoders import Vectors
from workbench.studies.aljanaideh.models.features import (
    ACT,
    STRATEGY,
    UNIGRAM,
    WORD,
    Feature,
    Observed,
    Occurrence,
    Occurrences,
    plain_features,
)
from workbench.system.progress import Progress


@dataclass(frozen=True, slots=True)
class Reason:
    """A feature found in a text, with its place and its weight."""

    feature: Feature
    start: int
    end: int
    weight: float  # added to the log-odds, once however often the feature occurs

    @property
    def plain_name(self) -> str:
        """Of an act or a strategy. A word needs none."""
        kind, name, _ = self.feature
        if kind == ACT:
            return name.capitalize()
        return PLAIN_NAMES[name] if kind == STRATEGY else ""

    @property
    def name(self) -> str:
        kind, word, cluster = self.feature
        return (self.plain_name or f"“{word}”") + (f", cluster {cluster}" if kind in (ACT, WORD) else "")


@dataclass(frozen=True, slots=True)
class Classifier:
    """The weights of a linear classifier, and the clusters that its features refer to."""

    intercept: float
    weights: Mapping[Feature, float]
    clusters: Mapping[str, Mapping[str, Vectors]]  # by kind, then by the word or the act

    def reasons(self, observed: Observed) -> list[Reason]:
        """Every act is listed, even one that the classifier gives no weight."""
        found: list[tuple[Feature, Occurrence]] = [
            *plain_features([observed], STRATEGY),
            *plain_features([observed], UNIGRAM),
        ]
        for kind, clusters in self.clusters.items():
            found += Occurrences([observed], kind).assigned(clusters)
        return [
            Reason(feature, place.start, place.end, self.weights.get(feature, 0))
            for feature, place in found
            if feature in self.weights or feature.kind == ACT
        ]

    def score(self, reasons: Sequence[Reason], without: Feature | None = None) -> float:
        weights = {reason.feature: reason.weight for reason in reasons if reason.feature != without}
        return 1 / (1 + math.exp(-max(-30, min(30, self.intercept + sum(weights.values())))))

    def packed(self) -> bytes:
        named = [(kind, name, len(centres)) for kind, own in self.clusters.items() for name, centres in own.items()]
        about = json.dumps([self.intercept, [[*feature, weight] for feature, weight in self.weights.items()], named])
        centres = [centres for own in self.clusters.values() for centres in own.values()]
        stacked = np.concatenate(centres or [np.zeros((0, 1))])
        out = io.BytesIO()
        np.savez_compressed(out, about=np.frombuffer(about.encode(), np.uint8), centres=stacked)
        return out.getvalue()

    @classmethod
    def unpacked(cls, packed: bytes) -> "Classifier":
        with np.load(io.BytesIO(packed), allow_pickle=False) as saved:
            (intercept, weights, named) = json.loads(saved["about"].tobytes())
            centres = saved["centres"]
        clusters = defaultdict[str, dict[str, Vectors]](dict)
        start = 0
        for kind, name, size in named:
            clusters[kind][name] = centres[start : start + size]
            start += size
        return cls(intercept, {Feature(*feature): weight for *feature, weight in weights}, clusters)


class ClassifierScorer:
    """Scores politeness with a classifier that was fitted in the Lab."""

    def __init__(
        self, name: str, sides: tuple[str, str], load: Callable[[], bytes], observe: Callable[[str, Progress], Observed]
    ) -> None:
        self.name = name
        self._load = load
        self._observe = observe
        self.measure = f"How {sides[1]}"
        self.directions = (sides[1], sides[0])
        self._levels = (f"very {sides[0]}", sides[0], "neutral", sides[1], f"very {sides[1]}")

    @functools.cached_property
    def classifier(self) -> Classifier:
        return Classifier.unpacked(self._load())

    def reasons(self, text: str, progress: Progress) -> list[Reason]:
        return self.classifier.reasons(self._observe(text, progress))

    def read(self, texts: Sequence[str], progress: Progress) -> list[ToneReading]:
        readings = []
        for done, text in enumerate(texts):
            progress.report("Scoring", done, len(texts))
            readings.append(self.explain(text, progress))
        return readings

    def explain(self, text: str, progress: Progress) -> ToneReading:
        if not text.strip():
            return ToneReading(None, (), "There are no words to score.")
        reasons = self.reasons(text, progress)
        score = self.classifier.score(reasons)
        marked: list[Highlight] = []
        # Where two overlap, the stronger shows.
        for reason in sorted(reasons, key=lambda reason: -abs(reason.weight)):
            effect = score - self.classifier.score(reasons, reason.feature)
            if abs(effect) >= 0.02 and all(reason.end <= other.start or other.end <= reason.start for other in marked):
                marked.append(Highlight(reason.start, reason.end, reason.plain_name, effect))
        return ToneReading(score, tuple(marked), levels=self._levels)

    def close(self) -> None:
        """The parser that it uses is not its own."""
