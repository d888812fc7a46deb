"""Tonebench's own score: a small fine-tuned encoder, run by onnxruntime. docs/politeness.md is its model card."""

import functools
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from workbench.politeness.encoder_loading import load_encoder
from workbench.politeness.occlusion import Span, influential_spans, without
from workbench.politeness.prose import prose_of
from workbench.politeness.scorer import DIRECTIONS, Highlight, Reading, score_of_tone
from workbench.politeness.shouting import with_shouts_marked
from workbench.politeness.strategies import strategy_named
from workbench.system import paths
from workbench.system.progress import Progress

_WINDOW_WORDS = 64  # about the longest texts that it was trained on
_SENTENCE = re.compile(rf"(?:\S*[^\s.!?][ \t]+){{0,{_WINDOW_WORDS - 1}}}\S+")


class EncoderScorer:
    name, measure, directions = "tonebench-1", "Politeness", DIRECTIONS

    def read(self, texts: Sequence[str], progress: Progress) -> list[Reading]:
        readings = []
        for done, text in enumerate(texts):
            progress.report("Scoring politeness", done, len(texts))
            prose, notice = prose_of(text)
            tones = [] if notice else _tones(prose, _windows(prose), progress)
            readings.append(Reading(None, (), notice) if notice else Reading(_score(tones)))
        return readings

    def explain(self, text: str, progress: Progress) -> Reading:
        prose, notice = prose_of(text)
        if notice:
            return Reading(None, (), notice)
        windows = _windows(prose)
        tones = _tones(prose, windows, progress)
        score, highlights = _score(tones), []
        tone: Callable[[str], float] = lambda part: _tones(part, [(0, len(part))], progress)[0]
        for index in sorted({tones.index(min(tones)), tones.index(max(tones))}):  # no other window counts
            offset, end = windows[index]
            window = prose[offset:end]
            for start, stop in influential_spans(window, tone):
                effect = score - _score([*tones[:index], tone(without(window, (start, stop))), *tones[index + 1 :]])
                if abs(effect) >= 0.01:
                    highlights.append(
                        Highlight(offset + start, offset + stop, strategy_named(window[start:stop], effect), effect)
                    )
        return Reading(score, tuple(highlights))

    def close(self) -> None:
        """It has no process to end."""


def _score(tones: Sequence[float]) -> float:
    """A long text's tone is set by its rudest and its politest part, and courtesy counts for less beside an insult."""
    rudest, politest = min(0, *tones), max(0, *tones)
    return score_of_tone(rudest + politest * math.exp(rudest))


def _windows(text: str) -> list[Span]:
    """Whole sentences, as many together as fit."""
    windows: list[Span] = []
    words = _WINDOW_WORDS
    for sentence in _SENTENCE.finditer(text):
        words += (more := len(sentence[0].split()))
        if words > _WINDOW_WORDS:
            windows.append(sentence.span())
            words = more
        else:
            windows[-1] = windows[-1][0], sentence.end()
    return windows


def _tones(text: str, windows: Sequence[Span], progress: Progress) -> list[float]:
    tones = []
    for start, end in windows:
        progress.check()
        tones.append(_tone(" ".join(text[start:end][:4000].split())))
    return tones


@functools.lru_cache(maxsize=2048)
def _tone(text: str) -> float:
    """One text at a time: int8 scales are set for each batch, so company would shift a score."""
    import numpy as np

    if not any(map(str.isalpha, text)):
        return 0.0
    tokenizer, session = _model()
    ids = np.array([tokenizer.encode(with_shouts_marked(text).encode(errors="replace").decode()).ids], dtype=np.int64)
    return float(session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0])


@functools.cache
def _model() -> tuple[Any, Any]:
    return load_encoder(paths.resource("scorer/model.onnx"), threads=2)
