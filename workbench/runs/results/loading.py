"""Reads a run from its workspace, and analyses it."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.runs.results.afterwards import AnotherQuestion
from workbench.runs.results.changes import changes_in
from workbench.runs.results.measures import measured
from workbench.runs.results.people import Raters, raters_of, with_human
from workbench.runs.results.results import Results
from workbench.runs.results.stored_trials import named
from workbench.store import Workspace
from workbench.tasks import TASKS

if TYPE_CHECKING:
    import pandas as pd

_PLACE = ["item", "variant", "model", "repeat", "turn"]


def results_of_run(workspace: Workspace, id: int, asked: AnotherQuestion | None = None) -> Results:
    from workbench.analysis.item_parts import with_values
    from workbench.runs.results.circumstances import circumstances_of, planned_cells

    run = workspace.runs.get(id)
    planned = plan_of(run)
    plan = asked.put_to(planned) if asked else planned
    rated = plan.rated_measures
    own = plan.own_measure(plan.labels)
    has_labels = TASKS[plan.task].has_labels
    with_parsed = [
        measure.key for measure in rated if measure.measure.against_baseline or (has_labels and measure.measure == own)
    ]
    stated = [measure.key for measure in rated if measure.measure.score_scale.is_stated]  # for their currency
    with ThreadPoolExecutor(1) as thread:  # SQLite reads the trials while Python goes through the items
        reading = thread.submit(workspace.frames.whole, id, [measure.key for measure in rated], with_parsed + stated)
        circumstances = circumstances_of(workspace, id, plan)
    stored, scores = reading.result()
    facts = _without_calls_for_the_log(named(stored.copy(deep=False), plan), plan)
    if plan.by:
        facts = with_values(facts, planned_cells(workspace, id, plan))
    if plan.compares_models:
        facts = facts.rename(columns={"variant": "model", "model": "variant"})
    tables = [facts.assign(**{str(name): columns[name] for name in columns}) for columns in scores]
    raters = [raters_of(workspace, id, measure) for measure in rated]
    tables = [_with_people(*parts, plan) for parts in zip(tables, rated, raters, strict=True)]
    results = Results.of(run.name, measured(plan, rated, tables, raters), circumstances, run, plan)
    if plan != planned:
        return replace(results, planned=planned)
    return replace(results, changes=changes_in(workspace, run, plan, (stored, scores)))


def prompt_facts(workspace: Workspace, results: Results) -> "pd.DataFrame":
    """The `prompt_words` and `politeness` of each turn shown. No finding needs them, so they are read apart."""
    plan = results.plan
    assert results.run and plan
    prompts = named(workspace.frames.prompts(results.run.id), plan)
    prompts = prompts[~prompts["variant"].isin([variant.name for variant in plan.variants if variant.recorded])]
    if plan.compares_models:
        prompts = prompts.rename(columns={"variant": "model", "model": "variant"})
    return results.shown.every_turn[_PLACE].join(prompts.set_index(_PLACE), on=_PLACE).drop(columns=_PLACE)


def _without_calls_for_the_log(trials: "pd.DataFrame", plan: Plan) -> "pd.DataFrame":
    """Nobody knows what a recorded reply once cost, or how long it took."""
    recorded = [variant.name for variant in plan.variants if variant.recorded]
    if recorded:
        trials.loc[trials["variant"].isin(recorded), ["cost", "seconds"]] = math.nan
    return trials


def _with_people(trials: "pd.DataFrame", rated: RatedMeasure, raters: Raters | None, plan: Plan) -> "pd.DataFrame":
    """A measure that people alone score is about the sample that they rated. Any other gets their scores too."""
    if rated.measure.by_people:
        return trials[trials["status"] != "unrated"] if trials["score"].notna().any() else trials
    return with_human(trials, raters, plan) if raters else trials
