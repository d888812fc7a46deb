"""A number, date or time as a spreadsheet's format shows it."""

import datetime
import functools
import re
from typing import Any

Format = int | str  # the number of a built-in format, or a code such as "0.00"

# ECMA-376, part 1, 18.8.30. The short dates 14 and 22 and the East Asian ones are left out: they follow the
# settings of whichever computer opens the file, so such a date is better given as 2025-03-05.
BUILT_IN = frozenset([*range(1, 14), *range(15, 22), *range(37, 49)])

# ssf refuses a bare dot in a date, as in "dd.mm.yyyy". What is quoted, bracketed or escaped is passed over.
_BARE_DOT = re.compile(r'("[^"]*"|\[[^]]*\]|\\.)|\.(?!0)')


@functools.lru_cache(maxsize=10_000)
def shown_as(value: Any, number_format: Format) -> str | None:
    """None if the format shows nothing of the value, or cannot be applied."""
    is_moment = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    if is_moment and isinstance(number_format, str):
        number_format = _BARE_DOT.sub(lambda found: found[1] or r"\.", number_format)
    formatter = _formatter()
    try:
        text: str = formatter.format(number_format, value)
    except Exception:  # the library has no error class of its own
        return None
    if not text.strip("# "):
        return None
    return " ".join(text.split())  # formats pad numbers to line them up


@functools.cache
def _formatter() -> Any:
    from ssf import SSF

    # Without locales a file reads the same on every computer, and Babel's data is never opened.
    return SSF(locale_support=False, errors="raise", tzinfo=datetime.UTC)
