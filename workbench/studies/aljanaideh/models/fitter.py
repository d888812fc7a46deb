"""Fits and tunes the classifiers of both papers' tables."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from workbench.studies.aljanaideh.corpus import DEVELOPMENT, TRAINING
from workbench.studies.aljanaideh.models.cluster_tree import Stop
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
    vocabulary,
)
from workbench.system.progress import Progress

_STOPS = [Stop(smallest, gain) for smallest in (10, 25, 60) for gain in (0.01, 0.05)]
_STRENGTHS = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0)  # of C
LINEAR: dict[str, Callable[[float], Any]] = {
    "SVM": lambda c: LinearSVC(C=c, random_state=46),
    "LR": lambda c: LogisticRegression(C=10 * c, solver="liblinear", random_state=46),
}
LANS: dict[str, Callable[[float], Any]] = {
    "SVM": lambda c: SVC(C=10 * c),
    "Logistic regression": LINEAR["LR"],
    "Gradient boosting": lambda c: GradientBoostingClassifier(learning_rate=c, random_state=46),
}


@dataclass(frozen=True, slots=True)
class Block:
    """One kind of feature, for every text."""

    features: list[Feature]
    matrix: Any
    found: list[tuple[Feature, Occurrence]]
    clusters: Mapping[str, Vectors]


@dataclass(frozen=True, slots=True)
class Fitted:
    """A tuned classifier, and how it did on the development texts."""

    classifier: Any
    development: float  # the balanced accuracy
    loss: float


class Fitter:
    """It is given the labels of the training and development parts, and never sees any other."""

    def __init__(self, texts: Sequence[Observed], known: Mapping[str, Mapping[int, bool]], progress: Progress) -> None:
        self._size = len(texts)
        self._progress = progress
        self._training = known[TRAINING]
        self._development = known[DEVELOPMENT]
        self.blocks = {kind: self._block(plain_features(texts, kind), {}) for kind in (STRATEGY, UNIGRAM)}
        self.occurrences: dict[str, Occurrences] = {}
        for kind in (ACT, WORD):
            progress.report(f"Gathering each {kind}'s embeddings")
            self.occurrences[kind] = Occurrences(texts, kind)
            self.blocks[kind] = self._tuned_clusters(self.occurrences[kind])

    def matrix(self, kinds: Sequence[str]) -> Any:
        return sparse.hstack([self.blocks[kind].matrix for kind in kinds], format="csr")

    def fitted(self, matrix: Any, make: Callable[[float], Any]) -> Fitted:
        """With the C whose loss on the development part is least. The two sides weigh the same, however rare one is.

        Accuracies often tie, so choosing by them would let a single text decide between quite different classifiers.
        """
        training = matrix[list(self._training)]
        development = matrix[list(self._development)]
        labels = list(self._training.values())
        weights = compute_sample_weight("balanced", labels)
        truth = list(self._development.values())
        tried = []
        for strength in _STRENGTHS:
            self._progress.check()
            with warnings.catch_warnings(action="ignore"):  # the largest C may not converge, and is then not chosen
                classifier = make(strength).fit(training, labels, sample_weight=weights)
            accuracy = balanced_accuracy_score(truth, classifier.predict(development))
            tried.append(Fitted(classifier, accuracy, _loss(classifier, development, truth)))
        return min(tried, key=lambda fitted: fitted.loss)

    def _tuned_clusters(self, occurrences: Occurrences) -> Block:
        best: tuple[float, Block] | None = None
        for done, stop in enumerate(_STOPS):
            self._progress.report(f"Clustering each {occurrences.kind}", done, len(_STOPS))
            clusters = occurrences.clustered(self._training, stop)
            block = self._block(occurrences.assigned(clusters), clusters)
            loss = self.fitted(block.matrix, LINEAR["LR"]).loss
            if best is None or loss < best[0]:
                best = (loss, block)
        assert best
        return best[1]

    def _block(self, found: list[tuple[Feature, Occurrence]], clusters: Mapping[str, Vectors]) -> Block:
        features = vocabulary(found, self._training) or [Feature("", "")]  # a classifier needs some column
        columns = {feature: column for column, feature in enumerate(features)}
        present = {(place.text, columns[feature]) for feature, place in found if feature in columns}
        places = np.array(sorted(present), dtype=np.int32).reshape(-1, 2).T
        matrix = sparse.csr_array((np.ones(len(present)), tuple(places)), shape=(self._size, len(features)))
        return Block(features, matrix, found, clusters)


def _loss(classifier: Any, matrix: Any, labels: Sequence[bool]) -> float:
    """The squared hinge loss of a support vector machine, and the log loss of any other classifier."""
    margins = classifier.decision_function(matrix) * np.where(labels, 1, -1)
    is_svm = isinstance(classifier, LinearSVC | SVC)
    losses = np.maximum(0, 1 - margins) ** 2 if is_svm else np.logaddexp(0, -margins)
    return float(np.average(losses, weights=compute_sample_weight("balanced", labels)))
