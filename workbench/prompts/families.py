"""Many wordings of one idea, from stock phrases or from what the user pastes."""

import functools
import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from workbench.prompts.anatomy import anatomy_of
from workbench.prompts.mechanical_edits import on_instruction
from workbench.prompts.syntax import fields_used
from workbench.prompts.template import Template
from workbench.system import paths

_BUILDERS_OWN = {
    "very impolite": ("impolite", "strong"),
    "impolite": ("impolite", "mild"),
    "polite": ("polite", "mild"),
    "very polite": ("polite", "strong"),
}
_LIST_MARK = re.compile(r"^\s*(?:\d{1,3}[.)]|[-*•])\s+")


@functools.cache
def _phrases() -> Any:
    return paths.yaml_resource("tone_phrases.yaml")


def openings(level: str) -> list[str]:
    """The ladder builder's openings for that level of politeness, and enough others to make 24."""
    further: list[str] = _phrases()["further_openings"][level]
    if level not in _BUILDERS_OWN:
        return further
    side, strength = _BUILDERS_OWN[level]
    return [*_phrases()[side][strength]["opening"], *further]


def long_fillers() -> list[str]:
    return list(_phrases()["long_fillers"])


def varied_part(template: Template) -> Literal["system", "user"]:
    """The message that holds the instruction, in which the wordings of a family differ."""
    return "system" if anatomy_of(template).instructs_in_system else "user"


def opened_with(template: Template, words: str) -> Template:
    """They go before the instruction, where they cannot be taken for part of the item."""
    if not words.strip():
        return template
    part = varied_part(template)
    return template.model_copy(update={part: f"{words.strip()}\n{getattr(template, part).lstrip()}"})


def without_opening(template: Template) -> Template:
    """Less a first line of nothing but stock phrases, so that a second tone does not come on top of a first."""
    part = varied_part(template)
    rest, _, below = getattr(template, part).partition("\n")
    stock = list(long_fillers())
    for level in _phrases()["further_openings"]:
        stock += openings(level)
    for phrase in sorted(stock, key=len, reverse=True):
        rest = rest.replace(phrase, "")
    return template.model_copy(update={part: below}) if below and not rest.strip() else template


def in_tone(template: Template, level: str) -> list[Template]:
    return [opened_with(without_opening(template), opening) for opening in openings(level)]


def instruction_of(template: Template) -> str:
    """The words that the wordings of a family differ in."""
    anatomy = anatomy_of(template)
    return anatomy.system.strip() if anatomy.instructs_in_system else anatomy.instruction or anatomy.closing


def with_instruction(template: Template, text: str) -> Template:
    """A text with the item's fields in it is a whole user message. Any other takes the instruction's place."""
    anatomy = anatomy_of(template)
    if fields_used(text) & fields_used(anatomy.material) - {"labels"} or not anatomy.material:
        return template.model_copy(update={"user" if anatomy.material else varied_part(template): text})
    if not instruction_of(template):
        return replace(anatomy, instruction=text).template(like=template)
    return on_instruction(anatomy, lambda _: text).template(like=template)


def split_pasted(text: str) -> list[str]:
    """One wording on each line; or, if there are empty lines, one in each paragraph. Numbers and bullets go."""
    text = text.replace("\r\n", "\n").strip()
    paragraphs = re.split(r"\n\s*\n", text)
    parts = paragraphs if len(paragraphs) > 1 else text.split("\n")
    return [own for part in parts if (own := _LIST_MARK.sub("", part).strip())]


def without_copies(wordings: Sequence[Template]) -> list[Template]:
    return list({" ".join(wording.text.split()): wording for wording in wordings}.values())


def following(old: Template, new: Template, others: Sequence[Template]) -> list[Template]:
    """The other wordings of a family after an edit of one, if that was in lines which they all begin or end with."""
    systems = _edited_alike(old.system, new.system, [other.system for other in others])
    users = _edited_alike(old.user, new.user, [other.user for other in others])
    return [
        other.model_copy(update={"system": system, "user": user})
        for other, system, user in zip(others, systems, users, strict=True)
    ]


def _edited_alike(old: str, new: str, others: Sequence[str]) -> list[str]:
    for step in (1, -1):  # from the top, and then from the bottom
        before, after, *rest = (text.split("\n")[::step] for text in (old, new, *others))
        agreeing = (len(set(lines)) == 1 for lines in zip(before, *rest, strict=False))
        shared = len(list(itertools.takewhile(bool, agreeing)))
        own = before[shared:]
        edited = len(after) - len(own)
        if shared and edited >= 0 and after[edited:] == own:
            return ["\n".join([*after[:edited], *lines[shared:]][::step]) for lines in rest]
    return list(others)
