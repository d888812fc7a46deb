"""Refuses a design in which a model could not play the user as promised."""

from collections.abc import Set

from workbench.experiments.design import Design, Variant, has_follow_up
from workbench.prompts import fields_used
from workbench.system.errors import UserError
from workbench.tasks import TASKS


def check_partner(design: Design, text_fields: Set[str]) -> None:
    """`text_fields` are those that give the item's text, in whose place the partner's message goes."""
    if not design.partner:
        for variant in design.variants:
            if variant.manner:
                raise UserError(f"{variant.name} has a manner, and no model plays the user. Add a partner.")
        return
    if has_follow_up(design):
        raise UserError("A simulated user writes its own follow-ups. Remove one of the two.")
    if design.is_a_search:
        raise UserError("A search for a better or shorter prompt cannot use a simulated user. Remove it.")
    if not TASKS[design.task].has_turns:
        raise UserError(f"A simulated user needs a free conversation. Choose the task “{TASKS['open'].title}”.")
    for variant in design.variants:
        _check_variant(variant, text_fields)


def _check_variant(variant: Variant, text_fields: Set[str]) -> None:
    if variant.recorded or variant.ladder:
        raise UserError(f"{variant.name} has fixed texts, so it cannot meet a simulated user. Remove one of the two.")
    for wording in variant.wordings:
        if text_fields.isdisjoint(fields_used(wording.user)):
            raise UserError(
                f"{variant.name} has no place for what the simulated user writes. Put {{{{ question }}}} in its user "
                "message."
            )
        if not text_fields.isdisjoint(fields_used(wording.system)):
            raise UserError(
                f"The system message of {variant.name} would give away the simulated user's goal. Take the question's "
                "field out of it."
            )
