"""Tables of trials made from arrays of scores."""

import numpy as np
import pandas as pd

NAMES = ["Plain", "Polite", "Rude", "Fourth", "Fifth"]


def trials_of(scores, model="m", **columns):
    """`scores` has an axis for items, one for variants, and perhaps one for repeats."""
    scores = np.asarray(scores, dtype=float)
    scores = scores.reshape(*scores.shape[:2], -1)
    item, variant, repeat = np.indices(scores.shape).reshape(3, -1)
    return pd.DataFrame(
        {
            "item": item,
            "variant": pd.Categorical.from_codes(variant, NAMES[: scores.shape[1]]),
            "model": pd.Categorical.from_codes(np.zeros_like(item), [model]),
            "repeat": repeat + 1,
            "score": scores.ravel(),
            **columns,
        }
    )


def paired(both, wins, losses, neither):
    return np.array([[1, 1]] * both + [[0, 1]] * wins + [[1, 0]] * losses + [[0, 0]] * neither)
