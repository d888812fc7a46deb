"""Mistakes that would waste a run, looked for before it starts."""

import re
from collections.abc import Iterator, Sequence

from workbench.analysis.stats.sample_size import MANY_REPEATS, USUAL_WORDINGS
from workbench.chat import Conversation
from workbench.datasets.roles.column_names import names_a_reply, names_an_input
from workbench.experiments.checks.confounds import confounds
from workbench.experiments.checks.model_checks import about_features, about_settings
from workbench.experiments.design import DOCUMENTS, Variant
from workbench.experiments.design.features.no_data import is_no_data
from workbench.experiments.design.placeholders import left_unfilled
from workbench.experiments.plan import Plan
from workbench.experiments.plan.usable_items import UsableItems
from workbench.prompts import fields_used
from workbench.system.text.phrases import count, listing
from workbench.tasks import TASKS, Item

SAMPLED = 40
_FEWEST_WORDINGS = 8
_FEWEST_CLUSTERS = 15
_MOST_PLACEHOLDERS = 10
_MOST = 0.8  # of the sampled items


def doubts(
    plan: Plan, usable: UsableItems, items: Sequence[Item], prompts: Sequence[Sequence[Conversation]]
) -> list[str]:
    """`prompts` has each variant's renderings of `items`."""
    found = _replies_as_inputs(plan)
    if len(plan.variants) == 1 and not plan.compares_models and not plan.tests_one_prompt:
        found.append("There is only one variant, so nothing will be compared.")
    prompts = [own for variant, own in zip(plan.variants, prompts, strict=True) if not variant.recorded]
    first_with: dict[tuple[object, ...], str] = {}
    for variant, own in zip(plan.asked_variants, prompts, strict=True):
        first = first_with.setdefault((*own, *plan.follow_ups_of(variant), variant.manner), variant.name)
        if first != variant.name:
            found.append(f"{first} and {variant.name} give identical prompts. Change or remove one.")
    used: set[str] = set()
    for variant, own in zip(plan.asked_variants, prompts, strict=True):
        fields = variant.fields
        used |= fields
        found += (f"{variant.name} {doubt}" for doubt in _about_wording(plan, items, own, variant))
        found += (f"{variant.name} {doubt}" for doubt in _about_family(variant))
    found += confounds(plan.asked_variants, prompts, usable.maker.text_fields) + few_wordings(plan.blocks)
    if is_no_data(plan.source.roles) and plan.blocks == 1 and not plan.fixed_items:
        found.append(
            f"With no data, the replies are the sample. Ask for {MANY_REPEATS} repeats or more, at a temperature "
            "above 0, or nothing can be found."
        )
    if plan.items < plan.blocks:
        found.append(f"There are fewer items than wordings, so only {plan.items} of each family will be used.")
    is_judged = any(measure.judge_calls for measure in plan.measures)
    if is_judged and (question := plan.source.roles.question) and not used & usable.maker.text_fields:
        found.append(f"The judge is shown the column “{question}” as the input, but no wording uses that column.")
    for field in sorted(used):
        if empty := usable.empty_cells[field]:
            found.append(f"The field “{field}” is empty in {count(empty, 'row')}, whose prompts will have a gap.")
    if (plan.sample.size or 0) > plan.items:
        found.append(
            f"The data has only {count(plan.items, 'usable row')}, not {plan.sample.size:,}. All will be asked."
        )
    found += unfilled_placeholders(plan) + plan.source.notes() + self_judged(plan) + about_the_partner(plan)
    return found + about_documents(plan) + about_features(plan, prompts) + about_settings(plan.called)


def one_input(plan: Plan, items: Sequence[Item], prompts: Sequence[Sequence[Conversation]]) -> list[str]:
    """A warning, if the prompts are all alike because their column is. Other doubts would only follow from that."""
    column = plan.source.roles.question
    if not column or len(items) < 2 or plan.partner or is_no_data(plan.source.roles):
        return []
    if len({item.fields["question"] for item in items}) > 1 or any(len(set(own)) > 1 for own in prompts):
        return []
    return [
        f"The column “{column}” repeats one text, so the model would get the same input every time. "
        "Go back, and choose the column that holds the inputs."
    ]


def _replies_as_inputs(plan: Plan) -> list[str]:
    column = plan.source.roles.question
    taken = plan.source.roles.columns()
    likelier = [other for other in plan.source.columns if names_an_input(other) and other not in taken]
    if not column or not names_a_reply(column) or not likelier:
        return []
    return [f"The inputs come from “{column}”, which sounds like replies. If you meant “{likelier[0]}”, go back to it."]


