"""All that the Finding view shows, worked out off the window's thread."""

from dataclasses import dataclass

from workbench.analysis.claims import Claim
from workbench.reports.charts.figures import Rows
from workbench.reports.charts.objection_figures import objection_chart
from workbench.reports.charts.pool_figures import run_by_run
from workbench.reports.text.checks import CheckSummary, check_summaries, checks_in_a_line
from workbench.reports.text.findings import Finding, between_models_untested, findings_of, one_headline, so_far
from workbench.reports.text.history.changes import Account, accounts_of, alarms_in
from workbench.reports.text.next_steps import OfferedSteps, next_steps
from workbench.reports.text.notes import notes_on
from workbench.runs.results import Results


@dataclass(frozen=True, slots=True)
class FindingView:
    """The headline with what stands round it. A decision is the same whichever measure the charts are by."""

    findings: list[Finding]
    headline: str
    by_models: dict[str, list[str]]  # each verdict with the models that it is about, where those differ
    between_models: str  # that their difference was not tested, where those verdicts would suggest one
    figures: str
    is_clear: bool
    checks: list[CheckSummary]
    checks_line: str
    chart: Rows | None  # of pooled runs or of a narrower claim, to stand before the planned question's own
    steps: OfferedSteps | None
    notes: list[str]
    accounts: list[Account]  # of its prompts against themselves in earlier runs


def finding_view_of(results: Results) -> FindingView:
    main = results.measures[0]
    measure = main if results.needs_deciding or results.shown.is_lead else results.shown
    findings = findings_of(results, measure)
    claims: list[Claim] = [claim for finding in findings for claim in finding.claims]
    leading = [finding.claims[0] for finding in findings if finding.claims]
    is_clear = any(finding.is_clear if results.needs_deciding else finding.found for finding in findings)
    alarms = alarms_in(results)
    between_models = between_models_untested(findings, measure.analysis)
    return FindingView(
        findings=findings,
        headline=so_far(f"{one_headline(findings)}\n{between_models}".strip(), results),
        by_models=_by_models(findings, results),
        between_models=between_models,
        figures=_figures(findings),
        is_clear=is_clear,
        checks=check_summaries(claims, measure.analysis),
        checks_line=checks_in_a_line(claims, measure.analysis, is_provisional=results.provisional),
        chart=_first_chart(results, leading) if results.shown is main else None,
        steps=next_steps(results, findings if measure is main else findings_of(results)),
        notes=[note for note in notes_on(results) if note not in alarms],
        accounts=accounts_of(results),
    )


def _by_models(findings: list[Finding], results: Results) -> dict[str, list[str]]:
    models: dict[str, list[str]] = {}
    for finding in findings:
        if finding.is_shared:
            return {}
        if finding.headline:
            models.setdefault(so_far(finding.headline, results), []).append(finding.model)
    return models if len(models) > 1 else {}


def _first_chart(results: Results, leading: list[Claim]) -> Rows | None:
    runs = results.circumstances.runs
    return run_by_run(runs) if runs else objection_chart(results, leading)


def _figures(findings: list[Finding]) -> str:
    """With several models the chart has each one's, so the line gives those that most need reading."""
    told = [finding for finding in findings if finding.is_shared] or [
        finding for finding in findings if finding.figures
    ]
    if len(told) < 2:
        return told[0].figures if told else ""
    finding = min(told, key=lambda finding: (not any(claim.objection for claim in finding.claims), not finding.found))
    return f"With {finding.model}: {finding.figures}"
