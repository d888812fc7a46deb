"""The charts that show the finding."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.setting import FirstChart
from workbench.reports.charts import conversation_figures, question_figures, score_figures
from workbench.reports.charts.chart_words import TIES
from workbench.reports.charts.figures import Figure, Sheet
from workbench.reports.charts.outcome_figures import outcome_charts
from workbench.reports.sections.section import Section, has_own_scores
from workbench.runs.results import Results


def main_charts_of(results: Results) -> Sequence[Figure | Sheet]:
    analysis = results.analysis
    first, *others = question_figures.main_charts(analysis)
    if outcomes := outcome_charts(results, results.shown):
        is_plain = analysis.setting.question.first_chart is FirstChart.SCORES
        return [*outcomes, *others] if is_plain else [first, *outcomes, *others]
    if not has_own_scores(results) and analysis.setting.question.first_chart is FirstChart.SCORES:
        first = score_figures.preferences(analysis, results.shown.evidence.pairs)
        if results.needs_deciding and not analysis.setting.by:
            others = []  # the difference from a draw is the same picture again
    elif not has_own_scores(results):
        caption = f"Each is judged against {analysis.baseline}, so 50% is a draw. {TIES} {first.caption}"
        first = replace(first, caption=caption)
    if results.shown.people:
        first = replace(first, caption=f"By {results.shown.grader} alone. {first.caption}")
    return [*conversation_figures.still_standing(results.shown), first, *others]


MAIN_CHARTS = Section(lambda at: main_charts_of(at.results))
