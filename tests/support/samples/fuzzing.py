"""Odd input for the parsers: pieces that have broken one, and ways to mix them into sound input."""

import copy
import json

from hypothesis import strategies as st

DIGITS = "9" * 5000
ODD_TEXTS = [
    *("", " ", "\n", "\0", '"', "[", "{}", "[[]]", "-1", "0", "1.5", "1e999", "nan", "inf", "²", "٣", "İ", "😊"),
    *("9" * 20, "9" * 400, DIGITS, f"0.{DIGITS}", f"1/{DIGITS}", f"{DIGITS}%", f"[{DIGITS}]", '["\\ud83d", "b"]'),
]
_LONG_NUMBER = "a number of 5,000 digits"
odd_values = st.sampled_from(
    [
        *ODD_TEXTS,
        "\ud83d",
        None,
        True,
        -1,
        2**70,
        10**400,
        1e308,
        float("nan"),
        _LONG_NUMBER,
        [],
        {},
        [{}],
        {"\ud83d": 1},
    ]
)


def texts_of(*pieces):
    return st.lists(st.sampled_from([*pieces, *pieces, *ODD_TEXTS]), max_size=12).map("".join)


@st.composite
def changed(draw, document):
    """The document, with up to three of its values replaced or left out."""
    document = copy.deepcopy(document)
    for _ in range(draw(st.integers(1, 3))):
        places = list(_places(document))
        if not places:
            break
        container, key = draw(st.sampled_from(places))
        if draw(st.integers(0, 5)):
            container[key] = copy.deepcopy(draw(odd_values))
        else:
            del container[key]
    return document


def as_json(document):
    return json.dumps(document).replace(f'"{_LONG_NUMBER}"', DIGITS)


def as_json_lines(records):
    return "\n".join(map(as_json, records))


def assert_storable(*values):
    json.dumps(values, ensure_ascii=False, default=str).encode()


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
