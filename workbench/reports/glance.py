"""A run at a glance: the headline and the first chart of its Finding view."""

from dataclasses import dataclass

from workbench.experiments.plan import plan_of
from workbench.reports.charts.change_figures import before_and_now_chart, broken_rules_chart
from workbench.reports.charts.figures import Rows, Scatter
from workbench.reports.finding_view import finding_view_of
from workbench.reports.sections.finding import main_charts_of
from workbench.reports.text.history.changes import is_one_prompt_checked
from workbench.runs.results import results_of_run
from workbench.store import Run, Workspace
from workbench.system.progress import Progress

MOST_SCORES = 20_000  # nobody asked for a glance, so it must not cost seconds


@dataclass(frozen=True, slots=True)
class Glance:
    """What Home shows of a run."""

    headline: str
    chart: Rows | Scatter | None


def glance_at(workspace: Workspace, run: Run, progress: Progress) -> Glance | None:
    """None if the run is too large."""
    plan = plan_of(run)
    if plan.trials * len(plan.rated_measures) > MOST_SCORES:
        return None
    progress.check()
    results = results_of_run(workspace, run.id)
    progress.check()
    view = finding_view_of(results)
    if view.accounts and plan.is_recheck:
        return Glance(view.accounts[0].headline, before_and_now_chart(results.changes))
    if view.accounts and is_one_prompt_checked(results):
        return Glance(view.accounts[0].headline, broken_rules_chart(results))
    chart = view.chart or main_charts_of(results)[0]
    return Glance(view.headline or view.figures, chart if isinstance(chart, Rows | Scatter) else None)
