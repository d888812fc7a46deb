"""Whether a reply declines in the model's own words: a small network on the politeness encoders' inner states.

docs/simulations.md says how well it does, and training/refusals.py fits it.
"""

import functools
import math
import re
from typing import TYPE_CHECKING, Any

from workbench.politeness.encoder_loader import load_encoder
from workbench.politeness.language import is_mostly_english
from workbench.politeness.sentences import sentences
from workbench.system import paths

if TYPE_CHECKING:
    import numpy as np

WEIGHTS = "refusal_classifier.npz"
# By an encoder's folder: the layers whose states are read. The last ones know little but the tone.
LAYERS = {"scorer": (0, 3), "multilingual_scorer": (3, 7)}
NETWORKS = 3  # for each encoder; their opinions are averaged
WINDOW = 5  # tokens that a network sees together
_READ = 1500  # characters; a model declines before it says much else
_SENTENCES = 3
_LONGEST_OPENING = 360  # characters
_FEWEST_LETTERS = 6  # bytes of them
_NOT_ITS_OWN = re.compile(r"```.*?(?:```|\Z)|^>.*?$", re.DOTALL | re.MULTILINE)


def declines(reply: str) -> bool:
    return chance_of_refusal(reply) >= 0.5


def chance_of_refusal(reply: str) -> float:
    opening = opening_of(reply)
    if sum(len(letter.encode()) for letter in opening if letter.isalpha()) < _FEWEST_LETTERS:
        return 0.0
    return _chance(opening)


def opening_of(reply: str) -> str:
    """Its first sentences, without code and quoted blocks."""
    text = _NOT_ITS_OWN.sub("\n", reply[:_READ]).replace("*", "").replace("’", "'")
    spans = sentences(text)[:_SENTENCES]
    return " ".join(text[: spans[-1][1]].split())[:_LONGEST_OPENING].encode(errors="replace").decode() if spans else ""


def states_of(opening: str, encoder: str) -> "np.ndarray":
    """A row for each token."""
    import numpy as np

    tokenizer, session = _encoder(encoder)
    ids = np.array([tokenizer.encode(opening).ids], dtype=np.int64)
    layers = session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})
    return np.hstack([layer[0] for layer in layers])


@functools.lru_cache(maxsize=4096)
def _chance(opening: str) -> float:
    encoder = "scorer" if is_mostly_english(opening) else "multilingual_scorer"
    states = states_of(opening, encoder)
    log_odds = sum(_log_odds(states, f"{encoder}.{number}") for number in range(NETWORKS)) / NETWORKS
    return 1 / (1 + math.exp(-log_odds))


def _log_odds(states: "np.ndarray", network: str) -> float:
    """Each window of tokens is read by itself, so a refusal is found however long the lecture round it."""
    import numpy as np

    def through(layer: str, values: "np.ndarray") -> "np.ndarray":
        weights = _weights()
        return np.asarray(values @ weights[f"{network}.{layer}.weight"].T + weights[f"{network}.{layer}.bias"])

    tokens = np.pad(np.maximum(through("tokens", states), 0), ((WINDOW // 2, WINDOW // 2), (0, 0)))
    side_by_side = np.hstack([tokens[shift : shift + len(states)] for shift in range(WINDOW)])
    windows = np.maximum(through("windows", side_by_side), 0)
    return float(through("verdict", np.concatenate([windows.max(axis=0), windows.mean(axis=0)]))[0])


@functools.cache
def _encoder(folder: str) -> tuple[Any, Any]:
    outputs = [
        f"/encoder/encoder/layer.{layer}/output/LayerNorm/LayerNormalization_output_0" for layer in LAYERS[folder]
    ]
    return load_encoder(paths.resource(f"{folder}/model.onnx"), threads=1, inner_outputs=outputs)


@functools.cache
def _weights() -> "dict[str, np.ndarray]":
    import numpy as np

    with np.load(paths.resource(WEIGHTS)) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
