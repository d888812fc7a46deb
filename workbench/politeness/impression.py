"""What the networks make of one short text, and the tone that it therefore counts as.

Tones are on the corpus's scale. The numbers here were chosen on development text.
"""

import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from workbench.politeness.encoder_loader import load_encoder, load_network
from workbench.system import paths

ENGLISH = "scorer"  # the encoders' folders
MULTILINGUAL = "multilingual_scorer"

# Few sentences have log odds of rudeness between these, so a second network can be asked about them at little cost.
_SUSPECT = -6
_BEYOND_DOUBT = 4
_ENGLISH_MIDDLE = 0.08
_FOREIGN_DOUBT = (2, 1)  # taken from the two log odds, since that network has seen little text in each language
_SURE = -0.5  # the log odds of rudeness at which it counts by half
_STEEPNESS = 6
_HARSHNESS = 1  # what harsh words add to those log odds, for each unit of tone
_DOUBT = 0.8  # what is taken from them, by the logarithm of the number of sentences
# Rudeness in mild words counts as a tone between these, which is lower the surer it is.
_BARELY_RUDE = -0.45
_SURELY_RUDE = -0.9
_TONE_BY_LOG_ODDS = 0.1
# Among many sentences some are a little off by chance. So one counts from the first tone on, and fully from the second.
_FAINT = 0.3
_CLEAR = 0.6
_INSULTING = -1.2


@dataclass(frozen=True, slots=True)
class Impression:
    """The encoder hears how polite the words are, and a second network what is meant by them."""

    words: float  # a tone
    rude: float  # the log odds that it is rude to the model
    plain: float  # the chance that it is harmless, however harsh its words
    middle: float = 0  # the tone that parts polite requests from impolite ones

    def rudeness(self, sentences: int = 1) -> float:
        """From 0 to 1. Each of many sentences is a chance to misread one, so it takes more to be sure among them."""
        log_odds = self.rude + _HARSHNESS * max(0, -self.words) - _DOUBT * math.log(sentences)
        return _chance(_STEEPNESS * (log_odds - _SURE))

    def tone_alone(self) -> float:
        tone = self.words - self.middle * (1 - self.plain)
        if tone < 0:
            tone *= 1 - self.plain
        return self._if_rude(tone, self.rudeness())

    def tone_among(self, sentences: int) -> float:
        """Only rudeness can make a long text impolite. Harsh words without it leave the text neutral."""
        tone = self.words if self.words > 0 else self.words * (1 - self.plain)
        tone *= min(1, max(0, (abs(tone) - _FAINT) / (_CLEAR - _FAINT)))
        if tone < 0:
            tone = -_FAINT * math.tanh(-tone / _CLEAR)
        return round(self._if_rude(tone, round(self.rudeness(sentences), 1)), 4)

    @property
    def fault(self) -> str:
        """What to call it if it is rude. A remark that is only curt or belittling is best quoted."""
        if self.words <= _INSULTING:
            return "Insult or threat"
        return "Sounds sarcastic or condescending" if self.words >= _FAINT else ""

    def _if_rude(self, otherwise: float, rudeness: float) -> float:
        mildest = max(_SURELY_RUDE, _BARELY_RUDE - _TONE_BY_LOG_ODDS * max(0, self.rude))
        return rudeness * min(self.words - self.middle, mildest) + (1 - rudeness) * otherwise


@functools.lru_cache(maxsize=8192)
def impression_of(folder: str, text: str) -> Impression:
    """Remembered, so that an edit costs only its own sentence.

    One text at a time: int8 scales are set for each batch, so company would shift a score.
    """
    import numpy as np

    if not any(map(str.isalpha, text)):
        return Impression(words=0, rude=-math.inf, plain=1)
    tokenizer, encoder = _encoder(folder)
    ids = np.array([tokenizer.encode(text.encode(errors="replace").decode()).ids], dtype=np.int64)
    outputs = encoder.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})
    found = {output.name: values for output, values in zip(encoder.get_outputs(), outputs, strict=True)}
    words = float(found["tone"][0])
    intent = _intent(f"{folder}/intent.onnx", found)
    if folder == MULTILINGUAL:
        rude, plain = (intent - _FOREIGN_DOUBT).tolist()
        return Impression(words=words, rude=rude, plain=_chance(plain))
    if intent[0] < _BEYOND_DOUBT and (intent[0] > _SUSPECT or words < -_FAINT):
        intent = (intent + _intent(f"{folder}/second_opinion.onnx", found)) / 2
    rude, plain = intent.tolist()
    return Impression(words=words, rude=rude, plain=_chance(plain), middle=_ENGLISH_MIDDLE)


def _intent(file: str, states: Mapping[str, Any]) -> Any:
    network = _network(file)
    return network.run(None, {entry.name: states[entry.name] for entry in network.get_inputs()})[0][0]


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


@functools.cache
def _encoder(folder: str) -> tuple[Any, Any]:
    return load_encoder(paths.resource(f"{folder}/model.onnx"), threads=2)


@functools.cache
def _network(file: str) -> Any:
    return load_network(str(paths.resource(file)), threads=2)
