"""Numbers, money, times and lists as they appear in sentences."""

import re
from collections.abc import Container, Iterable
from datetime import date, datetime

_TO_FINISH = 16  # characters
_DANGLING = re.compile(r",?(?: (?:an?|the|and|or|of|to|in|on|at|by|for|with|about|from|that|if|as|is|are|your|our))+…$")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def money(dollars: float) -> str:
    if 0 < dollars < 0.0001:
        return "under $0.0001"
    return f"${dollars:.4f}".removesuffix("0").removesuffix("0") if 0 < dollars < 0.1 else f"${dollars:,.2f}"


def p_text(p: float | None) -> str:
    if p is None:
        return ""
    if p < 0.001:
        return "< 0.001"
    return "> 0.999" if p >= 0.9995 else f"{p:.3f}"


def p_is(p: float) -> str:
    """What follows the letter in a sentence."""
    text = p_text(p)
    return f"= {text}" if text[0].isdigit() else text


def duration(seconds: float) -> str:
    if seconds < 90:
        return count(max(1, round(seconds)), "second")
    if seconds < 5400:
        return count(round(seconds / 60), "minute")
    if seconds < 172_800:
        return count(round(seconds / 3600), "hour")
    return count(round(seconds / 86_400), "day")


def moment(timestamp: float) -> str:
    local = datetime.fromtimestamp(timestamp)
    return f"{local.day} {local:%b %Y, %H:%M}"


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def listing(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(words: Iterable[str], most: int = 4, last: str = "and") -> str:
    """A listing that ends in “others” where there are more than `most`."""
    named = list(words)
    if len(named) > most:
        named[most:] = ["others"]
    return listing(named, last)


def quoted(texts: Iterable[str], last: str = "and", length: int = 40) -> str:
    """The first few of some cells or names, each cut to this length."""
    return first_few((f"“{shorten(text, length)}”" if text.strip() else "empty" for text in texts), last=last)


def shorten(text: str, length: int = 80) -> str:
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def first_words(text: str, length: int) -> str:
    """As `shorten`, but it cuts inside a word only where there is no space to cut at."""
    line = " ".join(text[: length * 4].split())
    if len(line) <= length:
        return line
    return (line[:length].rpartition(" ")[0] or line[: length - 1]).rstrip(",;:") + "…"


def name_from(text: str, length: int) -> str:
    """Its first words. Where only a few more would finish it, they are kept, since a rule's point often comes last."""
    line = " ".join(text[: length * 4].split())
    if len(line) <= length + _TO_FINISH:
        return line
    return _DANGLING.sub("…", first_words(line, length))


def unused_name(name: str, taken: Container[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def distinct_names(names: Iterable[str]) -> list[str]:
    """The same names, with a suffix on each repeat that clashes with no other name."""
    given = list(names)
    taken, repeats = set(given), dict[str, int]()
    for index, name in enumerate(given):
        if name not in repeats:
            repeats[name] = 1
            continue
        while given[index] in taken:
            repeats[name] += 1
            given[index] = f"{name} ({repeats[name]})"
        taken.add(given[index])
    return given
