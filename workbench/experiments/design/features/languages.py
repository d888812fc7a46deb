"""Variants in other languages: which language each is in, and how they are crossed with the ones that there are."""

from collections.abc import Mapping, Sequence

from workbench.experiments.design.design import Variant
from workbench.politeness.language import is_mostly_english, language_of, languages
from workbench.prompts import wording_of
from workbench.system import limits
from workbench.system.errors import UserError

LANGUAGE = "language"  # the factor's name
ENGLISH = "English"
_OTHER_FACTOR = "wording"  # for variants that had none
_WITHOUT_A_SCORE = "Arabic Bengali Dutch Indonesian Italian Polish Portuguese Swahili Turkish Ukrainian"


def offered_languages() -> list[str]:
    return sorted({language.name for language in languages().values()} | set(_WITHOUT_A_SCORE.split()))


def language_in(variant: Variant) -> str | None:
    """Its name, or None for a language that cannot be told."""
    if variant.translated_by and LANGUAGE in variant.factors:
        return variant.factors[LANGUAGE]
    words = wording_of(variant.template.text).text
    if is_mostly_english(words):
        return ENGLISH
    language = language_of(words)
    return language.name if language else None


def differ_in_language(variant: Variant, other: Variant) -> bool:
    found = {language_in(variant), language_in(other)}
    is_translated = bool(variant.translated_by or other.translated_by)
    return len(found) > 1 and (is_translated or None not in found)


def check_languages(variants: Sequence[Variant], original: str, others: Sequence[str]) -> None:
    if not others:
        raise UserError(f"Tick at least one language other than {original}.")
    if any(LANGUAGE in variant.factors for variant in variants):
        raise UserError("These variants already have languages. Remove the translations, or start from one wording.")
    if any(variant.recorded or variant.ladder for variant in variants):
        raise UserError("A ladder's levels and a log's replies cannot be translated. Remove those variants first.")
    size = len(variants) * (len(others) + 1)
    if size > limits.VARIANTS:
        raise UserError(f"That makes {size:,} variants, above the limit of {limits.VARIANTS}. Tick fewer languages.")


def in_languages(by_language: Mapping[str, Sequence[Variant]]) -> list[Variant]:
    """Each language has the same variants in the same order. One variant alone is named after its language."""
    made = []
    for language, variants in by_language.items():
        has_factors = all(variant.factors for variant in variants)
        for variant in variants:
            name = language
            factors = {}
            if len(variants) > 1:
                name = f"{variant.name}, {language}"
                factors = variant.factors if has_factors else {_OTHER_FACTOR: variant.name}
            made.append(variant.but(name=name, factors={**factors, LANGUAGE: language}, link=None))
    return made
