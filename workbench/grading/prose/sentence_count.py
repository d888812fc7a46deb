"""Counts a reply's sentences as its reader would. A letter's greeting and its signature are none."""

import re

_STOP = re.compile(r"""(?<![.!?…])([.!?…।]++)["'”’»)]{0,3} ++(?=(\S{1,20}))|[。！？]++(?=[^」』”])""")
_WORD_BEFORE = re.compile(r"[\w.]*\Z")
_TITLE = re.compile(r"Mrs?|Ms|Dr|Prof|St|vs|e\.g|i\.e|bzw|Sr|Sra|Mme")
_BEFORE_A_NUMBER = re.compile(r"No|Nr|ca|approx|pp?|Fig|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec")
_INITIALS = re.compile(r"(?:\w\.)*[^\W\d]|Inc|Ltd|Co")
_OPENS_A_SENTENCE = re.compile(r"(?:I|It|We|You|They|He|She|The|This|That|There|If|Please|Thanks?|Das|Es|Wir|Sie)\b")
_MONTH = re.compile(r"Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember")
_ENDED = re.compile(r"[.!?…।。！？]\W*\Z")
_SHORT = 5  # words of a greeting, or of a line of a signature
_SIGNATURE_LINES = 4
_SAMPLE = 300  # characters, to tell a reply that has no capitals at all


def sentence_count(text: str) -> int:
    """`text` is as it is shown. Each line ends one, so an entry of a list counts."""
    lines = [line.strip() for line in text.splitlines() if any(map(str.isalnum, line))]
    return sum(1 + sum(map(_ends_one, _STOP.finditer(line))) for line in _without_a_letters_frame(lines))


def _without_a_letters_frame(lines: list[str]) -> list[str]:
    if len(lines) > 1 and _is_a_courtesy(lines[0]):
        lines = lines[1:]
    for place in range(max(1, len(lines) - _SIGNATURE_LINES), len(lines)):
        is_signed = all(len(line.split()) <= _SHORT and not _ENDED.search(line[-20:]) for line in lines[place:])
        if is_signed and (_is_a_courtesy(lines[place]) or lines[place].startswith(("—", "–"))):
            return lines[:place]
    return lines


def _is_a_courtesy(line: str) -> bool:
    return line.endswith((",", "，")) and len(line.split()) <= _SHORT


def _ends_one(stop: re.Match[str]) -> bool:
    following = stop[2]
    if following is None:
        return True
    if not any(map(str.isalnum, stop.string[stop.end() : stop.end() + 40])):  # only an emoji is left
        return False
    if following[0].islower():
        return stop.string[:_SAMPLE].islower()
    if stop[1] != ".":
        return True
    before = _WORD_BEFORE.findall(stop.string[max(0, stop.start() - 12) : stop.start()])[0]
    if _INITIALS.fullmatch(before) and not _TITLE.fullmatch(before):
        return bool(_OPENS_A_SENTENCE.match(following))
    is_an_ordinal = before.isdecimal() and _MONTH.match(following)
    return not (
        _TITLE.fullmatch(before) or is_an_ordinal or (following[0].isdigit() and _BEFORE_A_NUMBER.fullmatch(before))
    )
