"""A judge's rating, out of its reasons."""

import re
from collections.abc import Sequence

from workbench.grading.reading.reasoning import without_reasoning

_NUMBER = r"\s*\**(-?\d{1,4}(?:\.\d{1,4})?)\**(?:\s*/\s*(\d{1,3}))?\s*"
_FORMS = (re.compile(rf"\[\[{_NUMBER}\]\]"), re.compile(rf"(?<![\w\])\[])\[{_NUMBER}\](?![\](\[])"))
IN_QUOTES = re.compile(r'"[^"\n]{0,500}"|“[^”]{0,500}”|(?<!\w)\'[^\'\n]{0,200}\'|`+[^`]{0,2000}`+|^>.*', re.MULTILINE)
_CONTEXT = 16  # characters before a rating; "Rating: " alone is shorter


def read_rating(judgment: str, judged: Sequence[str], low: float, high: float) -> float | None:
    """The judge's last rating of its own. None if there is none, or if it is off the scale."""
    text = without_reasoning(judgment)[-50_000:]
    quotations = [found.span() for found in IN_QUOTES.finditer(text)]
    for form in _FORMS:
        ratings = list(form.finditer(text))
        own = [each for each in ratings if not any(each[0] in reply for reply in judged)]
        # The judge may happen to agree with a rating that the reply gave itself. Then it must plainly be no quotation.
        own = own or [each for each in ratings if _is_verdict(each, text, judged, quotations)]
        if own:
            rating, out_of = float(own[-1][1]), own[-1][2]
            return rating if low <= rating <= high and (out_of is None or float(out_of) == high) else None
        if ratings:
            return None
    return None


def _is_verdict(rating: re.Match[str], text: str, judged: Sequence[str], quotations: list[tuple[int, int]]) -> bool:
    before = text[: rating.start()]
    copied = text[max(0, rating.start() - _CONTEXT) : rating.end()]
    return (
        bool(
            re.search(r"(?:^|[.\n])[\s*#]*(?:(?:final|overall|my) )?(?:rating|score)\W*$", before[-60:], re.IGNORECASE)
        )
        and not any(start < rating.start() < end for start, end in quotations)
        and not any(copied in reply for reply in judged)
    )
