"""Fits the strategy scorer on the Wikipedia part of the Stanford Politeness Corpus.

python -m training.strategy_svm wikipedia.annotated.csv
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC

from training.corpus import read_corpus
from workbench.analysis.stats.intervals import wilson
from workbench.politeness.english_model import english_model
from workbench.politeness.strategies import PLAIN_NAMES, find_strategies
from workbench.politeness.strategy_scorer import COEFFICIENTS
from workbench.system import paths
from workbench.system.progress import Progress


def train(corpus: Path) -> dict[str, object]:
    requests = [each for each in read_corpus(corpus) if each.polite is not None]
    found = find_strategies((english_model(Progress()), [each.text for each in requests]))
    x = np.array([[strategy in each for strategy in PLAIN_NAMES] for each in found], dtype=float)
    y, part = np.array([each.polite for each in requests]), np.array([each.part for each in requests])
    training, development, test = part == "training", part == "development", part == "test"

    def development_accuracy(c: float) -> float:
        return float(SVC(kernel="linear", C=c).fit(x[training], y[training]).score(x[development], y[development]))

    svm = SVC(kernel="linear", C=max((0.01, 0.03, 0.1, 0.3, 1, 3), key=development_accuracy))
    # Platt scaling on held-out margins turns the SVM's margin into a probability, and keeps the model linear.
    margins = cross_val_predict(svm, x[~test], y[~test], cv=5, method="decision_function")
    platt = LogisticRegression(C=1e6).fit(margins.reshape(-1, 1), y[~test])
    svm.fit(x[~test], y[~test])
    weights = platt.coef_[0, 0] * svm.coef_[0]
    intercept = platt.coef_[0, 0] * svm.intercept_[0] + platt.intercept_[0]
    right = (x[test] @ weights + intercept > 0) == y[test]
    low, high = wilson(right.mean(), len(right))
    return {
        "trained_on": "Stanford Politeness Corpus, Wikipedia (Danescu-Niculescu-Mizil et al., 2013; CC BY 4.0)",
        "C": svm.C,
        "test": {"n": len(right), "accuracy": round(right.mean(), 4), "low": round(low, 4), "high": round(high, 4)},
        "intercept": round(intercept, 5),
        "weights": dict(zip(PLAIN_NAMES, weights.round(5).tolist(), strict=True)),
    }


if __name__ == "__main__":
    fitted = train(Path(sys.argv[1]))
    paths.resource(COEFFICIENTS).write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
    print(fitted["test"])
