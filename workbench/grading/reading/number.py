"""The number that a reply ends on."""

import re
from fractions import Fraction

from workbench.grading.reading.mentions import tidy

_NUMBER = re.compile(
    r"""(?<![\w.^])(?P<sign>(?<![\d)])[-−–]|minus\ |negative\ )?[$€£¥]?(?P<late_sign>(?<=[$€£¥])-)?
    (?:(?:(?P<whole>\d{1,9})\ )?(?P<over>\d{1,30})\ ?/\ ?(?P<under>[1-9]\d{0,30})(?![.,]?\d)
      |(?P<grouped>[1-9]\d{0,2}(?:(?:[,'\u202f\u2009\xa0]\d{3})+|(?:\ \d{3})+)(?:\.\d{1,30})?)(?!\d)
      |(?P<plain>(?:\d{1,60}(?:[.,]\d{1,30})?|\.\d{1,30})(?:e[-+]?\d{1,2})?)(?!\d))
    (?:\ (?P<scale>thousand|million|billion)\b)?""",
    re.VERBOSE | re.IGNORECASE,
)
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_ANNOUNCED = re.compile(r"""\banswer\b["']?(?: is\b| would be\b| ?[:=])""", re.IGNORECASE)
# GSM8K's mark before a result is also Markdown's before a heading.
_RESULT_MARK = re.compile(r"####(?=[^\n]*\s*\Z| *[-$]?[\d,./]*\d *\n)")
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS, 2)}
_IN_WORDS = re.compile(
    rf"(?:^|\b(?:is|are|answer:) )((?:{'|'.join(_TENS)})[- ](?:{'|'.join(list(_WORDS)[1:10])})|{'|'.join(_WORDS)})"
    r"(?: (?!hundred|thousand|million|billion|dozen|half|third|quarter)\w+)?[.!]?$",
    re.IGNORECASE | re.ASCII,  # else a dotless "ı" matches "i"
)


def read_number(reply: str) -> Fraction | None:
    text = re.sub(r"\\d?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", _RESULT_MARK.sub("Answer:", reply))
    text = tidy(re.sub(r"\{,\}|(?<=\d)\\,(?=\d)", ",", text).replace("\\$", "$").replace("\\!", ""))
    numbers = [
        each for each in _NUMBER.finditer(text) if not re.search(r"(?:\bnot|n't be) $", text[: each.start()][-8:])
    ]
    if not numbers:
        words = _IN_WORDS.search(text)
        return Fraction(sum(_WORDS[word] for word in re.split("[- ]", words[1].lower()))) if words else None
    index = _final(text, numbers)
    for left, right in zip(numbers[max(0, index - 1) :], numbers[max(1, index) : index + 2], strict=False):
        between = text[left.end() : right.start()]
        either = re.fullmatch(r"(?: ?[\w%]+)?,? or (?:maybe |perhaps )?|[-–]| to ", between)
        spanned = between == " and " and text[: left.start()].endswith("between ")
        if (either or spanned) and _value(left) != _value(right):
            return None
    return _value(numbers[index])


def spell(number: Fraction) -> str:
    return str(number.numerator) if number.denominator == 1 else f"{float(number):.12g}"


def _final(text: str, numbers: list[re.Match[str]]) -> int:
    """The number after the last "the answer is", past any sum that leads to it; else the last of all."""
    for announcement in reversed(list(_ANNOUNCED.finditer(text))):
        index = next((index for index, each in enumerate(numbers) if each.start() >= announcement.end()), None)
        if index is None or not re.fullmatch(
            r"\W*(?:about|approximately|\w =)?\W*", text[announcement.end() : numbers[index].start()]
        ):
            continue
        line = text[numbers[index].end() :].partition("\n")[0]
        below = "\n" in text[announcement.end() : numbers[index].start()]
        goes_on = numbers[-1].start() > numbers[index].end() + len(line)
        if below and goes_on and not re.fullmatch(r"%?(?: [^\W\d]+){0,2}[.!]? ?", line):
            continue  # the first step of the working
        sentence = re.split(r"\n|\. ", text[numbers[index].end() :], maxsplit=1)[0]
        if "=" in sentence and re.match(r"(?: \w+)? ?(?:[-+×x/÷=]|\d)", sentence):
            equals = numbers[index].end() + sentence.rindex("=")
            return next((later for later, each in enumerate(numbers) if each.start() > equals), index)
        return index
    return len(numbers) - 1


def _value(match: re.Match[str]) -> Fraction:
    if match["over"]:
        value = int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    else:
        value = Fraction(
            re.sub(r"[^\d.]", "", match["grouped"]) if match["grouped"] else match["plain"].replace(",", ".")
        )
    value *= _SCALES.get((match["scale"] or "").lower(), 1)
    return -value if match["sign"] or match["late_sign"] else value
