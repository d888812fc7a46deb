"""Gives a stored item what a plan's graders, tools and recorded variant need of its cells."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.experiments.design import text_of
from workbench.experiments.plan import Plan
from workbench.grading import FrozenItem
from workbench.store import Workspace
from workbench.store.runs.trials import ItemReader
from workbench.tasks import ItemMaker
from workbench.tasks.enclosures import recorded_reply_in


def item_reader(workspace: Workspace, plan: Plan) -> ItemReader:
    source = plan.source
    places = source.fields
    maker = ItemMaker(source.columns, source.roles, plan.task)
    needs_texts = bool(plan.partner) or any(measure.reads_the_item for measure in plan.all_measures(plan.labels))
    has_recorded = any(variant.recorded for variant in plan.variants)
    has_tools = bool(source.roles.tools) or any(plan.options_of(variant).tools for variant in plan.variants)
    needs_fields = bool(plan.measures) or needs_texts or has_recorded or has_tools
    follow_ups = plan.most_follow_ups
    briefing = plan.briefing
    documents = text_of(workspace, plan.documents)

    def read(item: FrozenItem, cells: Sequence[str]) -> FrozenItem:
        if documents:
            item = replace(item, documents=documents)
        if not places or not needs_fields:
            return item
        fields = {name: cells[place] for name, place in places.items()}
        item = replace(item, fields=fields, recorded=recorded_reply_in(fields) if has_recorded else None)
        if not needs_texts:
            return item
        texts = [*maker.own_texts(cells), *(item.neutral[-follow_ups:] if follow_ups else ())]
        return replace(item, texts=texts, instructions=briefing.instructions(fields), shown_fields=briefing.fields)

    return read
