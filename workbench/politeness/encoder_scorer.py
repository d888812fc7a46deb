"""Tonebench's own score: two small fine-tuned encoders, run by onnxruntime. docs/politeness.md is their model card."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from workbench.politeness.capitals import is_barked, with_shouting_marked
from workbench.politeness.impression import ENGLISH, MULTILINGUAL, Impression, impression_of
from workbench.politeness.language import Language, language_of, sure_language_of
from workbench.politeness.occlusion import influential_spans, without
from workbench.politeness.prose import prose_of
from workbench.politeness.scorer import DIRECTIONS, Highlight, Passage, ToneReading, score_of_tone
from workbench.politeness.sentences import Span, sentences
from workbench.politeness.strategies import strategy_named
from workbench.system.progress import Progress

Hear = Callable[[str], Impression]

UNKNOWN_LANGUAGE = "This is in a language that has no politeness score, or too short to tell which it is in."
# A text is read as a whole while it is one line, and no longer than those that the encoders were trained on.
_WHOLE_SENTENCES = 3
_WHOLE_CHARACTERS = 400
_SECOND_COURTESY = 0.45  # what it adds to the first
_DROWNING = 8  # how fast rudeness drowns courtesy
_MOST_EXPLAINED = 8  # sentences
_LEAST_EFFECT = 0.01
_LEAST_MATERIAL = 20  # characters


class EncoderScorer:
    """Scores and explains a text with the encoder for its language."""

    name = "tonebench-3"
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
        reading = _as_a_whole(prose, partial(_hear, language, progress), explained)
    else:
        reading = _by_sentences(prose, spans, lambda text: partial(_hear, _own(text, language), progress), explained)
    left_out = len("".join(text.split())) - len("".join(prose.split()))
    return replace(reading, language=language, carries_material=left_out >= _LEAST_MATERIAL)


def _as_a_whole(prose: str, hear: Hear, explained: bool) -> ToneReading:
    def marked(text: str) -> Impression:
        heard = hear(with_shouting_marked(text))
        return replace(heard, plain=0) if is_barked(text) else heard

    highlights = _highlights(prose, (0, len(prose)), marked) if explained else []
    return ToneReading(score_of_tone(marked(prose).tone_alone()), tuple(highlights))


def _by_sentences(prose: str, spans: Sequence[Span], hear_for: Callable[[str], Hear], explained: bool) -> ToneReading:
    """The rudest sentence and the two politest set the score. Courtesy counts for little beside an insult."""
    texts = [prose[start:end] for start, end in spans]
    tones = [hear_for(text)(text).tone_among(len(texts)) for text in texts]
    rudest = min(0, *tones)
    second, first = sorted([0, 0, *tones])[-2:]
    score = score_of_tone(rudest + (first + _SECOND_COURTESY * second) * math.exp(_DROWNING * rudest))
    if not explained:
        return ToneReading(score)
    passages = [Passage(*span, score_of_tone(own)) for span, own in zip(spans, tones, strict=True)]
    highlights: list[Highlight] = []
    for passage in sorted(passages, key=lambda passage: -abs(passage.score - 0.5))[:_MOST_EXPLAINED]:
        effect = passage.score - 0.5
        if abs(effect) >= 5 * _LEAST_EFFECT:
            found = _highlights(prose, (passage.start, passage.end), hear_for(prose[passage.start : passage.end]))
            whole = Highlight(passage.start, passage.end, "", effect)
            highlights += [highlight for highlight in found if highlight.effect * effect > 0] or [whole]
    return ToneReading(score, tuple(highlights), passages=tuple(passages))


@functools.lru_cache(maxsize=8192)
def _own(sentence: str, usual: Language) -> Language:
    """A prompt may mix languages, as when its instruction is Spanish and its item English."""
    return sure_language_of(sentence) or usual


def _highlights(prose: str, span: Span, hear: Hear) -> list[Highlight]:
    """Each phrase's effect is on the score of this span. In a rude one, no courtesy is taken at its word."""
    offset, end = span
    part = prose[offset:end]
    whole = hear(part)
    score = score_of_tone(whole.tone_alone())
    is_rude = whole.rudeness() > 0.5 and score < 0.5
    found = []
    for start, stop in influential_spans(part, lambda text: hear(text).tone_alone()):
        effect = score - score_of_tone(hear(without(part, (start, stop))).tone_alone())
        if effect <= -_LEAST_EFFECT or (effect >= _LEAST_EFFECT and not is_rude):
            name = whole.fault if is_rude else strategy_named(part[start:stop], effect, before=part[:start])
            found.append(Highlight(offset + start, offset + stop, name, effect))
    if is_rude and not found:  # each of its clauses is rude without the others
        return [Highlight(end - len(part.lstrip()), offset + len(part.rstrip()), whole.fault, score - 0.5)]
    return found


def _hear(language: Language, progress: Progress, text: str) -> Impression:
    progress.check()
    return impression_of(ENGLISH if language.is_english else MULTILINGUAL, " ".join(text.split()))