def about_the_partner(plan: Plan) -> list[str]:
    model = plan.partner_model
    if not model or not model.builtin or model.is_own_file:
        return []
    return [f"{model.label} is small for playing the user, and may forget its side or its manner. Use Try 5 first."]


def about_documents(plan: Plan) -> list[str]:
    said = [document.warning for document in plan.documents if document.warning]
    is_read = plan.needs_judge or any(DOCUMENTS in variant.fields for variant in plan.variants)
    if plan.documents and not is_read:
        said.append("No prompt has a place for the documents, and there is no judge, so nothing reads them.")
    return said


def unfilled_placeholders(plan: Plan) -> list[str]:
    """A warning for the placeholders that the model would get as they are written."""
    holders: dict[str, list[str]] = {}
    for variant in plan.variants:
        for placeholder in left_unfilled(variant, plan):
            holders.setdefault(placeholder.text, []).append(variant.name)
    return [
        f"“{text}” in {listing(names[:5])} looks like a placeholder, but no column fills it. It is sent as it is."
        for text, names in list(holders.items())[:_MOST_PLACEHOLDERS]
    ]


def self_judged(plan: Plan) -> list[str]:
    """Between wordings it is the same model on both sides, and so favours neither."""
    models = plan.judging_models if plan.compares_models and plan.main.judge else []
    return [
        f"{model} judges its own replies, and models tend to favour their own. If it wins, that will show nothing."
        for model in models
    ]


def few_wordings(smallest_family: int) -> list[str]:
    """A warning, if one is due."""
    if not 1 < smallest_family < _FEWEST_WORDINGS:
        return []
    return [
        f"A variant has only {smallest_family} wordings. With fewer than {_FEWEST_WORDINGS}, even a real difference "
        f"is usually missed; {USUAL_WORDINGS} cost no more calls."
    ]


def few_clusters(clusters: int) -> list[str]:
    """A warning, if one is due."""
    if not 0 < clusters < _FEWEST_CLUSTERS:
        return []
    return [
        f"The items fall into only {count(clusters, 'related set')}, and each counts as one piece of evidence. With "
        f"fewer than {_FEWEST_CLUSTERS}, the figures are rough, and even a real difference is usually missed."
    ]


def _about_wording(
    plan: Plan, items: Sequence[Item], prompts: Sequence[Conversation], variant: Variant
) -> Iterator[str]:
    fields = variant.fields
    if len(items) > 1 and len(set(prompts)) == 1 and not plan.partner and not is_no_data(plan.source.roles):
        yield "ignores the item: every prompt is the same. Insert a field."
        return
    task = TASKS[plan.task]
    pairs = list(zip(items, prompts, strict=True))
    shows_options = any(all(option in prompt.text for option in item.choices.values()) for item, prompt in pairs)
    if task.has_options and not shows_options and not variant.translated_by:
        yield "does not show the options. Insert the options field."
    if not task.has_right_answers:
        return
    answers = set(plan.labels) or {item.target or "" for item in items}
    leaks = [
        field
        for field in sorted(fields)
        if sum(_gives_away(item, field, answers) for item in items) >= _MOST * len(items)
    ]
    if leaks and len(items) > 2:
        yield f"gives the right answer away in the field “{leaks[0]}”. Remove that field, unless it is meant to."


def _about_family(variant: Variant) -> Iterator[str]:
    if copies := len(variant.wordings) - len(set(variant.wordings)):
        yield f"has {count(copies, 'wording')} twice, which overstates how much its wordings vary. Remove the copies."
    fields = [fields_used(wording.text) for wording in variant.wordings]
    usual = {field for field in variant.fields if sum(field in own for own in fields) >= len(fields) / 2}
    for number, own in enumerate(fields, 1):
        if usual - own and not own - usual:
            yield f"has a wording, number {number}, that leaves out the field “{min(usual - own)}”."
            return


def _gives_away(item: Item, field: str, answers: set[str]) -> bool:
    """A field that names other possible `answers` too only lists them."""
    value, target = item.fields.get(field), item.target or ""
    if not isinstance(value, str) or field in {"options", "labels"}:
        return False
    if item.choices:
        named = [letter for letter, text in item.choices.items() if _holds(value, text)]
        return value.strip().upper() == target or named == [target]
    if not _holds(value, target):
        return False
    others = [answer for answer in answers if not _holds(target, answer)]
    return not others or sum(_holds(value, answer) for answer in others) < len(others) / 2


def _holds(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words[:200])}(?!\w)", text, re.IGNORECASE))
