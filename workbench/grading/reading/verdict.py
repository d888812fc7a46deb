"""A judge's verdict in words, such as [[yes]] or [[A]], out of its reasons."""

import re
from collections.abc import Sequence

from workbench.grading.reading.rating import IN_QUOTES
from workbench.grading.reading.reasoning import without_reasoning

_MARK = re.compile(r"\[\[[\s*]*(\w+)[\s*.]*\]\]")
_LAST_LINE = re.compile(r"(?:\A|(?:^|[.!] )[\s*#]*(?:final |my )?verdict\W+)[\s*\[]*(\w+)[\s*.\]]*\Z", re.MULTILINE)
_CONTEXT = 16  # characters before a mark; "Verdict: " alone is shorter


def read_verdict(judgment: str, words: Sequence[str], judged: Sequence[str]) -> str | None:
    """The last of `words` that the judge gives as its own. One that it quotes from the `judged` replies is not.

    A judge that leaves the brackets out is understood if it says only the word, or ends in "Verdict:" and it.
    """
    text = without_reasoning(judgment)[-50_000:].lower()
    spellings = {word.lower(): word for word in words}
    marks = [mark for mark in _MARK.finditer(text) if mark[1] in spellings]
    replies = [reply.lower() for reply in judged]
    quotations = [found.span() for found in IN_QUOTES.finditer(text)]
    own = [mark for mark in marks if not _is_quoted(mark, quotations, replies)]
    if marks:
        return spellings[own[-1][1]] if own else None
    bare = _LAST_LINE.search(text[-200:])
    return spellings.get(bare[1]) if bare else None


def _is_quoted(mark: re.Match[str], quotations: Sequence[tuple[int, int]], replies: Sequence[str]) -> bool:
    if not any(mark[0] in reply for reply in replies):
        return False
    if any(start < mark.start() < end for start, end in quotations):
        return True
    lead = mark.string[max(0, mark.start() - _CONTEXT) : mark.start()]
    return len(lead) == _CONTEXT and any(lead + mark[0] in reply for reply in replies)
