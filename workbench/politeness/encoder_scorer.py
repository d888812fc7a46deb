"""Tonebench's own score: two small fine-tuned encoders, run by onnxruntime. docs/politeness.md is their model card."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.politeness.capitals import with_shouting_marked
from workbench.politeness.encoder_loader import load_encoder
from workbench.politeness.language import Language, language_of, sure_language_of
from workbench.politeness.occlusion import influential_spans, without
from workbench.politeness.prose import prose_of
from workbench.politeness.scorer import DIRECTIONS, Highlight, Passage, ToneReading, score_of_tone
from workbench.politeness.sentences import Span, sentences
from workbench.politeness.strategies import strategy_named
from workbench.system import paths
from workbench.system.progress import Progress

Tone = Callable[[str], float]

UNKNOWN_LANGUAGE = "This is in a language that has no politeness score, or too short to tell which it is in."
# A text is read as a whole while it is one line, and no longer than those that the encoders were trained on.
_WHOLE_SENTENCES = 3
_WHOLE_CHARACTERS = 400
# Among many sentences some are a little off by chance. So one counts from the first tone on, and fully from the second.
_FAINT = 0.3
_CLEAR = 0.6
_SECOND_COURTESY = 0.45  # what it adds to the first
_MOST_EXPLAINED = 8  # sentences
_LEAST_EFFECT = 0.01
_LEAST_MATERIAL = 20  # characters


class EncoderScorer:
    """Scores and explains a text with the encoder for its language."""

    name = "tonebench-2"
    measure = "Politeness"
    directions = DIRECTIONS

    def read(self, texts: Sequence[str], progress: Progress) -> list[ToneReading]:
        readings = []
        for done, text in enumerate(texts):
            progress.report("Scoring politeness", done, len(texts))
            readings.append(_read(text, progress, explained=False))
        return readings

    def explain(self, text: str, progress: Progress) -> ToneReading:
        return _read(text, progress, explained=True)

    def close(self) -> None:
        """It has no process to end."""


def _read(text: str, progress: Progress, *, explained: bool) -> ToneReading:
    prose, notice = prose_of(text)
    if notice:
        return ToneReading(None, notice=notice)
    language = language_of(prose)
    if language is None:
        return ToneReading(None, notice=UNKNOWN_LANGUAGE)
    spans = sentences(prose)
    is_one_line = not spans or "\n" not in prose[spans[0][0] : spans[-1][1]]
    if is_one_line and len(spans) <= _WHOLE_SENTENCES and len(" ".join(prose.split())) <= _WHOLE_CHARACTERS:
        reading = _as_a_whole(prose, partial(_tone, language, progress), explained)
    else:
        reading = _by_sentences(prose, spans, lambda text: partial(_tone, _own(text, language), progress), explained)
    left_out = len("".join(text.split())) - len("".join(prose.split()))
    return replace(reading, language=language, carries_material=left_out >= _LEAST_MATERIAL)


def _as_a_whole(prose: str, tone: Tone, explained: bool) -> ToneReading:
    def marked(text: str) -> float:
        return tone(with_shouting_marked(text))

    highlights = _highlights(prose, (0, len(prose)), marked) if explained else ()
    return ToneReading(score_of_tone(marked(prose)), tuple(highlights))


def _by_sentences(prose: str, spans: Sequence[Span], tone_for: Callable[[str], Tone], explained: bool) -> ToneReading:
    """The rudest sentence and the two politest set the score. Courtesy counts for little beside an insult."""
    texts = [prose[start:end] for start, end in spans]
    tones = [_counted(tone_for(text)(text)) for text in texts]
    rudest = min(0, *tones)
    second, first = sorted([0, 0, *tones])[-2:]
    score = score_of_tone(rudest + (first + _SECOND_COURTESY * second) * math.exp(3 * rudest))
    if not explained:
        return ToneReading(score)
    passages = [Passage(*span, score_of_tone(own)) for span, own in zip(spans, tones, strict=True)]
    highlights: list[Highlight] = []
    for passage in sorted(passages, key=lambda passage: -abs(passage.score - 0.5))[:_MOST_EXPLAINED]:
        effect = passage.score - 0.5
        if abs(effect) >= 5 * _LEAST_EFFECT:
            found = _highlights(prose, (passage.start, passage.end), tone_for(prose[passage.start : passage.end]))
            whole = Highlight(passage.start, passage.end, "", effect)
            highlights += [highlight for highlight in found if highlight.effect * effect > 0] or [whole]
    return ToneReading(score, tuple(highlights), passages=tuple(passages))


@functools.lru_cache(maxsize=8192)
def _own(sentence: str, usual: Language) -> Language:
    """A prompt may mix languages, as when its instruction is Spanish and its item English."""
    return sure_language_of(sentence) or usual


def _counted(tone: float) -> float:
    return tone * min(1, max(0, (abs(tone) - _FAINT) / (_CLEAR - _FAINT)))


def _highlights(prose: str, span: Span, tone: Tone) -> Iterator[Highlight]:
    """Each phrase's effect is on the score of this span."""
    offset, end = span
    part = prose[offset:end]
    for start, stop in influential_spans(part, tone):
        effect = score_of_tone(tone(part)) - score_of_tone(tone(without(part, (start, stop))))
        if abs(effect) >= _LEAST_EFFECT:
            yield Highlight(offset + start, offset + stop, strategy_named(part[start:stop], effect), effect)


def _tone(language: Language, progress: Progress, text: str) -> float:
    progress.check()
    return _encoded("scorer" if language.is_english else "multilingual_scorer", " ".join(text.split()))


@functools.lru_cache(maxsize=8192)
def _encoded(folder: str, text: str) -> float:
    """Remembered, so that an edit costs only its own sentence.

    One text at a time: int8 scales are set for each batch, so company would shift a score.
    """
    import numpy as np

    if not any(map(str.isalpha, text)):
        return 0.0
    tokenizer, session = _model(folder)
    ids = np.array([tokenizer.encode(text.encode(errors="replace").decode()).ids], dtype=np.int64)
    return float(session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0])


@functools.cache
def _model(folder: str) -> tuple[Any, Any]:
    return load_encoder(paths.resource(f"{folder}/model.onnx"), threads=2)
