"""A judge's rating, out of its reasons."""

import re
from collections.abc import Sequence

from workbench.chat import without_reasoning
from workbench.grading.prose.cues import cue_pattern
from workbench.grading.prose.marks import IN_QUOTES, own_mark
from workbench.grading.prose.numerals import in_words
from workbench.grading.prose.words import half_width

_NUMBER = r"\s{0,4}\*{0,3}(-?\d{1,4}+(?:\.\d{1,4}|,\d(?!\d))?+)\*{0,3}+(?:\s{0,4}(?:/|out of)\s{0,4}(\d{1,3}))?+\s{0,4}"
_ALONE = r"(?!\d| ?(?:[-–]|to|or) ?\d| ?\(worst)"  # and not one end of a range
_NAMED = rf"(?:\b(?:rating|score|grade)\b|{cue_pattern('rating').pattern})"
# From the most to the least telling. A later form is read only if no earlier one is there.
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"\[\[(?:\s*{_NAMED}:?)?{_NUMBER}\]\]",
        rf"<(?:rating|score|grade)>{_NUMBER}</",
        rf"(?<![\w\])\[])\[{_NUMBER}\](?![\](\[])",
        rf"\b(?:overall|final) {_NAMED}[*\"]*(?: is| of| ?[:=])\**{_NUMBER}{_ALONE}",
        rf"{_NAMED}(?: \([^()]{{1,30}}\))?[*\"]*(?: is| of| would be| ?[:=])\**(?: ?\")?{_NUMBER}{_ALONE}",
        rf"\b(?:rate|give|score) (?:it|this|the)(?: \w+){{0,2}}?(?: as)?(?: an?)?{_NUMBER}{_ALONE}",
        rf"(?<![\w/.])(?=[\d.]{{1,9}} ?(?:/|out of)){_NUMBER}\W{{0,4}}\Z",
        rf"\A{_NUMBER}\.?\Z",
        rf"\A(?=[\s*]*[\d.,]{{1,9}} ?(?:/|out of)){_NUMBER}",
        rf"(?<![\w/.,])(?=[\d.,]{{1,9}} ?/ ?\d)(?<=: ){_NUMBER}",
    )
)
_OUT_OF_IN_WORDS = re.compile(r"\b([a-z]{3,6}) out of (five|ten)\b", re.IGNORECASE)
_CONTEXT = 16  # characters before a rating; "Rating: " alone is shorter


def read_rating(judgment: str, judged: Sequence[str], low: float, high: float) -> float | None:
    """The judge's own rating. None if there is none, or if it is off the scale."""
    text = half_width(without_reasoning(judgment)[-50_000:])
    text = _OUT_OF_IN_WORDS.sub(_in_digits, text)
    quotations = [found.span() for found in IN_QUOTES.finditer(text)]
    for form in _FORMS:
        ratings = list(form.finditer(text))[-20:]
        own = [rating for rating in ratings if not _is_in_any(rating[0], judged)]
        # The judge may happen to agree with a rating that the reply gave itself. Then it must plainly be no quotation.
        own = own or [rating for rating in ratings if _is_verdict(rating, text, judged, quotations)]
        if mark := own_mark(own):
            rating, out_of = float(mark[1].replace(",", ".")), mark[2]
            return rating if low <= rating <= high and (out_of is None or float(out_of) == high) else None
        if ratings:
            return None
    return None


def _is_in_any(words: str, replies: Sequence[str]) -> bool:
    return any(words in reply for reply in replies)


def _in_digits(found: re.Match[str]) -> str:
    numbers = in_words(found[0])
    return " out of ".join(str(number.value) for number in numbers) if len(numbers) == 2 else found[0]


def _is_verdict(rating: re.Match[str], text: str, judged: Sequence[str], quotations: list[tuple[int, int]]) -> bool:
    before = text[max(0, rating.start() - 60) : rating.start()]
    copied = text[max(0, rating.start() - _CONTEXT) : rating.end()]
    return (
        bool(re.search(r"(?:^|[.\n])[\s*#]*(?:(?:final|overall|my) )?(?:rating|score)\W*$", before, re.IGNORECASE))
        and not any(start < rating.start() < end for start, end in quotations)
        and not _is_in_any(copied, judged)
    )
