"""A table of trials from another tool, or from an export of ours, analysed as a run is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.questions import QUESTIONS, Question
from workbench.analysis.setting import Setting
from workbench.analysis.trial_columns import TrialLayout, factor_places, places_of
from workbench.analysis.values import Analysis, Scale
from workbench.datasets import Table, read_file
from workbench.experiments.plan import shared_in_words
from workbench.runs.results import MeasureResults, Results
from workbench.system.errors import UserError
from workbench.system.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

    from workbench.analysis.evidence import Evidence


@dataclass(frozen=True, slots=True)
class TableQuestion:
    """What the user wants to know of the table, and what its cells cannot tell."""

    question: Question = QUESTIONS["baseline"]
    baseline: str | None = None  # None for the first
    order: Sequence[str] = ()
    scale: Scale | None = None  # None to guess it
    sequential: bool = False


@dataclass(frozen=True, slots=True)
class TableOutline:
    """What there is to choose from."""

    columns: list[str]
    variants: list[str]
    roles: dict[str, str]  # the table's own names, under ours
    factors: list[str]  # columns


def outline_of(path: Path, progress: Progress, layout: TrialLayout) -> TableOutline:
    from workbench.analysis.samples import names
    from workbench.analysis.trial_tables import trials_from

    table = read_file(path, None, progress)
    columns = table.columns
    return TableOutline(
        columns,
        names(trials_from(columns, table.rows, layout), "variant"),
        {role: columns[place] for role, place in places_of(columns, layout).items()},
        [columns[place] for place in factor_places(columns, layout).values()],
    )


def results_of_table(
    path: Path, progress: Progress, asked: TableQuestion | None = None, layout: TrialLayout | None = None
) -> Results:
    from workbench.analysis.challenges import Circumstances
    from workbench.analysis.comparing import analyze
    from workbench.analysis.samples import last_turns, names
    from workbench.analysis.trial_tables import factors_in, scale_of, trials_from
    from workbench.runs.table_facts import TableFacts

    asked = asked or TableQuestion()
    layout = layout or TrialLayout()
    question = asked.question
    table = read_file(path, None, progress)
    every_turn = trials_from(table.columns, table.rows, layout)
    factors = factors_in(table.columns, table.rows, layout, every_turn) if question.has_factors else {}
    if question.has_factors and not factors:
        raise UserError("No column of the table is named as a factor. Say which columns hold the factors.")
    facts = TableFacts(table, every_turn, places_of(table.columns, layout))
    every_turn = every_turn.assign(**facts.of_replies())
    if "cluster" not in every_turn and layout.guesses_clusters:
        variants = names(every_turn, "variant")
        clusters = facts.clusters(asked.baseline if asked.baseline in variants else variants[0])
        every_turn = every_turn if clusters is None else every_turn.assign(cluster=clusters)
    trials = last_turns(every_turn) if _says(table, "last_turn_only") else every_turn
    if question.compares_models:
        if trials["model"].nunique() < 2:
            raise UserError("To compare models, the table needs a column “model” that names at least two.")
        swapped = {"variant": "model", "model": "variant"}
        trials = trials.rename(columns=swapped)
        every_turn = every_turn.rename(columns=swapped)
    scale = scale_of(trials, asked.scale)
    notes = [*table.warnings, *map(shared_in_words, facts.shared_columns)]
    if not asked.scale and not scale.percent:
        notes.append(f"The scores were taken as ratings from {scale.low:g} to {scale.high:g}.")
    setting = Setting(
        scale,
        asked.baseline,
        asked.sequential or _says(table, "sequential"),
        measure="Accuracy" if scale.percent else "Rating",
        question=question,
        order=asked.order,
        factors=factors,
        stock_openings=_says(table, "stock_openings"),
    )
    only = MeasureResults.of(_evidence(trials, analyze(trials, setting), facts.was_judged()), every_turn)
    circumstances = Circumstances(groups=facts.groups(), passages=facts.passages)
    return replace(Results.of(path.name, [only], circumstances), about_the_table=notes)


def _evidence(trials: "pd.DataFrame", analysis: Analysis, was_judged: bool | None) -> "Evidence":
    """Ratings and preferences are taken for a judge's, unless the table says otherwise."""
    from workbench.analysis.evidence import Evidence

    halves = trials["score"].dropna().eq(0.5).groupby(trials["variant"], observed=True).all()
    is_preference = bool(halves.get(analysis.baseline, False))
    is_opinion = (bool(halves.any()) or not analysis.scale.percent) and was_judged is not False
    has_pairs = is_preference and {"parsed", "repeat", "turn", "reply_words"}.issubset(trials.columns)
    return Evidence(
        trials,
        analysis,
        reads_answers=analysis.scale.percent and bool(trials["status"].isin(["correct", "incorrect", "invalid"]).any()),
        is_preference=is_preference,
        is_opinion=is_opinion,
        judge="the judge" if has_pairs and was_judged else "",
    )


def _says(table: Table, column: str) -> bool:
    """Our own exports have such columns, with the same value in every row."""
    return column in table.columns and table.rows[0][table.columns.index(column)].casefold() in {"true", "1"}
