"""Whether a value in a reply's JSON is the one that a cell holds."""

import json
import re
from typing import Any

from workbench.datasets.choices import nested
from workbench.grading.prose.numerals import Numeral, in_digits
from workbench.grading.prose.words import folded
from workbench.grading.readers.number import agree
from workbench.grading.readers.text import accepted_answers, matches_text

_TRUTH = {True: "true|yes|1", False: "false|no|0"}
_CURRENCY = re.compile(r"[$€£¥₹]")
_ONLY_WORDS = re.compile(r"(?:[^\W\d_]++[\u0300-\u036f\u0900-\u0dff]*+(?:[-_' ]|, )?)*+(?<![-_])[.!]?")
_LONGEST_NUMBER = 100  # characters


def is_value_of(value: Any, cell: str) -> bool:
    if isinstance(value, list | dict):
        return are_equal(value, nested(cell) or _listed(cell))
    return any(_is_same(value, answer) for answer in (cell, *accepted_answers(cell)))


def as_text(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return text.encode(errors="replace").decode()  # JSON can spell half of a character, which cannot be stored


def _listed(cell: str) -> Any:
    """As a list is typed into a sheet."""
    return {"[]": [], "{}": {}}.get(cell, re.split(r"\s*[,;\n]\s*", cell))


def are_equal(value: Any, wanted: Any) -> bool:
    """The order of a list counts, and that of an object's fields does not."""
    if isinstance(value, list):
        return isinstance(wanted, list) and len(value) == len(wanted) and all(map(are_equal, value, wanted))
    if isinstance(value, dict):
        has_its_keys = isinstance(wanted, dict) and value.keys() == wanted.keys()
        return has_its_keys and all(are_equal(value[key], wanted[key]) for key in value)
    return _is_same(value, as_text(wanted))


def _is_same(value: Any, wanted: str) -> bool:
    if isinstance(value, bool):
        return matches_text(wanted, _TRUTH[value])
    given = as_text(value).strip()
    first, second = _whole_number(given), _whole_number(wanted)
    if first and second:
        currencies = set(_CURRENCY.findall(given + wanted))
        return agree(first, second) and len(currencies) <= 1
    if _ONLY_WORDS.fullmatch(folded(given)) and _ONLY_WORDS.fullmatch(folded(wanted)):
        return matches_text(given, wanted)
    return _with_signs(given) == _with_signs(wanted)


def _whole_number(text: str) -> Numeral | None:
    """None unless all of the text is one. A code with a leading zero is no number."""
    bare = _CURRENCY.sub("", text).strip().removeprefix("+")
    if len(bare) > _LONGEST_NUMBER or re.match(r"0\d", bare):
        return None
    return next((number for number in in_digits(bare) if (number.start, number.end) == (0, len(bare))), None)


def _with_signs(text: str) -> str:
    """Spaces beside a sign do not count, and nor does a full stop at the end."""
    return re.sub(r" ?([^\w ]) ?", r"\1", folded(text)).removesuffix(".")
