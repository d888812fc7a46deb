"""Variants as the levels of a trend or of factors, and the one order in which they are shown."""

import itertools
from collections import Counter
from collections.abc import Sequence

from workbench.analysis.analysis import Analysis
from workbench.analysis.values import Factors
from workbench.politeness.scorer import LEVELS, level_named
from workbench.system.errors import UserError
from workbench.system.text.phrases import listing

_MOST_FACTORS = 6
_OTHER_NAMES = {"very rude": "very impolite", "rude": "impolite", "plain": "neutral"}


def tone_of(name: str) -> int | None:
    """Its place among the five levels of politeness, if it names one."""
    level = _OTHER_NAMES.get(level_named(name), level_named(name))
    return LEVELS.index(level) if level in LEVELS else None


def is_marked_tone(name: str) -> bool:
    """Whether it names a tone other than the neutral one."""
    return tone_of(name) not in (None, LEVELS.index("neutral"))


def are_tones(names: Sequence[str]) -> bool:
    return all(tone_of(name) is not None for name in names)


def by_tone(names: Sequence[str]) -> list[str]:
    """From very impolite to very polite. Any others come last, as they were."""
    return sorted(names, key=lambda name: len(LEVELS) if tone_of(name) is None else tone_of(name) or 0)


def in_order(names: Sequence[str], order: Sequence[str] = ()) -> list[str]:
    """As charts and tables list them: in the order of a trend, else by tone if they are a ladder's levels."""
    if order:
        return [*(name for name in order if name in names), *(name for name in names if name not in order)]
    levels = [name for name in names if level_named(name) in LEVELS]
    return by_tone(names) if len(levels) > 1 else list(names)


def shown_variants(analysis: Analysis) -> list[str]:
    return in_order(analysis.variants, analysis.setting.order)


def are_shown_as_levels(analysis: Analysis) -> bool:
    """Whether the variants, as they are shown, rise step by step."""
    variants = shown_variants(analysis)
    is_by_tone = are_tones(variants) and variants == by_tone(variants)
    return len(variants) > 2 and (is_by_tone or variants == list(analysis.setting.order))


def trend_order(variants: Sequence[str], given: Sequence[str]) -> list[str]:
    """The order that was given, else that of the tones, else the variants' own."""
    for name, times in Counter(given).items():
        if name not in variants:
            known = listing(f"“{variant}”" for variant in variants[:20])
            raise UserError(f"The order names “{name}”, which is no variant. Choose among {known}.")
        if times > 1:
            raise UserError(f"The order names “{name}” twice. Name each level once.")
    order = list(given) or (by_tone(variants) if are_tones(variants) else list(variants))
    if len(order) < 2:
        raise UserError("A trend needs at least two levels. Add a variant, or ask another question.")
    return order


def factor_levels(variants: Sequence[str], factors: Factors) -> dict[str, list[str]]:
    """Each factor's levels, as they first appear. It refuses variants that are not crossed fully and evenly."""
    names = list(dict.fromkeys(name for variant in variants for name in factors.get(variant, {})))
    if not names:
        raise UserError("No variant has factors. Cross some factors, or ask another question.")
    if len(names) > _MOST_FACTORS:
        raise UserError(f"There are {len(names)} factors, above the limit of {_MOST_FACTORS}. Leave some out.")
    seen: dict[tuple[str, ...], list[str]] = {}
    for variant in variants:
        own = factors.get(variant, {})
        if lacking := [f"“{name}”" for name in names if not own.get(name)]:
            raise UserError(f"{variant} has no level of {listing(lacking, 'or')}. Give it one, or remove the variant.")
        seen.setdefault(tuple(own[name] for name in names), []).append(variant)
    levels = {name: list(dict.fromkeys(factors[variant][name] for variant in variants)) for name in names}
    for name, own_levels in levels.items():
        if len(own_levels) < 2:
            raise UserError(f"The factor “{name}” has only the level “{own_levels[0]}”. It needs two or more.")
    for combination in itertools.product(*levels.values()):
        if combination not in seen:
            wanted = listing(f"{name} “{level}”" for name, level in zip(names, combination, strict=True))
            raise UserError(f"No variant has {wanted}. Every combination of the factors must be there.")
    if len({len(alike) for alike in seen.values()}) > 1:
        first, second, *_ = max(seen.values(), key=len)
        raise UserError(f"“{first}” and “{second}” have the same level of every factor. Remove one, or add a factor.")
    return levels


def varies_length(factors: Factors) -> bool:
    """Whether length is itself one of the factors, so that prompts are meant to differ in it."""
    return any("length" in name.casefold() for own in factors.values() for name in own)
