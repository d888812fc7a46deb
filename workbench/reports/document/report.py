"""The full report of a run, or of another tool's table."""

import time

from workbench import __version__
from workbench.experiments.plan import Plan
from workbench.grading.judged import Judged
from workbench.grading.rating import Rating
from workbench.providers import Model
from workbench.reports.charts.change_figures import before_and_now_chart
from workbench.reports.charts.score_sheets import main_tables
from workbench.reports.charts.scorecard import scorecard_sheet, scorecards
from workbench.reports.charts.studies.people_sheets import people_tables
from workbench.reports.document.blocks import (
    Callout,
    Heading,
    Paragraph,
    Picture,
    ReportDocument,
    Tabulation,
    Verbatim,
    bold,
    rows_of,
)
from workbench.reports.document.examples import add_conversations
from workbench.reports.document.failures import add_kinds_of_failure
from workbench.reports.document.paper.appendix import add_options
from workbench.reports.document.pictures import figures_of
from workbench.reports.model_words import settings_in_words
from workbench.reports.text.checks import check_summaries, checks_in_a_line
from workbench.reports.text.findings import between_models_untested, findings_of, shared_first, so_far
from workbench.reports.text.grounds import cost_in_words
from workbench.reports.text.history.changes import accounts_of
from workbench.reports.text.method.conversations import users_side
from workbench.reports.text.method.paragraphs import methods_of
from workbench.reports.text.notes import notes_on
from workbench.reports.text.planning.adherence import adherence_of
from workbench.reports.text.recorded import NO_PROMPT
from workbench.reports.text.studies.people import people_statement
from workbench.runs.results import Results
from workbench.store import Run, Workspace
from workbench.system.text.phrases import count, listing, moment
from workbench.tasks import TASKS

REPORT_SUFFIXES = (".pdf", ".html")
_MOST_SERVED = 10  # names of models


def full_report(results: Results, workspace: Workspace | None = None) -> ReportDocument:
    """With the workspace of its run, it can show kinds of failure and example conversations."""
    results = results.by(None)
    source = f"On {results.plan.source.name}. " if results.plan else ""
    report = ReportDocument(results.name, [source + made_now()])
    _add_findings(report, results)
    _add_checks(report, results)
    _add_registration(report, results)
    _add_figures(report, results)
    if workspace:
        add_kinds_of_failure(report, workspace, results)
        add_conversations(report, workspace, results)
    _add_tables(report, results)
    if results.plan:
        _add_wordings(report, results.plan)
        add_options(report, results.plan)
    _add_facts(report, results)
    _add_methods(report, results)
    return report


def made_now() -> str:
    return f"Made with Tonebench {__version__} on {moment(time.time())}"


def _add_findings(report: ReportDocument, results: Results) -> None:
    report.add(Heading("Decision" if results.needs_deciding else "Finding"))
    findings = findings_of(results)
    for finding in shared_first(findings):
        report.add(Callout(so_far(finding.headline, results), finding.sentences, finding.model))
    if untested := between_models_untested(findings, results.analysis):
        report.add(Paragraph(untested))
    report.add(Paragraph("The finding is about these items and models.", "remark"))
    for measure in results.measures:
        headline, sentences = people_statement(measure)
        if sentences:
            report.add(Heading(f"People's ratings on “{measure.name}”", 2))
            report.add(Callout(so_far(headline, results), sentences))


def _add_checks(report: ReportDocument, results: Results) -> None:
    checks = check_summaries(results.claims, results.analysis)
    if checks:
        rows = [((bold(check.question),), check.outcome, " ".join(check.sentences)) for check in checks]
        report.add(
            Tabulation(
                title=checks_in_a_line(results.claims, results.analysis, is_provisional=results.provisional),
                rows=rows,
                shares=(30, 10),
            )
        )
    notes = notes_on(results)
    if notes:
        report.add(Heading("About this run", 2))
        report.add_list(notes)


def _add_registration(report: ReportDocument, results: Results) -> None:
    adherence = adherence_of(results)
    if adherence.verdict:
        report.add(Heading("The registered plan", 2))
        report.add_list([*adherence.hypotheses, *adherence.outcomes])
        report.say(adherence.verdict)
        report.add_list(adherence.changes)
    if adherence.exploratory:
        report.add(Heading("Exploratory", 2))
        report.say(" ".join(adherence.exploratory))


