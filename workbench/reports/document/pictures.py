"""Which charts a run's documents hold, and how they are fitted to a page."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.second_views import breakdowns
from workbench.reports.charts import question_figures, score_figures
from workbench.reports.charts.conversation_figures import still_standing
from workbench.reports.charts.figures import Figure, Mark, Rows, Sheet
from workbench.reports.charts.objection_figures import objection_chart
from workbench.reports.charts.outcome_figures import outcome_charts
from workbench.reports.charts.pool_figures import run_by_run
from workbench.runs.results import MeasureResults, Results

_MARKS_A_PAGE = 24


def figures_of(results: Results, measure: MeasureResults) -> list[Figure]:
    """Each fits on a page."""
    is_main = measure is results.measures[0]
    figures = _main_figures(results) if is_main else [score_figures.scores(measure.analysis)]
    if outcomes := outcome_charts(results, measure):
        plain = score_figures.scores(measure.analysis)
        figures = [*outcomes, *(figure for figure in figures if figure != plain)]
    elif results.shares_with(measure):  # the first category's figure has them all
        figures = []
    if measure.analysis.setting.baseline_is_a_draw:
        plain = score_figures.scores(measure.analysis)
        preferences = score_figures.preferences(measure.analysis, measure.evidence.pairs)
        figures = [preferences if figure == plain else figure for figure in figures]
    figures = [*still_standing(measure), *figures]
    parts = []
    for figure in figures:
        if figure.marks:
            parts += _in_parts(figure)
    return parts


def _main_figures(results: Results) -> list[Figure]:
    analysis = results.analysis
    charts = [objection_chart(results, results.claims), *question_figures.main_charts(analysis)]
    if results.circumstances.runs:
        charts.insert(0, run_by_run(results.circumstances.runs))
    figures = [chart for chart in charts if chart and not isinstance(chart, Sheet)]
    for column, trials in (("group", results.trials), ("turn", results.shown.every_turn)):
        if not breakdowns.has(trials, column, 2) or (column == "turn" and not results.has_scores_by_turn):
            continue
        parts = breakdowns.by_part(trials, analysis.setting, column)
        if len(parts) * len(analysis.variants) > _MARKS_A_PAGE:
            continue
        pairs = results.shown.evidence.pairs_by(column, trials)
        for model in analysis.models:
            figure = score_figures.by_part(parts, model, column, pairs=pairs)[0]
            figures.append(replace(figure, title=f"{figure.title} – {model}") if model else figure)
    return figures


def _in_parts(figure: Figure) -> list[Figure]:
    """A chart with more rows than fit on a page, as several with the same axis."""
    if not isinstance(figure, Rows):
        return [figure]
    size = max(1, _MARKS_A_PAGE // max(1, len(figure.series)))
    starts = range(0, len(figure.names), size)
    if len(starts) <= 1:
        return [figure]
    parts: list[Figure] = []
    for number, start in enumerate(starts, 1):
        part = replace(
            figure,
            title=f"{figure.title} ({number} of {len(starts)})",
            names=figure.names[start : start + size],
            marks=_in_rows(figure.marks, start, size),
            specks=_in_rows(figure.specks, start, size),
        )
        parts.append(part)
    return parts


def _in_rows(marks: Sequence[Mark], start: int, size: int) -> list[Mark]:
    return [replace(mark, y=mark.y - start) for mark in marks if start <= mark.y < start + size]
