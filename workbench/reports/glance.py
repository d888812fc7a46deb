"""A run at a glance: the headline and the first chart of its Finding view."""

from dataclasses import dataclass, replace

from workbench.experiments.plan import Plan, plan_of
from workbench.reports.charts.change_figures import before_and_now_chart, broken_rules_chart
from workbench.reports.charts.figures import Rows, Scatter
from workbench.reports.finding_view import finding_view_of
from workbench.reports.sections.finding import main_charts_of
from workbench.reports.text.history.changes import is_one_prompt_checked
from workbench.reports.text.studies.search_outcome import outcome_of
from workbench.reports.text.studies.trimmed_prompt import trim_outcome
from workbench.runs.results import results_of_run
from workbench.store import Run, Workspace
from workbench.studies.search import Search
from workbench.studies.trim import PartFindings
from workbench.system.progress import Progress

MOST_SCORES = 20_000  # nobody asked for a glance, so it must not cost seconds
_MOST_RULES = 3  # a tile has no room for the names of more


@dataclass(frozen=True, slots=True)
class Glance:
    """What Home shows of a run."""

    headline: str
    chart: Rows | Scatter | None


def glance_at(workspace: Workspace, run: Run, progress: Progress) -> Glance | None:
    """None if the run is too large."""
    plan = plan_of(run)
    if _is_too_large(plan):
        return None
    progress.check()
    results = results_of_run(workspace, run.id)
    progress.check()
    view = finding_view_of(results)
    if view.accounts and plan.is_recheck:
        return Glance(view.accounts[0].headline, _first_rows(before_and_now_chart(results.changes)))
    if view.accounts and is_one_prompt_checked(results):
        return Glance(view.accounts[0].headline, _first_rows(broken_rules_chart(results)))
    chart = view.chart or main_charts_of(results)[0]
    return Glance(view.headline or view.figures, chart if isinstance(chart, Rows | Scatter) else None)


def glance_at_search(workspace: Workspace, search: Search, progress: Progress) -> Glance | None:
    """Of one that has ended, with the chart of its test. None if it is too large, or if that test was deleted."""
    run = workspace.runs.find(search.run) if search.run else None
    if _is_too_large(search.plan) or (search.run and not run):
        return None
    test = results_of_run(workspace, run.id) if run else None
    progress.check()
    outcome = trim_outcome(search, PartFindings(workspace, search), test) if search.trim else outcome_of(search, test)
    chart = main_charts_of(test)[0] if test else None
    return Glance(outcome.headline, chart if isinstance(chart, Rows | Scatter) else None)


def _is_too_large(plan: Plan) -> bool:
    return plan.trials * len(plan.rated_measures) > MOST_SCORES


def _first_rows(chart: Rows | None) -> Rows | None:
    """The worst come first."""
    if chart is None:
        return None
    return replace(chart, names=chart.names[:_MOST_RULES], marks=[mark for mark in chart.marks if mark.y < _MOST_RULES])
