"""The candidates that need no writer: the user's own, and those that recipes make."""

import contextlib
from collections.abc import Iterator, Sequence

from workbench.experiments.design import Variant, messages_in
from workbench.experiments.design.search_settings import Improving
from workbench.prompts import Template, TemplateError
from workbench.prompts.recipe import Recipe, apply, recipes
from workbench.studies.search.guard import Guard
from workbench.studies.search.search import Candidate, Fate, Origin
from workbench.system.text.phrases import unused_name


def first_candidates(variants: Sequence[Variant], settings: Improving, guard: Guard) -> list[Candidate]:
    """The first variant is the original. Recipes fill the places that are left, or half if there is a writer."""
    original = variants[0]
    made: list[Candidate] = []
    for variant in _one_by_one(variants[1:]):
        why = guard.objection(variant.template, is_own=True) or repetition(variant, original, made)
        made.append(Candidate(variant=variant, origin=Origin.OWN, fate=Fate.REFUSED if why else Fate.RACING, why=why))
    places = places_left(made, settings) // (2 if settings.writer else 1)
    for recipe, template in _by_recipes(original.template, settings):
        variant = like(original, template, recipe.name, made)
        if places > 0 and not guard.objection(template) and not repetition(variant, original, made):
            made.append(Candidate(variant=variant, origin=Origin.RECIPE, reason=recipe.about))
            places -= 1
    return made


def places_left(candidates: Sequence[Candidate], settings: Improving) -> int:
    return max(0, settings.candidates - sum(candidate.fate is not Fate.REFUSED for candidate in candidates))


def like(original: Variant, template: Template, name: str, others: Sequence[Candidate]) -> Variant:
    taken = [original.name, *(other.variant.name for other in others)]
    return original.model_copy(update={"template": template, "name": unused_name(name, taken)})


def repetition(variant: Variant, original: Variant, others: Sequence[Candidate]) -> str:
    """A sentence, if it only repeats another."""
    for other in (original, *(other.variant for other in others)):
        if _sent(other) == _sent(variant):
            return f"It is the same as “{other.name}”."
    return ""


def _sent(variant: Variant) -> list[object]:
    texts = [text.strip() for text in (variant.template.system, variant.template.user)]
    return [*texts, messages_in(variant.follow_up), variant.options]


def _one_by_one(variants: Sequence[Variant]) -> Iterator[Variant]:
    """Each wording of a family races by itself."""
    for variant in variants:
        for number, wording in enumerate(variant.wordings, 1):
            name = f"{variant.name}, wording {number}" if variant.other_wordings else variant.name
            yield Variant(name=name, template=wording, follow_up=variant.follow_up, options=variant.options)


def _by_recipes(original: Template, settings: Improving) -> Iterator[tuple[Recipe, Template]]:
    """Those that change something, and leave alone the part that the user did not choose."""
    if isinstance(settings.recipes, list):
        wanted = [recipes()[key] for key in settings.recipes]
    else:
        wanted = [recipe for recipe in recipes().values() if recipe.promise and settings.recipes]
        wanted.sort(key=lambda recipe: recipe.promise)
    is_fenced = any(recipe.fence and recipe.fence in original.user for recipe in recipes().values())
    for recipe in (recipe for recipe in wanted if not (recipe.fence and is_fenced)):
        with contextlib.suppress(TemplateError):
            changed = apply(original, [recipe])
            keeps = {"system": changed.user == original.user, "template": changed.system == original.system, None: True}
            if keeps[settings.part]:
                yield recipe, changed
