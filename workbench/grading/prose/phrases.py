"""Finds a phrase in a reply as a reader would: in the text as it is shown, as whole words by Unicode's rules."""

import functools
import re
import unicodedata
from collections.abc import Iterator

import regex

from workbench.grading.prose.as_shown import as_shown
from workbench.grading.prose.words import folded, is_unspaced

_WORD_EDGE = regex.compile(r"\b", regex.WORD)
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_RAISED_SIGN = re.compile("[™℠¹²³⁰⁴-⁹]")  # set aside as private characters, or they would turn into letters and digits
_POSSESSIVE = re.compile(r"'s(?!\w)")
_ELIDED = re.compile(r"(?<!\w)(?:[cdjlmnst]|qu|dell|all|nell|un)'\Z")
_ADDRESS = re.compile(r"://|www\.|\w\.\w{2,}/|@")
_CONTEXT = 8  # characters that decide whether a word ends


def times_said(reply: str, phrase: str) -> int:
    if not any(map(str.isalnum, phrase)):  # a sign is meant as that very sign
        return reply.count(phrase)
    wanted = _plain(phrase)
    times = sum(1 for _ in _places(_plain(as_shown(reply)), wanted))
    if not times and (as_shown(phrase) != phrase or _ADDRESS.search(phrase)):  # it is markup, or may be a link's target
        times = sum(1 for _ in _places(_plain(reply), wanted))
    return times


def opens_with(reply: str, phrase: str) -> bool:
    """Quotation marks and pictures before it do not count."""
    for text in (_plain(as_shown(reply)), _plain(reply)):
        start = next(_places(text, _plain(phrase)), None)
        if start is not None and not any(map(str.isalnum, text[:start])):
            return True
    return False


def closes_with(reply: str, phrase: str) -> bool:
    """Punctuation and pictures after it do not count."""
    wanted = _plain(phrase)
    for text in (_plain(as_shown(reply)), _plain(reply)):
        start = max(_places(text, wanted), default=None)
        if start is not None and not any(map(str.isalnum, text[start + len(wanted) :])):
            return True
    return False


@functools.lru_cache(maxsize=64)
def _plain(text: str) -> str:
    if text.isascii():
        return folded(text)
    text = _RAISED_SIGN.sub(lambda sign: chr(0xE000 + ord(sign[0]) % 256), _INVISIBLE.sub("", text))
    # Turkish has a dotted and a dotless i, whose capitals other languages would pair the other way round.
    return unicodedata.normalize("NFC", folded(text).replace("i\u0307", "i").replace("ı", "i"))


def _places(text: str, phrase: str) -> Iterator[int]:
    start = text.find(phrase) if phrase else -1
    while start >= 0:
        end = start + len(phrase)
        opens = _is_edge(text, start, phrase[0]) or _ELIDED.search(text[max(0, start - _CONTEXT) : start])
        is_whole = opens and (_is_edge(text, end, phrase[-1]) or _POSSESSIVE.match(text, end))
        if is_whole:
            yield start
        start = text.find(phrase, end if is_whole else start + 1)


def _is_edge(text: str, place: int, own: str) -> bool:
    """`own` is the phrase's character beside the place."""
    if place in (0, len(text)) or is_unspaced(own) or is_unspaced(text[place - 1]) or is_unspaced(text[place]):
        return True
    first = max(0, place - _CONTEXT)
    # Unicode's rules join the words on either side of a colon, for the sake of Swedish abbreviations.
    around = re.sub(r"(?<=[^\W\d]):", " ", text[first : place + _CONTEXT])
    return _WORD_EDGE.match(around, place - first) is not None
