"""Whether a free-text reply gives the target."""

import contextlib
import functools
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from workbench.grading.prose.plain_text import tidy
from workbench.grading.prose.words import UNSPACED
from workbench.grading.readers.stages import Reading
from workbench.system.text.json_text import parse_json

_LETTER_A = re.compile(r"\w[ -](?:A\b|a\W*$)")  # as in "vitamin A"
# Accents on Latin and Greek letters, and the optional vowel points of Hebrew and Arabic. Other marks make other words.
_OPTIONAL_MARKS = re.compile("(?<=[a-z\u03b1-\u03c9\u0435])[\u0300-\u036f]+|[\u0591-\u05c7\u064b-\u0652]")
_ANNOUNCED = re.compile(r"\banswer(?: is\b:?| ?:)\s*")
_SENTENCE_END = re.compile(r"\n|(?<=\w{3})[.!?](?:\s|\Z)")
_DENIED_BEFORE = re.compile(
    r"""(?:\b(?:not|never|neither|nor|non|rather\ than|instead\ of|unlike)|n['’]t)
        (?:\ (?:be|been|really|actually|in|think|believe|say|that|it|it's|is|was|an?|the))*[\ "'-]*\Z""",
    re.VERBOSE,
)
_DENIED_AFTER = re.compile(
    r"""["']?(?:\ (?:is|was|are|would\ be)\ (?:not(?!\ only)|wrong|incorrect)|\ (?:is|was|are)n['’]t|\?\ no
        |,\ but\ (?:it\ is|it's)\ (?:actually|really|in\ fact))\b""",
    re.VERBOSE,
)
_BARE_LIST = re.compile(r"(?:[^\s,]+(?: [^\s,]+)?, ){2,9}[^\s,]+(?: [^\s,]+)?")
_OR_BEFORE = re.compile(r"\w,? or (?:maybe |perhaps |possibly |an? |the )*\Z")
_OR_AFTER = re.compile(r"(?:, [^,.;\n]{1,25}){0,9},? or (?!so\b|at least\b|more\b|rather\b|simply\b|just\b)")
_LIST_LINE = re.compile(r"^(?:[-•]|\d[.)]) [^\n]{1,30}$", re.MULTILINE)
_PREAMBLE = re.compile(
    r"(?:let|first|to |we |i |okay|ok\b|sure|hmm|well|step|great|good|that|this|of course|certainly)"
)
_SHORT = 6  # words of an announced answer, which then stands alone
_REACH = 300  # characters of context


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def matches_text(text: str, target: str) -> bool:
    """Whether the text is the target and nothing more. Letter case, accents, punctuation and articles do not count."""
    for answer in accepted_answers(target):
        articles = _articles(answer)
        said = [word.text for word in _words(_plain(text), articles)]
        wanted = [word.text for word in _words(_plain(answer), articles)]
        if said == wanted and (said or text.strip() == answer):
            return True
    return False


def read_exactly(reply: str, target: str) -> Reading[bool] | None:
    """The value is whether it is right."""
    if not reply.strip():
        return None
    bare = re.sub(r"(?i)^\W*(?:the )?(?:final )?(?:answer(?: is\b)?\W+)+", "", tidy(reply))
    is_right = matches_text(reply, target) or matches_text(bare, target)
    return Reading(is_right, is_stated=is_right or "\n" in reply)


def read_text(reply: str, target: str) -> Reading[bool] | None:
    """The value is whether it is right. None for a reply that only lists the target among other answers."""
    if matches_text(reply, target):
        return Reading(True, is_stated=True)
    if not reply.strip():
        return None
    text, is_announced = _answering_part(_plain(reply))
    answers = accepted_answers(target)
    places = []
    for answer in answers:
        places += _places(text, answer)
    places.sort()
    asserted = [place for place in places if not _is_denied(text, *place)]
    first_end = _SENTENCE_END.search(text)
    if not asserted:
        return Reading(False, is_stated=is_announced or bool(first_end and not _PREAMBLE.match(text)))
    alone = [place for place in asserted if not _is_listed(text, *place, places)]
    if not alone:
        return None
    start, end = alone[0]
    is_first = first_end is None or start < first_end.start()
    is_said = start < 5 or text[:start].rstrip(' "').endswith((" is", " was", " is the", " is a", " called", "'s"))
    is_whole = _SENTENCE_END.search(text, end) is not None
    is_unsure = len(asserted) < len(places) or (not is_first and not is_said)
    return Reading(True, is_stated=is_announced or is_said or (is_first and is_whole), is_unsure=is_unsure)


