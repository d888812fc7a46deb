"""Several runs of one experiment, analysed as one. Runs on the same items are repeats, and others add items."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from pandas.api.types import union_categoricals

from workbench.analysis.item_parts import with_values
from workbench.analysis.replication import RUN
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.experiments.plan.copies import without_copies
from workbench.experiments.plan.earlier_runs import wordings_of
from workbench.runs.results.afterwards import AnotherQuestion
from workbench.runs.results.loading import results_of_run
from workbench.runs.results.measures import measured
from workbench.runs.results.pools.items import PooledItems
from workbench.runs.results.results import Results
from workbench.store import Run, Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.personal_paths import without_folder
from workbench.system.text.phrases import count, distinct_names, listing

_A_REPLY = ["item", "variant", "model", "turn", "answered", "seconds"]


def runs_like(workspace: Workspace, id: int) -> list[Run]:
    """The finished runs that can be pooled with this one, itself among them, oldest first."""
    plan = plan_of(workspace.runs.get(id))
    alike = [run for run in workspace.runs.all() if run.state == "done" and not _obstacle(plan, plan_of(run))]
    return sorted(without_copies(alike), key=lambda run: run.created)


def repeats_an_earlier_run(workspace: Workspace, id: int) -> bool:
    """Whether it is finished, asked for fresh replies, and can be pooled with a run before it."""
    run = workspace.runs.get(id)
    if run.state != "done" or not plan_of(run).fresh or plan_of(run).is_recheck:
        return False
    return id in [alike.id for alike in runs_like(workspace, id)[1:]]


def results_of_runs(workspace: Workspace, ids: Sequence[int], progress: Progress) -> Results:
    """By the question of the oldest. If all the others are copies of it, they are its own results."""
    given = sorted(map(workspace.runs.get, dict.fromkeys(ids)), key=lambda run: run.created)
    runs = without_copies(given)
    notes = [f"“{run.name}” is a copy from a package, so it counts once." for run in given if run not in runs]
    plan = plan_of(runs[0])
    for run in runs if len(runs) > 1 else ():
        if obstacle := _obstacle(plan, plan_of(run)):
            raise UserError(f"“{run.name}” cannot be pooled with the others: {obstacle}")
    parts = []
    for done, run in enumerate(runs):
        progress.report("Reading the runs", done, len(runs))
        parts.append(results_of_run(workspace, run.id, AnotherQuestion.of(plan) if done else None))
    if len(parts) == 1:
        return replace(parts[0], about_the_table=notes)
    items = PooledItems(workspace, parts)
    is_own = _own_replies(parts, items)
    for part, own in zip(parts, is_own, strict=True):
        if reused := int((~own).sum()):
            replies = count(reused, "reply", "replies") if own.any() else "all its replies"
            notes.append(f"“{part.name}” shares {replies} with an earlier run. A reply counts once.")
    if not any(mask.any() for mask in is_own[1:]):
        return replace(parts[0], about_the_table=notes)
    return _pooled(parts, items, is_own, notes)


def _obstacle(plan: Plan, other: Plan) -> str:
    """Why the other cannot be pooled with it, if it cannot."""
    if other.source.is_left_out or not other.source.columns:
        return "it lacks its items, so nothing tells which of them are the same."
    names = [[variant.name for variant in run_plan.variants] for run_plan in (plan, other)]
    if names[0] != names[1] or wordings_of(plan) != wordings_of(other):
        return "its variants are not the same, by name, order and wording."
    if _models(plan) != _models(other):
        return "it asked other models, or had other settings for them."
    if [document.digest for document in plan.documents] != [document.digest for document in other.documents]:
        return "it has other documents."
    if plan.by and plan.by not in other.source.columns:
        return f"its data has no column “{plan.by}”."
    if _partner(plan) != _partner(other):
        return "another model played the user, or for another number of turns."
    if plan.task != other.task or plan.compares_models != other.compares_models or not _has(other, plan.main):
        return f"it was not scored in the same way on “{plan.main.name}”."
    return ""


def _models(plan: Plan) -> list[object]:
    return [
        (without_folder(model.label), without_folder(model.model), model.temperature, model.reasoning_effort)
        for model in plan.models
    ]


def _partner(plan: Plan) -> object:
    partner = plan.partner
    return partner and (partner.turns, partner.model and without_folder(partner.model.model))


def _has(plan: Plan, rated: RatedMeasure) -> bool:
    """The same measure, by the same judge."""
    for rated_measure in plan.rated_measures:
        if rated_measure.name == rated.name and rated_measure.measure.scores_as(rated.measure):
            return (rated_measure.judge and rated_measure.judge.model) == (rated.judge and rated.judge.model)
    return False


def _own_replies(parts: Sequence[Results], items: PooledItems) -> list["pd.Series[bool]"]:
    """For each run's trials, whether no earlier run has that very reply."""
    seen: set[int] = set()
    found = []
    for part, numbers in zip(parts, items.numbers, strict=True):
        trials = part.measures[0].every_turn
        marks = pd.util.hash_pandas_object(trials[_A_REPLY].assign(item=trials["item"].map(numbers)), index=False)
        found.append(~marks.isin(seen))
        seen.update(marks)
    return found


