"""The kinds of failure in a report, as leads."""

from workbench.reports.document.blocks import Heading, ReportDocument, Tabulation, bold
from workbench.reports.failures_view import failures_view_of
from workbench.reports.text.history.changes import is_one_prompt_checked
from workbench.runs.results import Results
from workbench.runs.results.failing import measures_that_can_fail
from workbench.store import Workspace
from workbench.studies.failures.kinds import kinds_of_failure
from workbench.system.progress import Progress


def add_kinds_of_failure(report: ReportDocument, workspace: Workspace, results: Results) -> None:
    """For a prompt's owner, and only the kinds that say more than the scorecard does."""
    is_an_owners = results.needs_deciding or is_one_prompt_checked(results)
    if not is_an_owners or not measures_that_can_fail(results):
        return
    found = kinds_of_failure(workspace, results, Progress())
    if not found.patterns:
        return
    view = failures_view_of(workspace, results, found)
    rows = []
    for kind, shown in zip(found.kinds, view.kinds, strict=False):  # the view ends with the rest
        if kind.is_a_pattern:
            example = shown.examples[0]
            rows.append(((bold(shown.name),), kind.rated.name, shown.counts, example.reason or example.asked))
    report.add(Heading("Leads on why replies fail", 2))
    report.say(view.caution)
    report.add(Tabulation(columns=("Kind", "Measure", "Failures", "For example"), rows=rows, shares=(30, 13, 20)))
