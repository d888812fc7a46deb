"""Trials from another tool's files, or from an export of ours, analysed as a run is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.challenges import Circumstances
from workbench.analysis.comparisons import analyze, analyze_together
from workbench.analysis.evidence import Evidence
from workbench.analysis.item_parts import with_values
from workbench.analysis.questions import QUESTIONS, Question, check_column, question_for
from workbench.analysis.replication import RUN
from workbench.analysis.setting import Setting
from workbench.analysis.stats.few_prompts import fixed_items_in, replies_as_items
from workbench.analysis.stats.samples import last_turns, names
from workbench.analysis.table_trials import factors_in, scale_of, statuses_for, trials_from
from workbench.analysis.values import SHARE, Scale
from workbench.datasets import Table
from workbench.datasets.layouts.pools.pool import Pool, pool_files
from workbench.datasets.layouts.pools.variant_names import as_spelt
from workbench.datasets.layouts.results.columns import BY_PREFIX, TrialLayout, factor_places, holds_scores, places_of
from workbench.experiments.plan import shared_in_words
from workbench.runs.results.results import MeasureResults, Results
from workbench.runs.results.tables.facts import TableFacts
from workbench.runs.results.tables.measures import TableMeasure, TableMeasures
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import unused_name

_OF_THE_MAIN_MEASURE = ["target", "parsed", "unsure", "read_by_a_model", "declined", "corrected", "human"]


@dataclass(frozen=True, slots=True)
class TableQuestion:
    """What the user wants to know of the table, and what its cells cannot tell."""

    question: Question = QUESTIONS["baseline"]
    baseline: str | None = None  # None for the first
    order: Sequence[str] = ()
    scale: Scale | None = None  # None to guess it
    sequential: bool = False
    by: str | None = None  # the column that may change the effect
    smallest_difference: float = 3  # in points out of 100


@dataclass(frozen=True, slots=True)
class TableOutline:
    """What there is to choose from."""

    columns: list[str]
    variants: list[str]
    roles: dict[str, str]  # the table's own names, under ours
    factors: list[str]  # columns
    measures: list[str]  # columns, with the main one first
    splitting: list[str]  # the columns that sort the items into kinds


def outline_of(paths: Sequence[Path], progress: Progress, layout: TrialLayout) -> TableOutline:
    pool = pool_files(paths, layout, progress, keeps_models=False)
    columns = pool.table.columns
    roles = {role: columns[place] for role, place in places_of(columns, pool.layout).items()}
    trials = trials_from(columns, pool.table.rows, pool.layout)
    return TableOutline(
        columns=columns,
        variants=names(trials, "variant"),
        splitting=TableFacts(pool.table, trials, places_of(columns, pool.layout)).splitting_columns(),
        roles=roles,
        factors=[columns[place] for place in factor_places(columns, pool.layout).values()],
        measures=list(dict.fromkeys([roles["score"], *filter(holds_scores, columns)])),
    )


def results_of_table(
    files: Path | Sequence[Path],
    progress: Progress,
    asked: TableQuestion | None = None,
    layout: TrialLayout | None = None,
) -> Results:
    asked = asked or TableQuestion()
    paths = [files] if isinstance(files, Path) else files
    pool = pool_files(paths, layout or TrialLayout(), progress, keeps_models=asked.question.compares_models)
    table = pool.table
    places = places_of(table.columns, pool.layout)
    trials = trials_from(table.columns, table.rows, pool.layout)
    setting = _setting(pool, trials, asked)
    measures = TableMeasures(pool, trials, places)
    facts = TableFacts(table, trials, places)
    setting = replace(setting, recorded=facts.recorded())
    trials = _with_facts(trials, facts, setting, pool.layout)
    runs = list(dict.fromkeys(pool.runs))
    if runs:
        trials = trials.assign(**{RUN: pd.Categorical(list(pool.runs), runs)})
    found = _measured(pool, trials, measures.all, setting, scale=asked.scale, was_judged=facts.was_judged())
    notes = [*table.warnings, *measures.notes, *map(shared_in_words, facts.shared_columns)]
    scale = found[0].analysis.scale
    if not asked.scale and not scale.percent and not measures.all[0].is_an_amount:
        notes.append(f"The scores were taken as ratings from {scale.low:g} to {scale.high:g}.")
    circumstances = Circumstances(
        groups=facts.groups(),
        columns=facts.columns,
        splitting=facts.splitting_columns(asked.by),
        passages=facts.passages,
    )
    build = Results.of_pool if runs and found[0].analysis.comparisons else Results.of
    return replace(build(pool.name, found, circumstances), about_the_table=notes)


def _setting(pool: Pool, trials: pd.DataFrame, asked: TableQuestion) -> Setting:
    """What all the measures share."""
    table = pool.table
    question = question_for(asked.question.name, asked.by)
    check_column(question, asked.by)
    variants = names(trials, "variant")
    models = names(trials, "model")
    if question is QUESTIONS["baseline"] and pool.tools and len(variants) == 1 < len(models):
        question = QUESTIONS["models"]  # nothing else differs
    if question.compares_models and len(models) < 2:
        raise UserError("To compare models, the table needs a column “model” that names at least two.")
    factors = factors_in(table, pool.layout, trials) if question.has_factors else {}
    if question.has_factors and not factors:
        raise UserError("No column of the table is named as a factor. Say which columns hold the factors.")
    compared = models if question.compares_models else variants
    return Setting(
        baseline=asked.baseline and as_spelt(asked.baseline, compared),
        sequential=asked.sequential or _says(table, "sequential"),
        question=question,
        order=[as_spelt(name, compared) for name in asked.order],
        factors=factors,
        by=(asked.by or "").removeprefix(BY_PREFIX),
        smallest=asked.smallest_difference / 100,
        stock_openings=_says(table, "stock_openings"),
    )


def _with_facts(trials: pd.DataFrame, facts: TableFacts, setting: Setting, layout: TrialLayout) -> pd.DataFrame:
    trials = trials.assign(**facts.of_replies())
    if setting.by:
        trials = with_values(trials, facts.planned_cells(setting.by))
    if "cluster" not in trials and layout.guesses_clusters:
        variants = names(trials, "variant")
        clusters = facts.clusters(setting.baseline if setting.baseline in variants else variants[0])
        if clusters is not None:
            trials = trials.assign(cluster=clusters)
    if setting.across_models:
        trials = trials.rename(columns={"variant": "model", "model": "variant"})
    return trials


def _measured(
    pool: Pool,
    trials: pd.DataFrame,
    measures: Sequence[TableMeasure],
    shared: Setting,
    *,
    scale: Scale | None,
    was_judged: bool | None,
) -> list[MeasureResults]:
    """As in a run, the main measure is tested by itself, and the others share one correction."""
    every_turn = [trials, *(_by_another(trials, measure) for measure in measures[1:])]
    counted = list(map(last_turns, every_turn)) if _says(pool.table, "last_turn_only") else every_turn
    if not shared.by and (fixed_items := fixed_items_in(counted[0])):
        counted = list(map(replies_as_items, counted))
        shared = replace(shared, fixed_items=fixed_items)
    settings: list[Setting] = []
    for measure, table in zip(measures, counted, strict=True):
        own = _scale(measure, table, scale if measure is measures[0] else None)
        name = measure.name or ("Accuracy" if own.percent else "Rating")
        name = unused_name(name, [setting.measure for setting in settings])
        settings.append(replace(shared, scale=own, measure=name, direction=measure.direction))
    others = list(zip(counted[1:], settings[1:], strict=True))
    analyses = [analyze(counted[0], settings[0]), *analyze_together(others)]
    found = []
    for measure, table, analysis, whole in zip(measures, counted, analyses, every_turn, strict=True):
        evidence = _evidence(table, analysis, was_judged if measure is measures[0] else None)
        if measure.is_an_amount:
            evidence = replace(evidence, is_opinion=False)
        elif any(tool.scores_are_opinions for tool in pool.tools):
            evidence = replace(evidence, is_opinion=True)
        found.append(MeasureResults.of(evidence, whole))
    return found


def _by_another(trials: pd.DataFrame, measure: TableMeasure) -> pd.DataFrame:
    statuses = pd.Series(statuses_for(measure.scores, trials["status"]))
    shared = trials.drop(columns=_OF_THE_MAIN_MEASURE, errors="ignore")
    return shared.assign(score=measure.scores, status=statuses.mask(statuses == "").astype("category"))


def _scale(measure: TableMeasure, trials: pd.DataFrame, given: Scale | None) -> Scale:
    if measure.has_percentages and given == Scale(0, 100):
        given = SHARE
    scale = scale_of(trials, given)
    return replace(scale, percent=False) if measure.is_an_amount else scale


def _evidence(trials: pd.DataFrame, analysis: Analysis, was_judged: bool | None) -> Evidence:
    """Ratings and preferences are taken for a judge's, unless the table says otherwise."""
    halves = trials["score"].dropna().eq(0.5).groupby(trials["variant"], observed=True).all()
    is_preference = bool(halves.get(analysis.baseline, False))
    is_opinion = (bool(halves.any()) or not analysis.scale.percent) and was_judged is not False
    has_pairs = is_preference and {"parsed", "repeat", "turn", "reply_words"}.issubset(trials.columns)
    return Evidence(
        trials,
        replace(analysis, setting=replace(analysis.setting, baseline_is_a_draw=is_preference)),
        reads_answers=analysis.scale.percent and bool(trials["status"].isin(["correct", "incorrect", "invalid"]).any()),
        is_preference=is_preference,
        is_opinion=is_opinion,
        judge="the judge" if has_pairs and was_judged else "",
    )


def _says(table: Table, column: str) -> bool:
    """Our own exports have such columns, with the same value in every row of one run."""
    cells = set(table.column(column)) if column in table.columns else set()
    return any(cell.casefold() in {"true", "1"} for cell in cells)
