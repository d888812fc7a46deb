"""What a run knows that bears on its claims, besides the scores."""

import pandas as pd

from workbench.analysis.challenges import Circumstances
from workbench.analysis.item_parts import short_columns, splitting_columns
from workbench.analysis.second_views.groups import ItemGroup, groups_in
from workbench.experiments.design.placeholders import left_unfilled
from workbench.experiments.plan import Plan
from workbench.experiments.plan.clusters import Clusters, shown_columns
from workbench.politeness.language import language_of
from workbench.runs.results.stored_trials import named
from workbench.store import Workspace
from workbench.store.runs.runs import ItemPage

_MOST_DETECTED = 2_000  # items, which are in random order


def circumstances_of(workspace: Workspace, run: int, plan: Plan) -> Circumstances:
    passages = plan.source.passages
    unused_clusters = None
    if plan.safeguards is None and plan.source.columns and not plan.source.is_left_out:
        unused_clusters, passages = _clusters_today(workspace, run, plan)
    columns = _columns(workspace, run, plan)
    return Circumstances(
        groups=groups_in(columns, _by_role(plan)) + _languages(workspace, run, plan),
        columns=columns,
        splitting=splitting_columns(columns, [plan.by, _by_role(plan)[0]], never=_of_the_question(plan)),
        passages=passages,
        unused_clusters=unused_clusters,
        try_number=plan.sealing.searches if plan.sealing else plan.try_number,
        judging_models=plan.judging_models,
        steady_models=_steady_models(plan),
        allows_old_replies=plan.reuse == "any",
        raw_placeholders=_raw_placeholders(plan),
        manners={variant.name: variant.manner for variant in plan.variants} if plan.partner else {},
        partner_politeness=named(workspace.frames.partner_politeness(run), plan) if plan.partner else None,
    )


def _columns(workspace: Workspace, run: int, plan: Plan) -> pd.DataFrame:
    """The cells that may tell kinds of item apart. A run with no cells still has groups and right answers."""
    roles = plan.source.roles
    columns = [] if plan.source.is_left_out else plan.source.columns
    by_role = _by_role(plan)
    pages = workspace.runs.item_pages(run)
    if columns:
        places = {name: place for place, name in enumerate(columns) if name not in roles.of_the_chat()}
        rows = ((page.positions, page.cells) for page in pages)
    else:
        places = {name: place for place, name in enumerate(by_role)}
        rows = ((page.positions, _role_cells(page)) for page in pages)
    return short_columns(places, rows, of_any_size=[*by_role, plan.by], never_amounts=_of_the_question(plan))


def _role_cells(page: ItemPage) -> list[list[str]]:
    return [[group or "", target or ""] for group, target in zip(page.groups, page.targets, strict=True)]


def _of_the_question(plan: Plan) -> list[str | None]:
    roles = plan.source.roles
    return [roles.id, roles.question, *roles.options]


def _by_role(plan: Plan) -> list[str]:
    roles = plan.source.roles
    return [roles.group or "group", roles.target or "right answer"]


def planned_cells(workspace: Workspace, run: int, plan: Plan) -> pd.Series:
    """By item, those of the column that is planned to change the effect. A package keeps them without its data."""
    place = plan.source.columns.index(plan.by or "")
    return pd.Series({item.position: item.cells[place] for item in workspace.runs.frozen_items(run)})


def _languages(workspace: Workspace, run: int, plan: Plan) -> list[ItemGroup]:
    """No column need say that some items are in Spanish."""
    place = plan.source.fields.get("question")
    if place is None or plan.source.is_left_out:
        return []
    items = workspace.runs.frozen_items(run, _MOST_DETECTED)
    languages = {}
    for item in items:
        language = language_of(item.cells[place])
        languages[item.position] = language.name if language else ""
    if len(set(languages.values()) - {""}) < 2:  # texts that are too short to tell are no other language
        return []
    return groups_in(pd.DataFrame({"the language": languages}))


def _clusters_today(workspace: Workspace, run: int, plan: Plan) -> "tuple[pd.Series | None, int]":
    """Each item's, if they are fewer than its figures allow for; and its passages, if those are few."""
    source = plan.source
    clusters = Clusters(source.columns, source.roles, shown_columns(plan.variants[0], source.columns, source.roles))
    items = 0
    for item in workspace.runs.frozen_items(run):
        clusters.add(item.cells)
        items += 1
    clusters.finish([str(position) for position in range(items)])
    if not clusters.same_prompts and not clusters.shared_columns:
        return None, clusters.passages
    return pd.Series([clusters.of(position) for position in range(items)]), clusters.passages


def _steady_models(plan: Plan) -> list[str]:
    """Under whole reuse, only a model with known weights at temperature 0 can have replies of two sittings."""
    if plan.safeguards and plan.reuse == "whole":
        return [model.label for model in plan.models]
    is_cold = not any(plan.temperatures.values())
    return [model.label for model in plan.models if model.builtin and model.temperature == 0 and is_cold]


def _raw_placeholders(plan: Plan) -> dict[str, str]:
    """Of the variants that have one where others have a field."""
    most = max(len(variant.fields) for variant in plan.variants)
    raw = {}
    for variant in plan.asked_variants:
        if len(variant.fields) < max(1, most) and (unfilled := left_unfilled(variant, plan)):
            raw[variant.name] = unfilled[0].text
    return raw
