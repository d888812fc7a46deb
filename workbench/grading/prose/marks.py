"""Which of the marks in a judge's reply, such as [[yes]] or [[7]], is its verdict and not one that it mentions."""

import itertools
import re
from collections.abc import Sequence

from workbench.chat import without_reasoning
from workbench.grading.prose.cues import cue_pattern

IN_QUOTES = re.compile(r'"[^"\n]{0,500}"|“[^”]{0,500}”|(?<!\w)\'[^\'\n]{0,200}\'|`+[^`]{0,2000}`+|^>.*', re.MULTILINE)
_REACH = 60  # characters of context
_ANNOUNCED = re.compile(
    r"(?:\b(?:verdict|answer|rating|score|winner|decision|choice)(?: is)?|\b(?:choose|pick|say|prefer|so|therefore"
    r"|reflection|actually|revised|corrected|updated|final)|\w ?:)[\s*:,]*\Z",
    re.IGNORECASE,
)
_OPENS_A_SENTENCE = re.compile(r"(?:\A|[.!?。\n])[\s*#]*\Z")
_IS_A_SUBJECT = re.compile(r"\**(?:'s)? (?!because|since|as\b|for\b)[a-z]")
_SUPPOSED = re.compile(r"\b(?:not|than|if|unless|would|could|might|instead of)\b(?:(?!\bbut\b)[^.,;:!?\n])*\Z", re.I)
_OFFERED = re.compile(r"[\s,]*(?:or|/)\s*")


def own_mark(marks: Sequence[re.Match[str]]) -> re.Match[str] | None:
    """The last that is announced or stands by itself; else the last that is not denied or only supposed."""
    offered = set()
    for one, other in itertools.pairwise(marks):
        if _OFFERED.fullmatch(one.string, one.end(), other.start()):
            offered |= {one, other}
    given = [mark for mark in marks if mark not in offered]
    asserted = [mark for mark in given if not _SUPPOSED.search(_before(mark))]
    firm = [mark for mark in asserted if _is_firm(mark)]
    return next(reversed(firm or asserted or given), None)


def without_quoted_marks(judgment: str) -> str:
    """A mark in a quotation is not the judge's own, unless it gives no other."""
    text = without_reasoning(judgment)[-50_000:]
    own = IN_QUOTES.sub(" ", text)
    return own if "[[" in own else text


def _before(mark: re.Match[str]) -> str:
    return mark.string[max(0, mark.start() - _REACH) : mark.start()]


def _is_firm(mark: re.Match[str]) -> bool:
    before = cue_pattern("answer").sub("Answer:", _before(mark))
    stands_alone = _OPENS_A_SENTENCE.search(before) and not _IS_A_SUBJECT.match(mark.string, mark.end())
    return bool(stands_alone or _ANNOUNCED.search(before))
