"""Fits the strategy scorer on the Wikipedia part of the Stanford Politeness Corpus.

python -m workbench.politeness.train_strategy_scorer wikipedia.annotated.csv
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC
from statsmodels.stats.proportion import proportion_confint

from workbench import paths
from workbench.politeness.english_model import english_model
from workbench.politeness.strategies import PLAIN_NAMES, find_strategies
from workbench.politeness.strategy_scorer import COEFFICIENTS
from workbench.progress import Progress

TEST, DEVELOPMENT = 0, 1


def labelled_requests(corpus: Path) -> pd.DataFrame:
    """The most and least polite quarters, each request with the part that its hash assigns."""
    frame = pd.read_csv(corpus, encoding="utf-8", keep_default_na=False)
    score = frame["Normalized Score"]
    frame["polite"] = score >= score.quantile(0.75)
    frame["part"] = [int(hashlib.sha256(text.encode()).hexdigest(), 16) % 5 for text in frame["Request"]]
    return frame[frame["polite"] | (score <= score.quantile(0.25))]


def train(corpus: Path) -> dict[str, object]:
    requests = labelled_requests(corpus)
    found = find_strategies((english_model(Progress()), list(requests["Request"])))
    x = np.array([[strategy in each for strategy in PLAIN_NAMES] for each in found], dtype=float)
    y, part = requests["polite"].to_numpy(), requests["part"].to_numpy()
    training, development, test = part > DEVELOPMENT, part == DEVELOPMENT, part == TEST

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
    low, high = proportion_confint(right.sum(), len(right), method="wilson")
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
