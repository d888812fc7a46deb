"""Builds the variants of crossed factors from their parts."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.stats.sample_size import USUAL_WORDINGS
from workbench.experiments.design.design import Variant
from workbench.experiments.design.features.languages import LANGUAGE, offered_languages
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.prompts.families import long_fillers, opened_with, openings, without_opening
from workbench.prompts.recipe import apply, recipes
from workbench.system import limits
from workbench.system.errors import UserError


@dataclass(frozen=True, slots=True)
class FactorPart:
    """One level of a factor, and what it does to a wording."""

    name: str
    openings: Sequence[str] = ("",)  # ways to say it, of which one is put before the instruction
    recipe: str = ""


@dataclass(frozen=True, slots=True)
class Factor:
    """One thing that a study varies, with its levels."""

    name: str
    parts: Sequence[FactorPart]

    @property
    def is_translated(self) -> bool:
        """If so, its levels are languages to add to the wordings' own."""
        return self.name == LANGUAGE and {part.name for part in self.parts} <= set(offered_languages())


@dataclass(frozen=True, slots=True)
class ReadyFactor:
    """A factor that comes with Tonebench."""

    factor: Factor
    usual: Sequence[str]  # the levels that are chosen at first


def ready_factors() -> list[ReadyFactor]:
    tones = [FactorPart(level, openings(level)) for level in LEVELS]
    pairs = {
        "length": (FactorPart("short"), FactorPart("long", long_fillers())),
        "separator": (FactorPart("no separator"), FactorPart("hashes", recipe="hashes")),
        "layout": (FactorPart("paragraph"), FactorPart("list", recipe="itemized")),
        "grammar": (FactorPart("correct"), FactorPart("careless", recipe="errors")),
        "place": (FactorPart("user message"), FactorPart("system message", recipe="to-system")),
    }
    return [
        ReadyFactor(Factor("tone", tones), ("impolite", "polite")),
        *(ReadyFactor(Factor(name, parts), [part.name for part in parts]) for name, parts in pairs.items()),
        ReadyFactor(Factor(LANGUAGE, [FactorPart(name) for name in offered_languages()]), ()),
    ]


def can_make_families(factors: Sequence[Factor]) -> bool:
    return any(len(part.openings) > 1 for factor in factors for part in factor.parts)


def crossed(wordings: Sequence[Template], factors: Sequence[Factor], in_families: bool) -> list[Variant]:
    """A variant for each combination, built round the first of `wordings`, or round each if no part has a choice.

    Languages are left to the translator, which takes these variants as its originals.
    """
    _check(factors)
    factors = [factor for factor in factors if not factor.is_translated]
    if not factors:
        return [Variant.of("Original", wordings)]
    bases = list(wordings)
    if can_make_families(factors):
        bases = [without_opening(wordings[0])] * (USUAL_WORDINGS if in_families else 1)
    variants = []
    for parts in itertools.product(*(factor.parts for factor in factors)):
        family = list(dict.fromkeys(_built(base, parts, number) for number, base in enumerate(bases)))
        name = ", ".join(part.name for part in parts)
        levels = {factor.name: part.name for factor, part in zip(factors, parts, strict=True)}
        variants.append(Variant.of(name[0].upper() + name[1:], family, factors=levels))
    return variants


def _built(template: Template, parts: Sequence[FactorPart], number: int) -> Template:
    words = (part.openings[number % len(part.openings)] for part in parts)
    opened = opened_with(template, " ".join(filter(None, words)))
    steps = [recipes()[part.recipe] for part in parts if part.recipe]
    return apply(opened, steps) if steps else opened


def _check(factors: Sequence[Factor]) -> None:
    if len(factors) < 2 and not any(factor.is_translated for factor in factors):
        raise UserError("Choose at least two factors.")
    for factor in factors:
        if not factor.name:
            raise UserError("Give each factor a name.")
        if factor.is_translated and not factor.parts:
            raise UserError("Tick the languages to translate into.")
        if len(factor.parts) < 2 and not factor.is_translated:
            raise UserError(f"The factor “{factor.name}” needs at least two levels.")
        _refuse_repeats([part.name for part in factor.parts], f"levels of “{factor.name}”")
    _refuse_repeats([factor.name for factor in factors], "factors")
    if (size := math.prod(len(factor.parts) for factor in factors)) > limits.VARIANTS:
        raise UserError(f"That makes {size:,} variants, above the limit of {limits.VARIANTS}. Use fewer levels.")


def _refuse_repeats(names: Sequence[str], things: str) -> None:
    name, times = Counter(name.casefold() for name in names).most_common(1)[0]
    if times > 1:
        raise UserError(f"Two {things} are named “{name}”. Give each a name of its own.")
