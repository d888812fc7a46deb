"""JSON from outside, which may hold half a character or a number of any length."""

import json
import re
from typing import Any

_ESCAPED_HALF = re.compile(r"\\(?:u|U0000)[dD][89a-fA-F]")
_LONGEST_INTEGER = 300  # digits; a longer one is past the range of a float


def parse_json(text: str) -> Any:
    """Raises ValueError if it is not JSON."""
    try:
        return mended(_DECODER.decode(text), text)
    except RecursionError:
        raise ValueError("It is nested too deeply.") from None


def integer_or_digits(digits: str) -> int | str:
    """Python refuses to convert thousands of digits, so such a number stays text."""
    if len(digits) > _LONGEST_INTEGER:
        return digits
    return int(digits)


def mended(value: Any, source: str) -> Any:
    """A value that was parsed from `source`, with whole characters in all its texts."""
    if _ESCAPED_HALF.search(source):
        return _with_whole_characters(value)
    return value


def whole_characters(text: str) -> str:
    """Two halves of a character become one, and a lone half, which cannot be saved or sent, becomes U+FFFD."""
    if text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _with_whole_characters(value: Any) -> Any:
    if isinstance(value, str):
        return whole_characters(value)
    if isinstance(value, list):
        return [_with_whole_characters(entry) for entry in value]
    if isinstance(value, dict):
        return {_with_whole_characters(key): _with_whole_characters(entry) for key, entry in value.items()}
    return value


_DECODER = json.JSONDecoder(parse_int=integer_or_digits, strict=False)
