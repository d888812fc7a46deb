"""The words of a reply that a judge quotes, as the reply itself has them."""

import re

from workbench.chat import without_reasoning
from workbench.chat.tagged import tagged
from workbench.grading.prose.as_shown import as_shown

_CLAIM = tagged("claim", or_until=r"\[\[|\Z")
_IN_QUOTES = re.compile(r'"([^"\n]{1,500})"|“([^”\n]{1,500})”')
_ELLIPSIS = re.compile(r"\.{3}|…")
_MOST_WORDS = 80
_MOST_TRIED = 20
_LONGEST_TEXT = 50_000  # characters


def quoted_claim(judgment: str, reply: str) -> str | None:
    """None if the judge quotes nothing that the reply says. Capitals, spaces and punctuation may differ."""
    text = without_reasoning(judgment)[-_LONGEST_TEXT:]
    quotations = _CLAIM.findall(text)
    if not quotations:  # a small model ignores the tags
        quotations = sorted(map("".join, _IN_QUOTES.findall(text)), key=len, reverse=True)
    said = reply[:_LONGEST_TEXT]
    for quotation in quotations[:_MOST_TRIED]:
        found = _found_in(as_shown(said), quotation) or _found_in(said, quotation)
        if found:
            return found
    return None


def _found_in(reply: str, quotation: str) -> str | None:
    pieces = []
    done = 0
    for piece in _ELLIPSIS.split(quotation):
        words = re.findall(r"\w+", piece)[:_MOST_WORDS]
        if not words:
            continue
        # “30 days” is not in “130 days”. The signs of an amount come along.
        pattern = r"[$€£¥₹]?(?<![a-z0-9])" + r"\W++".join(words) + r"(?![a-z0-9])%?"
        found = re.compile(pattern, re.IGNORECASE).search(reply, done)
        if found is None:
            return None
        pieces.append(found[0])
        done = found.end()
    return " … ".join(pieces) or None
