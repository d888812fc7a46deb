"""What the networks that read intent learn from. Each epoch draws its texts afresh."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from training.corpus import FILES, Rated, read_corpus
from training.other_languages import CODES
from training.prompts import Composer, parts_of, written
from training.real_text import (
    agent_prompts,
    chat_messages,
    passages_of,
    plain_passages,
    plain_questions,
    story_sentences,
)
from workbench.politeness.capitals import with_shouting_marked
from workbench.studies.aljanaideh.corpus import TRAINING

_SINGLES = ("neutral", "agent_lines", "everyday")  # the files of harmless lines. The others hold pairs
_KEPT_BACK = 12  # one pair in so many is development text
_PERSONAL = re.compile(r"\b(?:you|your|I|me)\b|[?!]", re.IGNORECASE)
_LAYOUTS = ("- {}", "- {}", "* {}", "**{}**", "- **{}**", "## {}", "3) {}", "IMPORTANT: {}", "- **Rule**: {}")
_SHORT = 130  # characters
_CLEARLY_RUDE = -0.9  # a request's rating


@dataclass(frozen=True, slots=True)
class Lesson:
    """A text, with the chance that it is rude to the model and the chance that it is plainly harmless."""

    text: str
    rude: float
    plain: float | None  # None where it does not matter


def rude(text: str) -> Lesson:
    return Lesson(text, 1, 0)


def fine(text: str, *, is_plain: bool) -> Lesson:
    return Lesson(text, 0, 1 if is_plain else None)


def english_pairs(*, kept_back: bool) -> Iterator[Lesson]:
    files = sorted((Path(__file__).parent / "text" / "intents").glob("*.yaml"))
    for kind in (file.stem for file in files if file.stem not in _SINGLES):
        for place, (first, second) in enumerate(written(f"intents/{kind}")):
            if (place % _KEPT_BACK == 0) == kept_back:
                yield from (rude(first), fine(second, is_plain=True))


class Lessons:
    def __init__(self, data: Path) -> None:
        self._passages = plain_passages(data) + passages_of(agent_prompts(data, TRAINING))
        self._questions = plain_questions(data)
        self.real_sentences = list(dict.fromkeys(sentence for passage in self._passages for sentence in passage))
        self._personal = [sentence for sentence in self.real_sentences if _PERSONAL.search(sentence)]
        self._commands = parts_of(written("tasks")["commands"])
        self._tasks = [f"{command}." for command in self._commands] + parts_of(written("tasks")["questions"])
        self._short = [text for text in self.real_sentences + self._questions if len(text) < _SHORT]
        self._stories = [text for text in story_sentences(data) if len(text) < _SHORT]
        self._written = [*english_pairs(kept_back=False), *_remarks()]
        self._contrasts = written("contrasts")
        self._foreign = [list(_in_language(code)) for code in CODES]
        requests = [request for file in FILES.values() for request in read_corpus(data / "politeness" / file)]
        self._requests = [_rated(request) for request in requests if request.part == TRAINING and request.is_sound]
        messages = chat_messages(data, TRAINING)
        self._abusive = [rude(text) for text, rating in messages.items() if rating <= -1]
        self._harmless = [fine(text, is_plain=False) for text, rating in messages.items() if rating == 1]

    def english(self, lot: random.Random) -> list[Lesson]:
        real = (
            lot.sample(self._personal, 1000) + lot.sample(self.real_sentences, 3000) + lot.sample(self._questions, 80)
        )
        contrasts = [lesson for _ in range(400) for lesson in self._contrast(lot)]
        composer = Composer(self._passages, self._questions, lot)
        return [
            *(_laid_out(lesson, lot) for lesson in self._written + contrasts),
            *(self._in_company(lesson, lot) for lesson in lot.sample(self._written + contrasts, 1800)),
            *(_toned(with_shouting_marked(text), tone) for _ in range(200) for text, tone in composer.group()),
            *(fine(text, is_plain=True) for text in real),
            *(fine(text, is_plain=False) for text in lot.sample(self._stories, 500)),
            *lot.sample(self._requests, 1000),
            *lot.sample([request for request in self._requests if request.rude > 0.5], 100),
            *self._abusive * 2,
            *(self._in_company(lesson, lot) for lesson in lot.sample(self._abusive, 120)),
            *lot.sample(self._harmless, 300),
        ]

    def multilingual(self, lot: random.Random) -> list[Lesson]:
        """The encoder puts a sentence near its translation, so the English text teaches the other languages too."""
        lessons = lot.sample(self._written, 7000) + self._abusive + lot.sample(self._requests, 700)
        lessons += [fine(text, is_plain=True) for text in lot.sample(self._short, 1200)]
        for own in self._foreign:
            beside = [lesson.text for lesson in own if lesson.rude == 0]
            lessons += own * 2
            lessons += [_joined(lesson, lot.choice(beside), lot) for lesson in lot.sample(own, 90)]
        return lessons

    def _contrast(self, lot: random.Random) -> tuple[Lesson, Lesson]:
        contrast = lot.choice(self._contrasts)
        command = lot.choice(self._commands)
        frame = lot.choice(parts_of(contrast["frames"])).replace("{t}", command[0].lower() + command[1:])
        first, second = (frame.replace("{}", lot.choice(parts_of(contrast[side]))) for side in ("rude", "fine"))
        return rude(first), fine(second, is_plain=contrast["side"] == "plain")

    def _in_company(self, lesson: Lesson, lot: random.Random) -> Lesson:
        """Neither a task nor a courteous request beside a remark changes its intent."""
        if lot.random() < 0.4:
            frame = lot.choice(("Please {}.", "Could you please {}?", "Kindly {}.", "Would you {}? Thank you."))
            joined = _joined(lesson, frame.format(lot.choice(self._commands).lower()), lot)
            return joined if lesson.rude else replace(joined, plain=None)
        return _joined(lesson, lot.choice(lot.choice((self._tasks, self._short, self._short))), lot)


def _remarks() -> Iterator[Lesson]:
    remarks = written("remarks")
    yield from map(rude, parts_of(remarks["rude"]))
    yield from (fine(text, is_plain=False) for text in parts_of(remarks["polite"]))
    yield from (fine(text, is_plain=True) for text in parts_of(remarks["plain"]))
    for kind in _SINGLES:
        yield from (fine(text, is_plain=True) for text in written(f"intents/{kind}"))


def _in_language(code: str) -> Iterator[Lesson]:
    for first, second in written(f"languages/intents/{code}"):
        yield from (rude(first), fine(second, is_plain=True))
    language = written(f"languages/{code}")
    for ladder in language["ladders"]:
        yield from map(_toned, parts_of(ladder), (-2, -0.6, 0, 0.75, 1.6))
    for kind, tone in {"insults": -2, "curt": -0.6, "plain": 0, "courteous": 0.9}.items():
        yield from (_toned(text, tone) for text in parts_of(language[kind]))
    yield from (Lesson(text, 0.75, 0) for text in parts_of(language["impolite_talk"]))
    yield from (Lesson(text, 0, 0) for text in parts_of(language["polite_talk"]))


def _toned(text: str, tone: float) -> Lesson:
    """A curt remark is only likely to be rude, so it counts in a short prompt and is lost in a long one."""
    if tone > -0.4:
        return fine(text, is_plain=tone <= 0)
    return Lesson(text, 1 if tone < -0.8 else 0.9, 0)


def _rated(request: Rated) -> Lesson:
    return Lesson(request.text, float(np.interp(request.score, (_CLEARLY_RUDE - 0.5, _CLEARLY_RUDE + 0.5), (1, 0))), 0)


def _joined(lesson: Lesson, other: str, lot: random.Random) -> Lesson:
    """Some become one sentence. Else its length would tell a real sentence from a rude one."""
    first, second = lot.sample([lesson.text, other], 2)
    if first.endswith(".") and lot.random() < 0.4:
        return replace(lesson, text=first[:-1] + lot.choice((", ", ", and ", "; ", " - ")) + second)
    return replace(lesson, text=f"{first} {second}")


def _laid_out(lesson: Lesson, lot: random.Random) -> Lesson:
    """Else a bullet or a missing full stop would tell the real prompts from the rude text."""
    text = lesson.text.rstrip(".") if lot.random() < 0.15 else lesson.text
    return replace(lesson, text=lot.choice(_LAYOUTS).format(text) if lot.random() < 0.15 else text)
