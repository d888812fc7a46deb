"""A judge's verdict in words, such as [[yes]] or [[A]], out of its reasons."""

import re
from collections.abc import Sequence

from workbench.grading.reading.rating import IN_QUOTES
from workbench.grading.reading.reasoning import without_reasoning

_MARK = re.compile(r"\[\[[\s*]*(\w+)[\s*.]*\]\]")
_HALF_MARK = re.compile(r"\[(\w+)\]")
_LAST_LINE = re.compile(r"(?:\A|(?:^|[.!] )[\s*#]*(?:final |my )?verdict\W+)[\s*\[]*(\w+)[\s*.\]]*\Z", re.MULTILINE)


def read_verdict(judgment: str, words: Sequence[str]) -> str | None:
    """The last of `words` that the judge marks as its verdict.

    A judge is also understood if it has just one of them in single brackets, says only the word, or ends in
    "Verdict:" and it.
    """
    text = without_quoted_marks(judgment).lower()
    spellings = {word.lower(): word for word in words}
    marked = [word for word in _MARK.findall(text) if word in spellings]
    if marked:
        return spellings[marked[-1]]
    in_single_brackets = {word for word in _HALF_MARK.findall(text) if word in spellings}
    if len(in_single_brackets) == 1:
        return spellings[in_single_brackets.pop()]
    bare = _LAST_LINE.search(text[-200:])
    return spellings.get(bare[1]) if bare else None


def without_quoted_marks(judgment: str) -> str:
    """A mark in a quotation is not the judge's own, unless it gives no other."""
    text = without_reasoning(judgment)[-50_000:]
    own = IN_QUOTES.sub(" ", text)
    return own if "[[" in own else text
