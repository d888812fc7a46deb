"""Puts a conversation's rows in the order in which they were written."""

import contextlib
import datetime
import itertools
import re
import warnings
from collections.abc import Sequence
from typing import TypeVar

Entry = TypeVar("Entry")
_DAY_OR_MONTH_FIRST = re.compile(r"\s*\d{1,2}[./-]\d{1,2}[./-]\d{2,4}")
_NUMBER = re.compile(r"\s*\d+(?:[.,]\d+)?\s*")


def in_order(entries: Sequence[Entry], moments: Sequence[str]) -> list[Entry]:
    """Each entry has a time or a number. If any cannot be read, the entries stay as they stand."""
    times = _times(moments)
    if times is None:
        return list(entries)
    is_newest_first = times[0] > times[-1] and all(one >= other for one, other in itertools.pairwise(times))
    if is_newest_first:
        return list(reversed(entries))  # which also turns round those of the same minute
    return [entries[place] for place in sorted(range(len(entries)), key=times.__getitem__)]


def is_a_moment(text: str) -> bool:
    return _time(text, day_first=False) is not None


def _times(moments: Sequence[str]) -> list[float] | None:
    """01/02 may be either day. Conversations are short, so the reading that makes this one shorter is taken."""
    readings = []
    for day_first in (False, True) if any(map(_DAY_OR_MONTH_FIRST.match, moments)) else (False,):
        times = [time for moment in moments if (time := _time(moment, day_first=day_first)) is not None]
        if times and len(times) == len(moments):
            readings.append(times)
    return min(readings, key=lambda times: max(times) - min(times), default=None)


def _time(text: str, *, day_first: bool) -> float | None:
    if _NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    with contextlib.suppress(ValueError):
        return _seconds(datetime.datetime.fromisoformat(text.strip()))
    if len(text) > 60 or not re.search(r"\d", text):
        return None
    from dateutil import parser

    with contextlib.suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        return _seconds(parser.parse(text, dayfirst=day_first))
    return None


def _seconds(moment: datetime.datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()
