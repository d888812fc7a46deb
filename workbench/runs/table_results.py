"""A table of trials from another tool, or from an export of ours, analysed as a run is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.analysis.trial_columns import TrialLayout, factor_places, places_of
from workbench.analysis.values import Question, Scale, Setting
from workbench.datasets import Table, read_file
from workbench.runs.results import Results, measure_results
from workbench.system.errors import UserError
from workbench.system.progress import Progress


@dataclass(frozen=True, slots=True)
class TableQuestion:
    """What the user wants to know of the table, and what its cells cannot tell."""

    question: Question = "baseline"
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
    from workbench.analysis.comparing import analyze
    from workbench.analysis.samples import last_turns
    from workbench.analysis.trial_tables import factors_in, missing_scores, scale_of, trials_from, unmarked_clusters

    asked = asked or TableQuestion()
    layout = layout or TrialLayout()
    table = read_file(path, None, progress)
    every_turn = trials_from(table.columns, table.rows, layout)
    factors = factors_in(table.columns, table.rows, layout, every_turn) if asked.question == "factors" else {}
    if asked.question == "factors" and not factors:
        raise UserError("No column of the table is named as a factor. Say which columns hold the factors.")
    trials = last_turns(every_turn) if _says(table, "last_turn_only") else every_turn
    notes = [*table.warnings, *missing_scores(trials)]
    if "cluster" not in trials:
        notes += unmarked_clusters(table.columns, table.rows, every_turn)
    if asked.question == "models":
        if trials["model"].nunique() < 2:
            raise UserError("To compare models, the table needs a column “model” that names at least two.")
        trials, every_turn = (
            each.rename(columns={"variant": "model", "model": "variant"}) for each in (trials, every_turn)
        )
    scale = scale_of(trials, asked.scale)
    if not asked.scale and not scale.percent:
        notes.append(f"The scores were taken as ratings from {scale.low:g} to {scale.high:g}.")
    setting = Setting(
        scale,
        asked.baseline,
        asked.sequential or _says(table, "sequential"),
        measure="Accuracy" if scale.percent else "Rating",
        question=asked.question,
        order=asked.order,
        factors=factors,
        stock_openings=_says(table, "stock_openings"),
    )
    only = measure_results(trials, every_turn, analyze(trials, setting), notes, None, False)
    return Results(path.name, [only], only)


def _says(table: Table, column: str) -> bool:
    """Our own exports have such columns, with the same value in every row."""
    return column in table.columns and table.rows[0][table.columns.index(column)].casefold() in {"true", "1"}