def _pooled(
    parts: Sequence[Results], items: PooledItems, is_own: Sequence["pd.Series[bool]"], notes: list[str]
) -> Results:
    places = [place for place, own in enumerate(is_own) if own.any()]
    counted = [parts[place] for place in places]
    plans = [part.plan for part in counted if part.plan]
    sequential = [run_plan.sequential for run_plan in plans]
    leads = [name for run_plan in plans for name in run_plan.leads]
    plan = plans[0].but(grown=any(sequential), leads=leads)
    rated = [measure for measure in plan.rated_measures if all(_has(other, measure) for other in plans)]
    names = distinct_names(part.name for part in counted)
    clusters = items.clusters()
    columns = _columns(parts, items)
    tables = []
    for measure in rated:
        pieces = []
        repeats = 0
        for place, name in zip(places, names, strict=True):
            trials = parts[place].by(measure.name).shown.every_turn
            trials = trials[is_own[place].reindex(trials.index)].drop(columns=["cluster", "by"], errors="ignore")
            item = trials["item"].map(items.numbers[place])
            run = pd.Categorical([name] * len(trials), names)
            pieces.append(trials.assign(item=item, repeat=trials["repeat"] + repeats, **{RUN: run}))
            repeats += plans[places.index(place)].repeats
        table = _joined(pieces)
        if plan.by:
            table = with_values(table, columns[plan.by])
        tables.append(table.assign(cluster=table["item"].map(clusters).astype("category")) if clusters else table)
    if left_out := [f"“{measure.name}”" for measure in plan.rated_measures if measure not in rated]:
        notes.append(f"Left out {listing(left_out)}, which not all the runs have.")
    notes.insert(0, f"Pooled: {listing(f'“{name}”' for name in names)}. An item's scores are averaged over the runs.")
    circumstances = replace(
        counted[0].circumstances,
        groups=items.groups(),
        columns=columns,
        partner_politeness=items.partner_politeness(),
        unused_clusters=None,
        allows_old_replies=any(part.circumstances.allows_old_replies for part in counted),
    )
    name = f"{names[0]} ({len(names)} runs pooled)"
    pooled = Results.of_pool(name, measured(plan, rated, tables), circumstances, sequential)
    return replace(pooled, about_the_table=notes, parts=counted)


def _columns(parts: Sequence[Results], items: PooledItems) -> pd.DataFrame:
    """By the items' numbers in the pool."""
    tables = []
    for part, numbers in zip(parts, items.numbers, strict=True):
        columns = part.circumstances.columns
        tables.append(columns.set_axis(columns.index.map(numbers)))
    table = pd.concat(tables).fillna("")
    return table[table.index.notna() & ~table.index.duplicated()]


def _joined(pieces: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """A column of categories stays one, although the runs have different ones."""
    table = pd.concat(pieces, ignore_index=True)
    for column, kind in pieces[0].dtypes.items():
        if isinstance(kind, pd.CategoricalDtype) and all(column in piece for piece in pieces):
            table[column] = union_categoricals([piece[str(column)] for piece in pieces])
    return table
