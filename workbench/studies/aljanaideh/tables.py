"""Both papers' tables for one corpus, the classifier to keep, and the evidence for browsing it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.studies.aljanaideh.corpus import DEVELOPMENT, TEST, TRAINING, Corpus
from workbench.studies.aljanaideh.models.classifier import Classifier
from workbench.studies.aljanaideh.models.features import ACT, STRATEGY, UNIGRAM, WORD, Feature, Observed
from workbench.studies.aljanaideh.models.fitter import LANS, LINEAR, Fitted, Fitter
from workbench.studies.aljanaideh.study import Cluster, CorpusText, Member, Row, StudyEvidence, Tally
from workbench.system.progress import Progress

# The rows of Aljanaideh's Table 3, with his accuracies: in domain by SVM and LR, then across domains by SVM and LR.
TABLE_3: dict[str, tuple[tuple[str, ...], tuple[float, ...]]] = {
    "Strategies": ((STRATEGY,), (78.8, 76.4, 60.3, 60.8)),
    "Unigrams + strategies": ((UNIGRAM, STRATEGY), (82.2, 80.5, 67.2, 65.5)),
    "Word clusters": ((WORD,), (84.1, 81.7, 63.1, 66.4)),
    "Word clusters + strategies": ((WORD, STRATEGY), (85.1, 82.0, 65.9, 65.5)),
    "Word clusters + unigrams + strategies": ((WORD, UNIGRAM, STRATEGY), (83.2, 84.1, 65.8, 65.6)),
    "Act clusters": ((ACT,), (76.0, 76.2, 59.2, 59.8)),
    "Act clusters + strategies": ((ACT, STRATEGY), (78.4, 77.2, 62.8, 64.4)),
    "Act and word clusters": ((ACT, WORD), (80.5, 82.2, 68.4, 66.7)),
    "Act and word clusters + unigrams": ((ACT, WORD, UNIGRAM), (82.5, 82.7, 69.5, 71.3)),
    "Act and word clusters + unigrams + strategies": ((ACT, WORD, UNIGRAM, STRATEGY), (81.3, 82.9, 69.4, 69.4)),
}
CROSS = "cross"


@dataclass(frozen=True, slots=True)
class Tables:
    """Everything that fitting the classifiers to one corpus yields."""

    rows: list[Row]
    lans: list[Row]
    saved: str
    classifier: Classifier
    evidence: StudyEvidence


def tally(labels: Sequence[bool], predicted: Sequence[bool]) -> Tally:
    pairs = list(zip(labels, map(bool, predicted), strict=True))
    lower, upper = ((pairs.count((side, False)), pairs.count((side, True))) for side in (False, True))
    return Tally(counts=(lower, upper))


def tables(corpus: Corpus, cross: Corpus | None, observed: Sequence[Observed], progress: Progress) -> Tables:
    """`observed` has the corpus's texts, then those of the other domain."""
    labels = corpus.labels + (cross.labels if cross else [])
    parts = corpus.parts + [CROSS] * len(cross.texts if cross else ())
    known: dict[str, dict[int, bool]] = {part: {} for part in (TRAINING, DEVELOPMENT, TEST, CROSS)}
    for index, part in enumerate(parts):
        known[part][index] = labels[index]
    fitter = Fitter(observed, {part: known[part] for part in (TRAINING, DEVELOPMENT)}, progress)

    def row(features: str, name: str, matrix: Any, fitted: Fitted, paper: Sequence[float] = ()) -> Row:
        def tested(part: str) -> Tally:
            return tally(list(known[part].values()), fitted.classifier.predict(matrix[list(known[part])]))

        return Row(
            features=features,
            classifier=name,
            development=fitted.development,
            in_domain=tested(TEST),
            cross_domain=tested(CROSS) if known[CROSS] else None,
            paper=(paper[0] / 100, paper[1] / 100) if paper else None,
        )

    rows = []
    candidates = {}
    for done, (features, (kinds, paper)) in enumerate(TABLE_3.items()):
        progress.report("Training the classifiers", done, len(TABLE_3))
        matrix = fitter.matrix(kinds)
        for place, (name, make) in enumerate(LINEAR.items()):
            fitted = fitter.fitted(matrix, make)
            rows.append(row(features, name, matrix, fitted, paper[place::2]))
            if name == "LR" and ACT in kinds:  # only this gives probabilities, and only these can explain acts
                candidates[features] = fitted
    progress.report("Training Lans's classifiers")
    strategies = fitter.matrix([STRATEGY]).toarray()
    lans = [row("Strategies", name, strategies, fitter.fitted(strategies, make)) for name, make in LANS.items()]

    # A tie goes to the richer features: acts alone say little about a text that has few.
    saved = max(reversed(candidates), key=lambda features: candidates[features].development)
    kinds = TABLE_3[saved][0]
    model = candidates[saved].classifier
    columns = [feature for kind in kinds for feature in fitter.blocks[kind].features]
    weights = dict(zip(columns, model.coef_[0].tolist(), strict=True))
    centres = {kind: fitter.blocks[kind].clusters for kind in kinds if kind in (ACT, WORD)}
    classifier = Classifier(float(model.intercept_[0]), weights, centres)
    scores = model.predict_proba(fitter.matrix(kinds))[:, 1].tolist()
    texts = [
        CorpusText(text=seen.text, label=label, part=part, acts=list(seen.acts), score=score)
        for seen, label, part, score in zip(observed, labels, parts, scores, strict=True)
    ]
    return Tables(
        rows, lans, saved, classifier, StudyEvidence(texts=texts, clusters=_clusters(fitter, known[TRAINING], weights))
    )


def _clusters(fitter: Fitter, training: dict[int, bool], weights: dict[Feature, float]) -> list[Cluster]:
    """An act's map shows the two directions in which its embeddings differ most."""
    occurrences = fitter.occurrences[ACT]
    block = fitter.blocks[ACT]
    clusters = []
    numbers = {(feature.name, place): feature.cluster for feature, place in block.found}
    for act, centres in block.clusters.items():
        kept = [index for index, place in enumerate(occurrences.places[act]) if place.text in training]
        vectors = occurrences.vectors(act)[kept]
        members = defaultdict[int, list[tuple[float, Member]]](list)
        centred = vectors - vectors.mean(axis=0)
        points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
        for index, vector, (x, y) in zip(kept, vectors, points.round(3).tolist(), strict=True):
            place = occurrences.places[act][index]
            number = numbers[act, place]
            member = Member(text=place.text, start=place.start, end=place.end, x=x, y=y)
            members[number].append((float(np.linalg.norm(vector - centres[number - 1])), member))
        for number, own in sorted(members.items()):
            typical = [member for _, member in sorted(own, key=lambda distant: distant[0])]
            share = sum(training[member.text] for member in typical) / len(typical)
            weight = weights.get(Feature(ACT, act, number), 0)
            clusters.append(Cluster(act=act, number=number, upper_share=share, weight=weight, members=typical))
    return clusters
