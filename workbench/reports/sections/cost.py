"""The charts of what the replies took: money, time and length."""

from workbench.analysis.second_views import breakdowns
from workbench.reports.charts import detail_figures
from workbench.reports.charts.figures import Figure
from workbench.reports.sections.section import Section, SectionInputs
from workbench.runs.results.loading import prompt_facts


def _averages(at: SectionInputs) -> list[Figure]:
    figures: list[Figure] = []
    trials = at.results.shown.every_turn.join(prompt_facts(at.workspace, at.results))
    for column in detail_figures.AVERAGED:
        means = breakdowns.averages(trials, column)
        if any(mean.value for mean in means):
            figures.append(detail_figures.average(means, at.results.analysis, column))
    return figures


AVERAGES = Section(_averages, lambda results: results.run is not None)
