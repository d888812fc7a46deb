"""Gives a design a model that plays the user, with a manner for each variant."""

from collections.abc import Sequence

from workbench.experiments.design.design import ChosenModel, Design, Variant
from workbench.experiments.design.user_turns import Partner, messages_in
from workbench.prompts import Template
from workbench.tasks import TASKS

USUAL_MANNERS = {
    "Polite": "warm and very polite, with please and thank you",
    "Impatient": "impatient and curt, in a great hurry",
    "Rude": "rude and insulting, angry at the assistant",
}


def with_usual_manners(design: Design) -> Design:
    """The first variant's system message, met by a polite, an impatient and a rude user."""
    first = design.variants[0]
    template = Template(user="{{ question }}", system=first.template.system)
    variants = []
    for name, manner in USUAL_MANNERS.items():
        variants.append(first.but(name=name, manner=manner, template=template, other_wordings=[], link=None))
    return design.but(variants=variants, order=[])


def with_partner(design: Design, model: ChosenModel | None, turns: int, manners: Sequence[str]) -> Design:
    """`manners` has one for each variant. A conversation has no one right answer, so the task becomes a free one."""
    variants = [variant.but(manner=manner.strip()) for variant, manner in zip(design.variants, manners, strict=True)]
    changed = design.but(
        partner=Partner(model=model.model if model else None, turns=turns),
        partner_link=model and model.link,
        variants=variants,
        recipes=None,
    )
    if TASKS[design.task].has_turns:
        return changed
    is_main_kept = any(measure.name == design.main_measure for measure in design.measures)
    return changed.but(task="open", main_measure=design.main_measure if is_main_kept else None)


def without_partner(design: Design) -> Design:
    variants = [variant.but(manner="") for variant in design.variants]
    return design.but(partner=None, partner_link=None, variants=variants)


def shares_one_prompt(variants: Sequence[Variant]) -> bool:
    """Whether the variants are one prompt, met by different users. An edit to one alone would confound the two."""
    users = {(variant.manner, *messages_in(variant.follow_up)) for variant in variants}
    is_one_prompt = all(variant.wordings == variants[0].wordings for variant in variants)
    return is_one_prompt and 1 < len(users) == len(variants)
