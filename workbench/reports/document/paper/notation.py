"""Statistics as the APA's Publication Manual (7th edition) writes them."""

import re
from datetime import datetime

from workbench.analysis.stats.effect_sizes import p_of_statistic
from workbench.analysis.values import Interval, Scale, Statistic, StatisticKind
from workbench.reports.document.blocks import Span, Styled, Text, italic

NOTHING = "—"
P = italic("p")
ADJUSTED_P = (P, Styled("adj", "subscript"))
PAIRED_D = (italic("d"), Styled("z", "subscript"))
ETA_SQUARED = ("η", Styled("p", "subscript"), "²")
EQUALS = "\u00a0=\u00a0"  # never broken across lines
_IN_A_JOURNAL = re.compile(r"(.*\. )([^.]+, \d+)(\(\d+\).*)")
_BY_ITSELF = re.compile(r"(.*?\(\d{4}\)\. )(.*?)((?: \(\w+ ed\.\))?\. [^.]*(?:\.\d+)?\.)")


def p_value(p: float | None) -> str:
    if p is None:
        return NOTHING
    if p < 0.001:
        return "<\u00a0.001"
    return ">\u00a0.999" if p >= 0.9995 else _without_zero(f"{p:.3f}")


def p_equals(p: float) -> str:
    """What follows the symbol in a sentence."""
    text = p_value(p)
    return f"{EQUALS}{text}" if text.startswith(".") else f"\u00a0{text}"


def amount(value: float | None, scale: Scale) -> str:
    """With the screen's digits. A share is in per cent, and a difference of shares in points."""
    return NOTHING if value is None else scale.points(value)


def bounds(interval: Interval | None, scale: Scale) -> str:
    return f"[{scale.points(interval.low)},\u00a0{scale.points(interval.high)}]" if interval else NOTHING


def unit(scale: Scale) -> str:
    return "percentage points" if scale.percent else scale.unit


def statistic(found: Statistic | None) -> tuple[Span, ...]:
    """Empty where there is none."""
    if found is None or not found.values:
        return ()
    if found.kind is StatisticKind.DISCORDANT:
        gained, lost = found.values
        return italic("b"), f"{EQUALS}{gained:,.0f}, ", italic("c"), f"{EQUALS}{lost:,.0f}"
    [value] = found.values
    if found.kind is StatisticKind.E_VALUE:
        return italic("E"), f"{EQUALS}{value:,.2f}" if value <= 1e6 else "\u00a0>\u00a01,000,000"
    freedom = ",\u00a0".join(f"{degrees:.2f}".removesuffix(".00") for degrees in found.freedom)
    return italic("t" if found.kind is StatisticKind.T else "F"), f"({freedom}){EQUALS}{_two_places(value)}"


def has_another_p(found: Statistic | None, p: float | None) -> bool:
    """Whether a reader who looked the statistic up would get another p than is printed."""
    own = p_of_statistic(found) if found else None
    return own is not None and p is not None and p_value(own) != p_value(p)


def effect_size(found: Statistic | None, is_joint: bool) -> tuple[Span, ...]:
    if found is None or found.size is None:
        return ()
    if is_joint:
        return *ETA_SQUARED, f"{EQUALS}{_without_zero(f'{found.size:.3f}')}"
    return *PAIRED_D, f"{EQUALS}{_two_places(found.size)}"


def date(timestamp: float) -> str:
    local = datetime.fromtimestamp(timestamp)
    return f"{local:%B} {local.day}, {local.year}"


def reference(work: str) -> Text:
    """A journal and its volume are in italics, and so is the title of a book or a preprint."""
    parts = _IN_A_JOURNAL.fullmatch(work) or _BY_ITSELF.fullmatch(work)
    return (parts[1], italic(parts[2]), parts[3]) if parts else work


def _two_places(value: float) -> str:
    text = f"{value:.2f}"
    return text.replace("-", "−" if float(text) else "")


def _without_zero(text: str) -> str:
    """For a figure that cannot exceed 1."""
    return text.removeprefix("0")
