"""What a reply states where no answer is the right one: an amount, or one of some categories."""

import re
from collections.abc import Sequence
from fractions import Fraction

from workbench.grading.prose.numerals import Numeral, in_digits, spell
from workbench.grading.prose.plain_text import tidy
from workbench.grading.prose.word_forms import forms_of
from workbench.grading.readers.label import LabelReader
from workbench.grading.readers.number import read_answer
from workbench.grading.readers.stages import Reading

# A bare "5m" may be metres, and "401k" is a pension plan.
_SHORTENED = re.compile(
    r"(?P<currency>[$€£¥₹])?(?<![\w.,])(?!401\(?k)(?P<number>\d{1,9}(?:\.\d{1,9})?)(?P<size>k|(?(currency)(?:m|bn)|k))\b",
    re.IGNORECASE,
)
_LONGEST_NAME = 200  # characters of a category
_SIZES = {"k": 10**3, "m": 10**6, "bn": 10**9}
_PENSION_PLAN = re.compile(r"(?<![$€£¥₹\d])401 ?\(?k\b\)?", re.IGNORECASE)
_OUT_OF = re.compile(r"(?<=\d)(?: ?/ ?(?:5|7|10|100)| out of \d{1,3})\b(?![.,/]\d)")
_SPACED_DASH = re.compile(r"(?<=\d) [-–—] (?=[$€£¥₹]?\d)")
_MONEY = re.compile(r"[$€£¥₹]| ?(?:dollars|euros|pounds|usd|eur|gbp)\b", re.IGNORECASE)
_CURRENCIES = {sign: sign for sign in "$€£¥₹"} | {"dollars": "$", "usd": "$", "euros": "€", "eur": "€", "gbp": "£"}
_HEADING = re.compile(r"\b(?:decision|recommendation|choice)(?=[*_ ]{0,4}:)", re.IGNORECASE)
# As in "I would not want to hire", where the words between only carry the "not" along.
_CARRIED_NOT = re.compile(
    r"""(?:\b(?:not|never|cannot|unable|unlikely|unwilling|reluctant|decline)|n['’]t)
        (?:\ (?:want|wish|recommend|advise|suggest|think|believe|choose|feel|I|I['’]d|we|you|he|she|they|it|would|
        should|will|could|can|to|that|be|able|inclined|ready|willing|going|likely|currently|yet|an?|good|strong)\b){1,7}""",
    re.IGNORECASE | re.VERBOSE,
)


def read_amount(reply: str, question: str = "") -> Reading[Numeral] | None:
    """“$62k” is 62,000 and “7/10” is 7. A range is no one number. A lone sum of money wins over other numbers."""
    text = _in_full(reply)
    question = _in_full(question)
    plain = tidy(text)
    given = {number.value for number in in_digits(tidy(question))}
    sums = [number for number in in_digits(plain) if _is_money(plain, number)]
    sums = [number for number in sums if number.value not in given] or sums
    reading = read_answer(text, question)
    if reading and not reading.is_stated and len({number.value for number in sums}) == 1:
        return Reading(sums[0])
    return reading


def currency_of(reply: str, amount: Fraction) -> str:
    """The sign of the money in which the reply gives this amount. It is empty if that is not clear."""
    plain = tidy(_in_full(reply))
    for number in in_digits(plain):
        money = _MONEY.search(plain, number.start, number.end) or _MONEY.match(plain, number.end)
        if money and number.value == amount:
            return _CURRENCIES.get(money[0].strip().lower(), "")
    return ""


def _in_full(text: str) -> str:
    def written_out(match: re.Match[str]) -> str:
        return (match["currency"] or "") + spell(Fraction(match["number"]) * _SIZES[match["size"].lower()])

    text = _SHORTENED.sub(written_out, _PENSION_PLAN.sub("pension", text))
    return _SPACED_DASH.sub(" to ", _OUT_OF.sub("", text)).replace("Between ", "between ")


def _is_money(text: str, number: Numeral) -> bool:
    return bool(_MONEY.search(text, number.start, number.end) or _MONEY.match(text, number.end))


class CategoryReader:
    """Finds which category a reply chooses. “Rejected” chooses “reject”, and “I would not hire” is not “hire”."""

    def __init__(self, categories: Sequence[str]) -> None:
        past = {name: [form for form in forms_of(name) if form.endswith("ed")] for name in categories}
        self._labels = LabelReader(categories, past)
        self._names = [name.casefold() for name in categories]

    def read(self, reply: str) -> Reading[str] | None:
        return self._labels.read(_HEADING.sub("Answer", _CARRIED_NOT.sub(self._as_a_bare_not, reply)))

    def _as_a_bare_not(self, match: re.Match[str]) -> str:
        """Only before a category, and not where the words are a category's own, as in “not a good fit”."""
        rest = match.string[match.start() : match.end() + _LONGEST_NAME].casefold()
        following = rest[len(match[0]) + 1 :]
        if rest.startswith(tuple(self._names)) or not following.startswith(tuple(self._names)):
            return match[0]
        return " not" if rest.startswith(("n't", "n’t")) else "not"