def _add_figures(report: ReportDocument, results: Results) -> None:
    changes = before_and_now_chart(results.changes) if accounts_of(results) else None
    if changes:
        report.add(Picture(changes))
    for sheet in map(scorecard_sheet, scorecards(results)):
        report.add(Tabulation(title=sheet.title, columns=sheet.columns, rows=rows_of(sheet), note=sheet.caption))
    for measure in results.measures:
        report.add(*map(Picture, figures_of(results, measure)))


def _add_tables(report: ReportDocument, results: Results) -> None:
    report.add(Heading("Tables"))
    for measure in results.measures:
        for sheet in (*main_tables(measure.evidence), *people_tables(measure)):
            report.add_table(sheet.title, sheet.columns, rows_of(sheet), note=sheet.caption)


def _add_wordings(report: ReportDocument, plan: Plan) -> None:
    report.add(Heading("Exact wordings"))
    for variant in plan.variants:
        name = bold(variant.name)
        if variant.recorded:
            report.add(Verbatim((name,), NO_PROMPT))
            continue
        ladder = ""
        if variant.level:
            ladder = (
                f"\n(Each item in the {variant.level} wording of its ladder{', padded' if variant.padded else ''}.)"
            )
        system_before = ""
        for number, wording in enumerate(variant.wordings, 1):
            which = f", wording {number}" if variant.other_wordings else ""
            if wording.system and wording.system != system_before:
                report.add(Verbatim((name, which, ", system"), wording.system))
            system_before = wording.system
            report.add(Verbatim((name, which, ", user" if wording.system else ""), wording.user + ladder))
        for label, text in users_side(plan, variant).items():
            report.add(Verbatim((name, f", {label.lower()}"), text))


def _add_methods(report: ReportDocument, results: Results) -> None:
    paragraph, references = methods_of(results)
    report.add(Heading("Methods"), Paragraph(paragraph), Heading("References", 2))
    for reference in references:
        report.add(Paragraph(reference, "reference"))


def _add_facts(report: ReportDocument, results: Results) -> None:
    facts = []
    if results.run and results.plan:
        facts = _settings(results, results.plan) + _course(results, results.run)
    trials = f"{len(results.shown.every_turn):,}"
    statuses = ", ".join(f"{number:,} {status}" for status, number in results.counts.items() if number)
    facts.append(("Trials", f"{trials}: {statuses}" if statuses else trials))
    rows = [((bold(name),), value) for name, value in facts]
    report.add(Heading("Settings and counts"), Tabulation(rows=rows, shares=(22,)))


def _settings(results: Results, plan: Plan) -> list[tuple[str, str]]:
    sample = f"{plan.items:,} of {count(plan.source.usable, 'item')}, seed {plan.sample.seed}"
    if results.items_asked < plan.items:
        sample += f", of which {results.items_asked:,} were asked"
    facts = [
        ("Data", f"{plan.source.name}. {plan.source.credit}".strip()),
        ("Task", TASKS[plan.task].title),
        ("Sample", f"{sample}, {count(plan.repeats, 'repeat')}"),
    ]
    facts += [("Model", _model(results, model)) for model in plan.models]
    facts += [("Judge", _model(results, judge)) for judge in plan.judges.values()]
    if plan.partner_model:
        facts.append(("Simulated user", _model(results, plan.partner_model)))
    for rated in plan.rated_measures:
        facts.append((rated.name, rated.measure.meaning))
        if isinstance(rated.measure, Judged) and rated.measure.background.strip():
            facts.append(("Background for the judge", rated.measure.background))
        if isinstance(rated.measure, Rating):
            facts.append(("Rubric", rated.measure.judging.rubric))
    return facts


def _model(results: Results, model: Model) -> str:
    place = model.address if model.preset.key == "other" else model.preset.name
    return f"{model.public_name} ({place}), {settings_in_words(results, model)}"


def _course(results: Results, run: Run) -> list[tuple[str, str]]:
    trials = results.of_models
    facts = [("Launched", moment(run.created))]
    answered = trials["answered"].dropna()
    if answered.size:
        reused = f"; {int(trials['reused'].sum()):,} reused from earlier calls" if trials["reused"].any() else ""
        facts.append(("Replies", f"{moment(answered.min())} to {moment(answered.max())}{reused}"))
    served = list(trials["served_model"].dropna().unique()[:_MOST_SERVED])
    if served:
        facts.append(("Served as", listing(served)))
    return [*facts, ("Cost", cost_in_words(results, run))]
