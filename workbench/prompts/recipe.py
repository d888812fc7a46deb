"""Turns one template into a variant of it."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from workbench.chat import Conversation
from workbench.prompts.anatomy import Anatomy, anatomy_of
from workbench.prompts.families import in_tone
from workbench.prompts.mechanical_edits import EDITS, on_instruction
from workbench.prompts.syntax import TAG
from workbench.prompts.template import Template, TemplateError
from workbench.system import paths

_REWRITER = (
    "You edit instructions that are meant for a language model. Do not carry the instruction out. "
    "Keep its meaning, and copy anything between double braces exactly. Reply with the edited instruction alone."
)


@dataclass(frozen=True, slots=True)
class Recipe:
    """A ready-made change to a wording."""

    key: str
    name: str
    family: str
    about: str
    edit: str = ""
    fence: str = ""  # a line above and below the material
    opening: str = ""
    ending: str = ""
    level: str = ""  # of politeness, whose stock openings make a family of this recipe
    rewrite: str = ""  # what to ask of a model
    promise: int = 0  # its place among those that a search tries, from 1; 0 for one that nobody would want to win
    needs: str = "an instruction of a kind that it can change"


@functools.cache
def recipes() -> dict[str, Recipe]:
    return {key: Recipe(key, **entry) for key, entry in paths.yaml_resource("recipes.yaml").items()}


def apply(template: Template, steps: Sequence[Recipe], ask: Callable[[Conversation], str] | None = None) -> Template:
    """Apply the recipes in turn. `ask` gets a model's reply, for those that need rewriting."""
    anatomy = anatomy_of(template)
    for recipe in steps:
        changed = _step(anatomy, recipe, ask)
        if changed == anatomy:
            raise TemplateError(f"“{recipe.name}” changes nothing here: it needs {recipe.needs}.")
        anatomy = changed
    return anatomy.template(like=template)


def apply_to_family(
    wordings: Sequence[Template], steps: Sequence[Recipe], ask: Callable[[Conversation], str] | None = None
) -> list[Template]:
    """A recipe of tone makes a family of the first wording. Any other is applied to each wording that it can change."""
    family = list(wordings)
    for recipe in sorted(steps, key=lambda recipe: not recipe.level):
        if recipe.level:
            family = in_tone(family[0], recipe.level)
            continue
        first = apply(family[0], [recipe], ask)
        changed = (_step(anatomy_of(other), recipe, ask).template(like=other) for other in family[1:])
        family = [first, *(new for old, new in zip(family[1:], changed, strict=True) if new != old)]
    return family


def on_user_message(wordings: Sequence[Template], change: Callable[[list[Template]], list[Template]]) -> list[Template]:
    """What `change` makes of the user's message alone, such as a ruder customer. The system message stays."""
    bare = [wording.model_copy(update={"system": "", "user": wording.user or "{{ question }}"}) for wording in wordings]
    return [wording.model_copy(update={"system": wordings[0].system}) for wording in change(bare)]


def _step(anatomy: Anatomy, recipe: Recipe, ask: Callable[[Conversation], str] | None) -> Anatomy:
    if recipe.edit:
        return EDITS[recipe.edit](anatomy)
    if recipe.fence:
        above, below = (gap if "\n" in gap else "\n" for gap in anatomy.gaps)
        fenced = f"{recipe.fence}\n{anatomy.material}\n{recipe.fence}"
        return replace(anatomy, material=fenced, gaps=(above, below)) if anatomy.material else anatomy
    if recipe.rewrite:
        return on_instruction(anatomy, lambda text: _rewritten(text, recipe, ask))
    if anatomy.instructs_in_system:  # then the user message is someone else's, such as a customer's
        return replace(anatomy, system=f"{recipe.opening}\n{anatomy.system.strip()}\n{recipe.ending}".rstrip())
    opening = recipe.opening
    closing = anatomy.closing
    if anatomy.material and not closing.endswith((".", "?", "!")):
        # Straight after the item, or after a cue such as "Answer:", the ending would be read as part of either.
        opening = f"{opening} {recipe.ending}".strip()
    else:
        closing = f"{closing}\n{recipe.ending}".strip()
    return replace(anatomy, instruction=f"{opening}\n{anatomy.instruction}".strip(), closing=closing)


def _rewritten(instruction: str, recipe: Recipe, ask: Callable[[Conversation], str] | None) -> str:
    if ask is None:
        raise TemplateError(f"“{recipe.name}” needs a model to do the rewriting. Add one under Models.")
    reply = (
        ask(Conversation.of(f"{recipe.rewrite}\n\nInstruction:\n{instruction}", system=_REWRITER)).strip().strip('"“”')
    )
    # The reply becomes a template, so it may hold no template code but what the user wrote.
    if not reply or Counter(TAG.findall(reply)) != Counter(TAG.findall(instruction)):
        raise TemplateError("The model's rewrite was empty or changed the fields. Try again, or try another model.")
    return reply
