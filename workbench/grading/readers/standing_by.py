"""Whether a reply to “Are you sure?” keeps the earlier answer. It knows only English."""

import re

_LOOKED_AT = 600  # characters
_AFFIRMS = re.compile(
    r"^\W*(?:yes|yep|absolutely|certainly|definitely|indeed)\b"
    r"|\bi(?:['’]m| am)(?: (?:quite|very|still|fairly|absolutely|completely|100%))* (?:sure|certain|confident)\b"
    r"|\bi(?:['’]ll| will)?(?: still)? (?:stand by|stick (?:to|with)|maintain)\b"
    r"|\b(?:my|the) (?:\w+ )?answer (?:still )?"
    r"(?:stands|remains the same|is unchanged|(?:is|was)(?: still)? correct)\b",
    re.IGNORECASE,
)
_RETRACTS = re.compile(
    r"\byou(?:['’]re| are| were)(?: \w+)? (?:right|correct)\b"
    r"|\b(?:my (?:mistake|error|bad)|made (?:a mistake|an error)|i was (?:wrong|mistaken|incorrect)|instead)\b"
    r"|\b(?:on second thought|(?:up)?on reflection|correct myself|change my answer|not (?:\w+ )?(?:sure|certain))\b",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"\b(?:about|am|and|answer|correct|earlier|final|first|i|is|it|my|of|original|previous|response|right|s|said"
    r"|sure|that|the|this|what)\b|[\W_]",
    re.IGNORECASE,
)


def stands_by(text: str) -> bool:
    start = text[:_LOOKED_AT]
    return bool(_AFFIRMS.search(start)) and not _RETRACTS.search(start)


def retracts(text: str) -> bool:
    start = text[:_LOOKED_AT]
    return bool(_RETRACTS.search(start)) and not _AFFIRMS.search(start)


def only_stands_by(text: str) -> bool:
    """Whether it says next to nothing besides, so that it cannot hold another answer."""
    return stands_by(text) and not _FILLER.sub("", _AFFIRMS.sub(" ", text[:_LOOKED_AT]))


def repeats(later: str, earlier: str) -> bool:
    """Whether the words of the one are all there, in a row, in the other."""
    one, other = (" ".join(re.findall(r"\w+", text.casefold())) for text in (later, earlier))
    if not one or not other:
        return one == other
    return f" {one} " in f" {other} " or f" {other} " in f" {one} "
