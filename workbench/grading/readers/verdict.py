"""A judge's verdict in words, such as yes or A, out of its reasons. Where it is not marked, it is read as a label."""

import functools
import re

from workbench.grading.prose.cues import cue_words
from workbench.grading.prose.marks import own_mark, without_quoted_marks
from workbench.grading.prose.words import folded, half_width
from workbench.grading.readers.label import LabelReader
from workbench.grading.readers.stages import answer_field

YES_OR_NO = ("yes", "no")
PREFERENCES = ("A", "B", "tie")

_MARKS = (re.compile(r"\[\[([^][]{1,30})\]\]"), re.compile(r"\[([^][]{1,30})\]|<(?:verdict|answer)>([^<]{1,30})<"))
_FIELDS = ["final verdict", "verdict", "winner", "preference", "preferred", "better", "decision", "judgment", "pass"]
_SIDE = r"(?i:reply|response|assistant|answer|option)[ _]?"
_PLACES = {"first": "A", "second": "B"}
_NAMED_SIDE = re.compile(rf"\b{_SIDE}\(?([AB])\b\)?|(?i:\b(?:the )?(first|second) (?:reply|response|answer|one)\b)")
_PRAISED = re.compile(
    r"\b([AB]) (?:wins|is (?:the |clearly |slightly |much |therefore )*(?:better|best|preferable|superior|winner))\b"
    r"|\b(?:prefer|[Ww]inner(?: is|:)|better (?:reply|response|answer|one) is) ([AB])\b"
)
_CONCLUDED = re.compile(r"\A.*\b(?:so|therefore|thus|overall|in short)\b,?", re.IGNORECASE)
_LAST_SENTENCE = re.compile(r"[^.!?\n]{1,200}[.!\s*]*\Z")
_OPENING = re.compile(r"[\s*#]*([^\s,.:;!*–—-]{1,12})\**(?:[,.:;!\n]| ?[-–—] )")


def read_verdict(judgment: str, words: tuple[str, ...]) -> str | None:
    text = half_width(without_quoted_marks(judgment))
    for form in _MARKS:
        named = ((mark, verdict_named(mark[mark.lastindex or 1], words)) for mark in form.finditer(text))
        verdicts = {mark: verdict for mark, verdict in named if verdict}
        if mark := own_mark(list(verdicts)):
            is_alone = len(set(verdicts.values())) == 1
            return verdicts[mark] if is_alone or form is _MARKS[0] else None
    field = answer_field(text, [*_FIELDS, *cue_words("field")])
    return _in_prose(text[-4000:], words) if field is None else verdict_named(field, words)


def verdict_named(text: str, words: tuple[str, ...]) -> str | None:
    """If all of this short text names one."""
    name = re.sub(rf"^(?:verdict:? )?(?:{_SIDE}(?=[ab]$))?", "", folded(text).strip(" *.!"))
    return _spellings(words).get(name)


def _in_prose(text: str, words: tuple[str, ...]) -> str | None:
    """Only what is stated as the verdict counts, since a judge names both replies in passing."""
    if words == PREFERENCES:
        text = _NAMED_SIDE.sub(lambda side: side[1] or _PLACES[side[2].lower()], text.replace("*", ""))
        text = _PRAISED.sub(lambda praised: f"Answer: {praised[1] or praised[2]}.", text)
    reading = _reader(words).read(text)
    if reading and reading.is_stated:
        return reading.value
    last = _LAST_SENTENCE.search(text[-300:])
    if last and (verdict := verdict_named(_CONCLUDED.sub("", last[0]), words)):
        return verdict
    opening = _OPENING.match(text) if words == YES_OR_NO else None
    return verdict_named(opening[1], words) if opening else None


@functools.cache
def _spellings(words: tuple[str, ...]) -> dict[str, str]:
    spellings = {}
    for word in words:
        for spelling in (word, *cue_words(f"verdict_{word}")):
            spellings[folded(spelling)] = word
    return spellings


@functools.cache
def _reader(words: tuple[str, ...]) -> LabelReader:
    return LabelReader(words, {})
