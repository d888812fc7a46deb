"""Decides which of the candidates that a reply mentions is its answer. Shared by choices and labels."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.grading.readers.stages import Reading

_REACH = 80  # characters of context on either side of a mention
_FILLER = r"""(?:[\s:=\-–—"'“”‘’(\[{]|\b(?:option|choice|letter|an?|the|la|die|clearly|definitely|probably|likely|most|
    therefore|thus|then|actually|indeed|mostly|overall|very|quite|slightly|rather|somewhat|strongly|generally)\b,?)*"""
_ANNOUNCED = re.compile(
    rf"""(?:\b(?:answer|sentiment|label|class|classification|category|verdict|conclusion|tone|result|response|
          (?:correct|right|best|final|my)\ (?:option|choice|one|letter))\b
        (?:["']?\s*[:=\-–—]|(?:\ [^.!?:,\n]{{1,50}}?)?\ (?:is|was|be|seems|remains)\b|(?=\ \(?$))
      |\b(?:choose|pick|select|go\ with|say|call\ (?:it|this)|
          (?:classif|label|categori|rate)\w*(?:\ \w+){{0,3}}\ as)\b){_FILLER}$""",
    re.IGNORECASE | re.VERBOSE,
)
_CONCLUDED = re.compile(
    rf"\b(?:so|therefore|thus|hence|overall|leaves),?(?:\ it(?:\ is|'s|\ must\ be))?\b,?{_FILLER}$",
    re.IGNORECASE | re.VERBOSE,
)
_CONFIRMED = re.compile(
    r"""[)\]"'”]*\s*(?:(?:is|seems|would\ be|must\ be)\ (?:the\ )?(?:most\ )?(?:correct|right|best|answer)\b(?!\?)|
        [-–—(]\ ?correct\b|[✓✔✅])""",
    re.IGNORECASE | re.VERBOSE,
)
_DENIED_BEFORE = re.compile(
    r"""(?:\b(?:not|never|neither|nor|no|non|cannot|hardly|than|instead\ of|far\ from|unlike|except|but\ not|nothing|
        without|despite|        rule[sd]?\ out|eliminat\w+|exclud\w+|(?:wrong|incorrect)\ \w+\ is)|n['’]t)
        (?:\ (?:be|really|at\ all|exactly|particularly|entirely|especially|so|too|seem|sound|look|to|think|
        believe|say|call|choose|pick|that|this|it|it's|is|as|answer))*
        (?:[\ "'“‘(\[-]|\b(?:option|choice|an?|the|very|clearly|quite)\b)*$""",
    re.IGNORECASE | re.VERBOSE,
)
_DENIED_AFTER = re.compile(
    r"""[)\]"'”]*\s*(?:(?:is|are|seems|would\ be|was)\ (?:also\ |clearly\ )?(?:wrong|incorrect|false|not|unlikely|out)\b
        |(?:isn|aren|doesn|can|wouldn|don)['’]t\b|cannot\b|does\ not\b
        |[-–—(:]\ ?(?:wrong|incorrect)\b|\?\ no\b|[✗✘❌])""",
    re.IGNORECASE | re.VERBOSE,
)
# A doubt ends with its clause, so that "Sorry if that was unclear: B" is as good an answer as "B".
_DOUBTED = re.compile(
    r"""\b(?:if|whether|suppose|assum\w+|might|(?:some|someone|one)(?:\ people)?\ (?:could|would|may|say|think))\b
        (?:(?!\bbut\b|\ [-–]\ )[^.!?,;:—\n])*$""",
    re.IGNORECASE | re.VERBOSE,
)
_JOINED = re.compile(
    r"""[\s)\]"'”.]*?(?:,?\ ?\(?(?:or|and|nor)\b|[,/&|])
        (?:[\s("'“\[]|\b(?:option|maybe|perhaps|possibly|also)\b)*""",
    re.IGNORECASE | re.VERBOSE,
)
_FIRM = re.compile(rf"(?:\w[\"']?\ ?:|\b(?:answer|final)\b[^.!?\n]*?){_FILLER}$", re.IGNORECASE | re.VERBOSE)
_CORRECTED = re.compile(
    r"\b(?:wait|actually|correction|on reflection|on second thoughts?|so|therefore)\b", re.IGNORECASE
)
_MARKED = re.compile(r"\w[).:]|\w+[.,!]")
_OF_A_PART = re.compile(
    r"(?:-sounding)? (?:word|wording|remark|note|term|phrase|language|aspect|element|point|detail|opening)s?\b"
)
_SAID_OF_IT = re.compile(
    rf"\b(?:this|it|text|review|message|tweet|comment|email|sentence)(?:\ is|'s|\ seems){_FILLER}$",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Mention:
    """A place in a reply that names a possible answer."""

    value: str
    start: int
    end: int


def decide(text: str, mentions: Sequence[Mention]) -> Reading[str] | None:
    """The last announced answer; else a reply's bare first or last line; else the only candidate left standing."""
    groups = [group for group in _grouped(text, mentions) if not _denied(text, group)]
    if announced := _announcements(text, groups):
        return None if _in_one_breath(text, announced) else _only(announced[-1:], is_stated=True)
    headed = [group for group in groups if text.startswith(":", group[-1].end)]
    alone = [group for group in groups if _fills_line(text, group) or (headed == [group] and group[0].start <= 2)]
    if len(_values(alone)) == 1 and (alone[0][0].start <= 2 or len(text) - alone[-1][-1].end <= 2):
        return _only(alone, is_stated=alone[0][0].start <= 2)
    if groups and _CONCLUDED.search(_before(text, groups[-1])) and len(text) - groups[-1][-1].end <= 2:
        return _only(groups[-1:])
    # An echo of the candidates ("positive, negative or neutral") names no answer and hides none.
    singles = [group for group in groups if len(_values([group])) < 3 and not _DOUBTED.search(_before(text, group))]
    if len(_values(singles)) == 1:
        first = singles[0][0]
        return _only(singles, is_stated=bool(first.start <= 2 and _MARKED.match(text, first.start)))
    of_the_whole = [group for group in singles if not _OF_A_PART.match(text, group[-1].end)]
    said_of_it = [group for group in of_the_whole if _SAID_OF_IT.search(_before(text, group))]
    return _only(of_the_whole, is_unsure=not said_of_it) or _only(said_of_it, is_unsure=True)


def _announcements(text: str, groups: list[list[Mention]]) -> list[list[Mention]]:
    """After "Sentiment: negative", a remark that "the opening tone is positive" is no second answer."""
    announced = [group for group in groups if _announced(text, group)]
    firm = [group for group in announced if _FIRM.search(_before(text, group))]
    if firm and not _CORRECTED.search(text, firm[-1][-1].end, announced[-1][0].start):
        return firm
    return announced


def _grouped(text: str, mentions: Sequence[Mention]) -> list[list[Mention]]:
    """Mentions joined by "or", "and" or a comma stand or fall together."""
    groups: list[list[Mention]] = []
    for mention in sorted(mentions, key=lambda mention: mention.start):
        joint = groups and _JOINED.fullmatch(text, groups[-1][-1].end, mention.start)
        # "Not positive, negative" and "B, and C is wrong" set one candidate against another.
        contrast = joint and "," in joint[0] and len(groups[-1]) == 1
        if joint and not (contrast and (_denied(text, groups[-1]) or _DENIED_AFTER.match(text, mention.end))):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups


def _before(text: str, group: list[Mention]) -> str:
    return text[max(0, group[0].start - _REACH) : group[0].start]


def _denied(text: str, group: list[Mention]) -> bool:
    return bool(_DENIED_BEFORE.search(_before(text, group)) or _DENIED_AFTER.match(text, group[-1].end))


def _announced(text: str, group: list[Mention]) -> bool:
    before = _before(text, group)
    echo = len(_values([group])) > 2 and " or " in text[group[0].start : group[-1].end]
    if echo or _DOUBTED.search(before) or _starts_list(text, group):
        return False
    return bool(_ANNOUNCED.search(before) or _CONFIRMED.match(text, group[-1].end))


def _starts_list(text: str, group: list[Mention]) -> bool:
    """ "Answer:" above an echoed list of options announces nothing."""
    following = re.compile(r"[^\n]*\n+\W{0,2}B[).:]")
    return (
        group[0].value == "A"
        and _starts_line(text, group)
        and text[group[0].start + 1 :][:1] in ").:"
        and bool(following.match(text, group[0].start))
    )


def _in_one_breath(text: str, announced: list[list[Mention]]) -> bool:
    """Whether the last two answers are both asserted, rather than the second correcting the first."""
    if not (others := [group for group in announced if _values([group]) != _values(announced[-1:])]):
        return False
    between = text[others[-1][-1].end : announced[-1][0].start]
    corrected = re.search(r"\b(?:wait|actually|final|correction|however|but|so|therefore|sorry|no)\b", between, re.I)
    return len(between) < 40 and not corrected


def _starts_line(text: str, group: list[Mention]) -> bool:
    return not re.search(r"\w", _before(text, group).rpartition("\n")[2])


def _fills_line(text: str, group: list[Mention]) -> bool:
    after = text[group[-1].end : group[-1].end + _REACH].partition("\n")[0]
    explained = group[0].start <= 2 and re.match(r"[)\"']*(?:[.!] | [-–—] |,? (?:because|since|as) )", after)
    return _starts_line(text, group) and bool(explained or not re.search(r"[\w?]", after))


def _values(groups: list[list[Mention]]) -> set[str]:
    return {mention.value for mention in itertools.chain.from_iterable(groups)}


def _only(groups: list[list[Mention]], *, is_stated: bool = False, is_unsure: bool = False) -> Reading[str] | None:
    values = _values(groups)
    return Reading(values.pop(), is_stated, is_unsure) if len(values) == 1 else None
