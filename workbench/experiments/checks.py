"""Mistakes that would waste a run, looked for before it starts."""

import re
from collections.abc import Iterator, Sequence

from workbench.experiments.model_checks import about_settings
from workbench.experiments.plan import Plan
from workbench.experiments.usable_items import UsableItems
from workbench.prompts import Prompt, fields_used
from workbench.prompts.placeholders import unfilled_in
from workbench.system.phrasing import count, listing
from workbench.tasks import TASKS, Item

SAMPLED = 40
_MOST_PLACEHOLDERS = 10
_MOST = 0.8  # of the sampled items


def doubts(plan: Plan, usable: UsableItems, items: Sequence[Item], prompts: Sequence[Sequence[Prompt]]) -> list[str]:
    """`prompts` has each variant's renderings of `items`."""
    found = []
    if len(plan.variants) == 1 and not plan.compares_models:
        found.append("There is only one variant, so nothing will be compared.")
    first_with: dict[tuple[Prompt, ...], str] = {}
    for variant, own in zip(plan.variants, prompts, strict=True):
        first = first_with.setdefault(tuple(own), variant.name)
        if first != variant.name:
            found.append(f"{first} and {variant.name} give identical prompts. Change or remove one.")
    used: set[str] = set()
    for variant, own in zip(plan.variants, prompts, strict=True):
        fields = fields_used(variant.template.text)
        used |= fields
        found += (f"{variant.name} {doubt}" for doubt in _about_wording(plan, items, own, fields))
    is_judged = any(measure.judge_calls for measure in plan.measures)
    if is_judged and (question := plan.source.roles.question) and not used & usable.maker.text_fields:
        found.append(f"The judge is shown the column “{question}” as the input, but no wording uses that column.")
    for field in sorted(used):
        if empty := usable.empty_cells[field]:
            found.append(f"The field “{field}” is empty in {count(empty, 'item')}, whose prompts will have a gap.")
    if (plan.sample.size or 0) > plan.items:
        found.append(
            f"The data has only {count(plan.items, 'usable item')}, not {plan.sample.size:,}. All will be asked."
        )
    found += unfilled_placeholders(plan) + plan.source.notes() + plan.self_judged
    return found + about_settings(plan.called)


def unfilled_placeholders(plan: Plan) -> list[str]:
    """A warning for the placeholders that the model would get as they are written."""
    holders: dict[str, list[str]] = {}
    for variant in plan.variants:
        for text in dict.fromkeys(each.text for each in unfilled_in(variant.template.text)):
            holders.setdefault(text, []).append(variant.name)
    return [
        f"“{text}” in {listing(names[:5])} looks like a placeholder, but no column fills it. It is sent as it is."
        for text, names in list(holders.items())[:_MOST_PLACEHOLDERS]
    ]


def _about_wording(plan: Plan, items: Sequence[Item], prompts: Sequence[Prompt], fields: set[str]) -> Iterator[str]:
    if len(items) > 1 and len(set(prompts)) == 1:
        yield "ignores the item: every prompt is the same. Insert a field."
        return
    task = TASKS[plan.task]
    pairs = list(zip(items, prompts, strict=True))
    if task.has_options and not any(all(o in prompt.text for o in item.choices.values()) for item, prompt in pairs):
        yield "does not show the options. Insert the options field."
    if not task.has_right_answers:
        return
    leaks = [field for field in sorted(fields) if sum(_gives_away(item, field) for item in items) >= _MOST * len(items)]
    if leaks and len(items) > 2:
        yield f"gives the right answer away in the field “{leaks[0]}”. Remove that field, unless it is meant to."


def _gives_away(item: Item, field: str) -> bool:
    value, target = item.fields.get(field), item.target or ""
    if not isinstance(value, str) or field in {"options", "labels"}:
        return False
    if item.choices:
        named = [letter for letter, text in item.choices.items() if _holds(value, text)]
        return value.strip().upper() == target or named == [target]
    return _holds(value, target)


def _holds(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words[:200])}(?!\w)", text, re.IGNORECASE))
