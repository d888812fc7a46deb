"""The columns that a run had a use for. Nothing of the others goes to raters, or into a report or a package."""

import re
from collections.abc import Sequence

from workbench.datasets.cells import field_name
from workbench.datasets.roles.roles import RECORDED_REPLY, RECORDED_TOOL_CALLS
from workbench.experiments.design import Variant
from workbench.experiments.plan.plan import Plan
from workbench.prompts import fields_used
from workbench.tasks.items import ItemMaker, template_names

# Rakovan's templates reach a field as input.name or input["name"], and `input` alone is all of them.
_OF_INPUT = re.compile(r"""\binput\b(?:\.(\w+)\b(?!\()|\[["'](\w+)["']\])?""")
_TAG = re.compile(r"\{[{%].*?[}%]\}", re.DOTALL)


def used_columns(plan: Plan) -> list[str]:
    """Those that have a role or tie items together, and those that a wording, a measure or a judge reads."""
    source = plan.source
    measures = plan.all_measures()
    if not source.roles.question and not source.roles.attachment and plan.judges:
        return source.columns  # a judge is shown the whole row in place of a question
    used = {*source.roles.columns(), *source.shared_columns}
    if any(variant.recorded for variant in plan.variants):
        used |= {RECORDED_REPLY, RECORDED_TOOL_CALLS}
    places = source.fields
    for measure in measures:
        used.update(source.columns[places[field]] for field in measure.fields_read if field in places)
    names = template_names(source.columns)
    for variant in plan.variants:
        for field in _fields_of(plan, variant) & names.keys():
            # Columns that are spelt alike are told apart by their order, so they stay together.
            spelling = field_name(names[field])
            is_renamed = spelling != field
            used.update(column for column in source.columns if is_renamed and field_name(column) == spelling)
            used.add(names[field])
    return [column for column in source.columns if column in used]


def own_texts(plan: Plan, cells: Sequence[str]) -> list[str]:
    """Each turn of an item, for people to read. With no question, that is the columns that the run used."""
    source = plan.source
    if source.roles.question:
        return ItemMaker(source.columns, source.roles, plan.task).own_texts(cells)
    used = used_columns(plan)
    own = [cells[source.columns.index(column)] for column in used]
    return ItemMaker(used, source.roles, plan.task).own_texts(own)


def _fields_of(plan: Plan, variant: Variant) -> set[str]:
    texts = [wording.text for wording in variant.wordings] + plan.follow_ups_of(variant)
    fields: set[str] = set()
    for text in texts:
        fields |= fields_used(text)
    if variant.template.dialect == "rakovan" and "input" in fields:
        tags = " ".join(_TAG.findall("\n".join(texts)))
        for dotted, quoted in _OF_INPUT.findall(tags):
            fields |= {dotted or quoted} if dotted or quoted else template_names(plan.source.columns).keys()
    return fields
