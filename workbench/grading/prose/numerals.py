"""The numbers in a text, however they are written."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8, "億": 10**8}
_IN_DIGITS = re.compile(
    r"""(?<![\w^])(?<!\^-)(?<![\d.]\.)(?P<sign>(?<![\d)])[-−–]|minus\ |negative\ )?[$€£¥₹]?(?P<late_sign>(?<=[$€£¥])-)?
    (?:(?:(?P<whole>\d{1,9})\ )?(?P<over>\d{1,30})\ ?[/⁄]\ ?(?P<under>[1-9]\d{0,30})(?![.,]?\d)
      |(?P<before_glyph>\d{1,9}\ ?)?(?P<glyph>[¼-¾⅐-⅞])
      |(?P<dotted>[1-9]\d{0,2}(?:(?:[.\ \u202f\xa0]\d{3}){1,9},\d++|(?:\.\d{3}){2,9}))(?!\d)
      |(?P<grouped>[1-9]\d{0,2}(?:(?:,\d\d){1,9},\d{3}|(?:[,'\u202f\u2009\xa0]\d{3}){1,9}|(?:\ \d{3}){1,9})
        (?:\.\d++)?)(?!\d)
      |(?P<plain>(?:\d{1,60}(?:[.,]\d++)?|\.\d++)(?:e[-+]?\d{1,2})?)(?!\d|\ ?[/⁄]\ ?\d{32}))
    (?:\ ?[×x·]\ ?10(?:\^\(?(?P<power>[-−]?\d{1,2})\)?|(?P<raised>⁻?[⁰¹²³⁴-⁹]{1,2})))?
    (?:\ (?P<scale>hundred\b|thousand\b|million\b|billion\b|[万亿億]))?
    (?P<percent>\ ?%|\ per\ ?cent\b)?""",
    re.VERBOSE | re.IGNORECASE,
)
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS, 2)}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_UNIT = "|".join(list(_WORDS)[1:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_UNIT})\b)?|{'|'.join(list(_WORDS)[:20])})\b"
_SCALE = r"(?:hundred|thousand|million|billion|dozen)\b"
_IN_WORDS = re.compile(
    rf"""\b(?P<sign>minus\ |negative\ )?
    (?P<words>(?:{_UNDER_100}|a(?=\ {_SCALE}))
      (?:(?:\ {_SCALE}){{1,2}}(?:,?(?:\ and)?\ {_UNDER_100})?){{0,8}})
    (?P<and_a_half>\ and\ a\ half)?(?:[- ](?P<part>{"|".join(_PARTS)})s?\b)?(?P<percent>\ per\ ?cent\b)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,  # else a dotless "ı" matches "i"
)


@dataclass(frozen=True, slots=True)
class Numeral:
    """A number that a text holds, with its place there."""

    value: Fraction  # 50 for "50%"
    is_percent: bool
    start: int
    end: int


def in_digits(text: str) -> list[Numeral]:
    return [Numeral(_digits_value(match), bool(match["percent"]), *match.span()) for match in _IN_DIGITS.finditer(text)]


def in_words(text: str) -> list[Numeral]:
    """In English."""
    return [Numeral(_words_value(match), bool(match["percent"]), *match.span()) for match in _IN_WORDS.finditer(text)]


def spell(number: Fraction) -> str:
    return str(number.numerator) if number.denominator == 1 else f"{float(number):.12g}"


def _digits_value(match: re.Match[str]) -> Fraction:
    if match["over"]:
        value = int(match["whole"] or 0) + Fraction(int(match["over"]), int(match["under"]))
    elif match["glyph"]:
        value = int(match["before_glyph"] or 0) + Fraction(unicodedata.numeric(match["glyph"])).limit_denominator(10)
    elif match["dotted"]:
        value = _decimal(re.sub(r"[^\d,]", "", match["dotted"]).replace(",", "."))
    elif match["grouped"]:
        value = _decimal(re.sub(r"[^\d.]", "", match["grouped"]))
    else:
        value = _decimal(match["plain"].replace(",", "."))
    power = unicodedata.normalize("NFKC", match["power"] or match["raised"] or "0").replace("−", "-")
    value *= Fraction(10) ** int(power) * _SCALES.get((match["scale"] or "").lower(), 1)
    return -value if match["sign"] or match["late_sign"] else value


def _decimal(written: str) -> Fraction:
    """Places past the thirtieth are dropped, since a reply may run on for thousands."""
    return Fraction(re.sub(r"(?<=\.\d{30})\d+", "", written))


def _words_value(match: re.Match[str]) -> Fraction:
    total = 0
    group = 0  # what stands since the last "thousand" or more
    for word in re.findall("[a-z]+", match["words"].lower()):
        if word in {"hundred", "dozen"}:
            group *= _SCALES.get(word, 12)
        elif word in _SCALES:
            total += group * _SCALES[word]
            group = 0
        else:
            group += 1 if word == "a" else _WORDS.get(word, 0)
    value = Fraction(total + group, _PARTS.get((match["part"] or "").lower(), 1))
    if match["and_a_half"]:
        value += Fraction(1, 2)
    return -value if match["sign"] else value
