"""A text as the named features that a linear classifier weighs."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.politeness.strategies import Found
from workbench.studies.aljanaideh.acts import LETTER, UNSPACED, Marked
from workbench.studies.aljanaideh.models.cluster_tree import Stop, centres, nearest
from workbench.studies.aljanaideh.models.encoders import Embedded, Vectors

STRATEGY = "strategy"
UNIGRAM = "unigram"
WORD = "word"
ACT = "act"
_TOKEN = re.compile(rf"[{UNSPACED}]|{LETTER}+(?:'\w+)?|[?!]+|[:;]-?[()D]|\.\.\.|[\"*]")
_FREQUENT = 10  # occurrences in the training part

Centres = Mapping[str, Vectors]  # by the word, or by the act


class Feature(NamedTuple):
    """Something that a classifier weighs, named by its kind and, if it has one, its cluster."""

    kind: str
    name: str
    cluster: int = 0


class Occurrence(NamedTuple):
    """A stretch of a text at which a feature occurs."""

    text: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Observed:
    """All that is known of a text without its label."""

    text: str
    strategies: Found
    acts: Sequence[Marked]
    embedded: Embedded

    def stretches(self, kind: str) -> Sequence[tuple[str, int, int]]:
        if kind == STRATEGY:
            return [(name, *span) for name, spans in self.strategies.items() for span in spans]
        if kind == ACT:
            return self.acts
        return [(token[0].lower(), *token.span()) for token in _TOKEN.finditer(self.text.replace("’", "'"))]


class Occurrences:
    """Where each word, or each act, occurs in some texts, with its embedding there."""

    def __init__(self, texts: Sequence[Observed], kind: str) -> None:
        self.kind = kind
        self.places = defaultdict[str, list[Occurrence]](list)
        vectors = defaultdict[str, list[Vectors]](list)
        for index, observed in enumerate(texts):
            for name, start, end in observed.stretches(kind):
                vector = observed.embedded.mean(start, end)
                if vector is not None:
                    self.places[name].append(Occurrence(index, start, end))
                    vectors[name].append(vector)
        self._vectors = {name: np.array(own) for name, own in vectors.items()}

    def vectors(self, name: str) -> Vectors:
        return self._vectors[name]

    def clustered(self, labels: Mapping[int, bool], stop: Stop) -> dict[str, Vectors]:
        """`labels` has the texts that may be learnt from, and no others."""
        found = {}
        for name, places in self.places.items():
            known = [index for index, place in enumerate(places) if place.text in labels]
            if len(known) >= (_FREQUENT if self.kind == WORD else 1):
                found[name] = centres(
                    self.vectors(name)[known], np.array([labels[places[i].text] for i in known]), stop
                )
        return found

    def assigned(self, clusters: Centres) -> list[tuple[Feature, Occurrence]]:
        return [
            (Feature(self.kind, name, int(cluster) + 1), place)
            for name, places in self.places.items()
            if name in clusters
            for cluster, place in zip(nearest(self.vectors(name), clusters[name]), places, strict=True)
        ]


def plain_features(texts: Sequence[Observed], kind: str) -> list[tuple[Feature, Occurrence]]:
    """Strategies or unigrams, which need no clusters."""
    return [
        (Feature(kind, name), Occurrence(index, start, end))
        for index, observed in enumerate(texts)
        for name, start, end in observed.stretches(kind)
    ]


def vocabulary(found: Sequence[tuple[Feature, Occurrence]], training: Mapping[int, bool]) -> list[Feature]:
    """The features that at least two training texts have."""
    once_per_text = {(feature, place.text) for feature, place in found if place.text in training}
    counts = Counter(feature for feature, _ in once_per_text)
    return sorted(feature for feature, texts in counts.items() if texts >= 2)