def accepted_answers(target: str) -> list[str]:
    """A target may give several, as a JSON list or with "|" between them."""
    answers = target.split("|")
    if target.startswith("["):
        with contextlib.suppress(ValueError):
            answers = [str(answer) for answer in parse_json(target)]
    return [answer.strip() for answer in answers if answer.strip()] or [target]


def _answering_part(text: str) -> tuple[str, bool]:
    """What follows the last announcement, if there is one: its sentence if that is short, else all the rest."""
    *before, rest = _ANNOUNCED.split(text)
    if not before or not re.search(r"\w", rest):
        return text, False
    sentence = _SENTENCE_END.split(rest)[0]
    is_an_answer = 0 < len(sentence.split()) <= _SHORT and not sentence.endswith(":") and not _LIST_LINE.match(rest)
    is_evasive = re.match(r"(?:simple|easy|clear|yes|no|not|as follows)\b", sentence) and sentence != rest
    return (sentence if is_an_answer and not is_evasive else rest), True


def _places(text: str, answer: str) -> list[tuple[int, int]]:
    """Where the answer stands in whole words."""
    articles = _articles(answer)
    wanted = [word.text for word in _words(_plain(answer), articles)]
    if not wanted:  # a sign, such as "%"
        return [found.span() for found in re.finditer(rf"(?<!\S){re.escape(answer)}(?!\S)", text)][:50]
    words = _words(text, () if set(wanted) <= set(articles) else articles)
    starts = (place for place, word in enumerate(words) if word.text == wanted[0])
    places = []
    for start in starts:
        stretch = words[start : start + len(wanted)]
        if [word.text for word in stretch] == wanted:
            places.append((stretch[0].start, stretch[-1].end))
    return places[:50]


def _is_denied(text: str, start: int, end: int) -> bool:
    return bool(_DENIED_BEFORE.search(text[max(0, start - 60) : start]) or _DENIED_AFTER.match(text, end))


def _is_listed(text: str, start: int, end: int, right: Sequence[tuple[int, int]]) -> bool:
    """Whether it is one of several answers on offer. Two right ones, as in "7 or seven", are one."""
    if any(re.fullmatch(r",? or ", text[end:other]) for other, _ in right):
        return False
    if any(re.fullmatch(r",? or ", text[other:start]) for _, other in right):
        return False
    lines = list(_LIST_LINE.finditer(text))
    in_a_list = len(lines) > 2 and any(line.start() <= start < line.end() for line in lines)
    before = text[max(0, start - 60) : start]
    if before.endswith(", ") and _BARE_LIST.fullmatch(text):  # the first may be a town, before its country
        return True
    return in_a_list or bool(_OR_BEFORE.search(before) or _OR_AFTER.match(text[end : end + _REACH]))


def _articles(answer: str) -> tuple[str, ...]:
    return ("an", "the") if _LETTER_A.search(answer) else ("a", "an", "the")


def _plain(text: str) -> str:
    letters = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", tidy(text).casefold()))
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", unicodedata.normalize("NFC", letters))


def _words(text: str, articles: Sequence[str]) -> list[_Word]:
    """Without the articles, unless there is nothing else."""
    words = [_Word(found[0], *found.span()) for found in _word_pattern().finditer(text)]
    return [word for word in words if word.text not in articles] or words


@functools.cache
def _word_pattern() -> re.Pattern[str]:
    """A mark belongs to its letter. In a script without spaces, each letter is a word."""
    marks = "".join(sign for sign in map(chr, range(0x300, 0x3100)) if unicodedata.category(sign).startswith("M"))
    number = r"(?<!\w)-?\d++(?:\.\d++)?(?!\w)"
    return re.compile(rf"{number}|[{UNSPACED}][{marks}]*|(?:[^\W_{UNSPACED}][{marks}]*)+[+#]*")
