"""The summary for a colleague: the decision, the next step, a chart, the scorecard and two telling examples."""

from workbench.analysis.claims import PairClaim
from workbench.experiments.plan import Plan
from workbench.reports.charts.figures import Sheet
from workbench.reports.charts.scorecard import Scorecard, ScorecardRow, scorecard_of
from workbench.reports.charts.scorecard_entries import ScorecardEntry
from workbench.reports.document.blocks import (
    Callout,
    Emphasis,
    Heading,
    Paragraph,
    Picture,
    ReportDocument,
    Styled,
    Tabulation,
    Text,
    bold,
)
from workbench.reports.document.examples import ON_ONE_PAGE, add_examples, telling_examples
from workbench.reports.document.report import made_now
from workbench.reports.finding_view import FindingView, finding_view_of
from workbench.reports.sections.finding import main_charts_of
from workbench.reports.text.checks import checks_in_a_line
from workbench.reports.text.findings import between_models_untested, findings_of, shared_first, so_far
from workbench.reports.text.grounds import cost_in_words
from workbench.reports.text.history.wordings import wording_changes
from workbench.reports.text.notes import notes_on
from workbench.reports.text.steps import NextStep
from workbench.reports.text.studies.people import people_statement
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, listing, shorten

_LONGEST_MEANING = 175  # characters
_LONGEST_TITLE = 45
_MOST_COLUMNS = 6
_MOST_SCORECARDS = 3
_PEOPLES_SENTENCES = 3


def one_page_summary(workspace: Workspace, results: Results) -> ReportDocument:
    results = results.by(None)
    plan = results.plan
    assert results.run and plan
    models = results.analysis.models
    if len(results.analysis.variants) > _MOST_COLUMNS or len(models) > _MOST_SCORECARDS:
        raise UserError("This run compares too much for one page. Save its report instead.")
    page = ReportDocument(results.name, [_about(results, plan)], is_one_page=True)
    if len(results.name) > _LONGEST_TITLE:
        page.title = _short_title(results)
        page.byline.insert(0, results.name)
    view = finding_view_of(results)
    _add_findings(page, results, _next_step(view, results))
    chart = view.chart or main_charts_of(results)[0]
    if not isinstance(chart, Sheet) and chart.marks:
        page.add(Picture(chart))
    _add_section(page, "Where the prompts differ", [] if plan.compares_models else wording_changes(plan))
    for model in models:
        page.add(Heading(f"Scorecard: {model}" if len(models) > 1 else "Scorecard"))
        page.add(_table(scorecard_of(results, model)))
    add_examples(page, plan, telling_examples(workspace, results), ON_ONE_PAGE, level=1)
    notes = notes_on(results)
    if notes:
        page.add(Heading("About this run"))
    if results.run.spent or results.run.unconfirmed:
        notes = [*notes, f"Cost of this comparison: {cost_in_words(results, results.run)}."]
    for remark in (*notes, made_now()):
        page.add(Paragraph(remark, "remark"))
    return page


def _short_title(results: Results) -> str:
    analysis = results.analysis
    others = [variant for variant in analysis.variants if variant != analysis.baseline]
    if not others:
        return "A check of one prompt"
    title = f"{listing(others)} against {analysis.baseline}"
    if len(title) <= _LONGEST_TITLE:
        return title
    return f"{len(analysis.variants)} {'models' if results.compares_models else 'prompts'} compared"


def _next_step(view: FindingView, results: Results) -> str:
    """For a reader who has no window to click in. Where the best step is to write it up, the headline says it all."""
    steps = view.steps
    if steps is None or view.accounts or steps.best in (NextStep.SAVE_SUMMARY, NextStep.WRITE_UP):
        return ""
    if steps.best is not NextStep.SEE_LOSSES:
        return f"{steps.best.value}."
    if not isinstance(steps.claim, PairClaim) or steps.claim.variant in results.analysis.setting.recorded:
        return ""
    what = f"the prompt for {steps.claim.variant}" if results.compares_models else steps.claim.variant
    return f"Mend {what} where it did worse, and compare again."


def _about(results: Results, plan: Plan) -> str:
    models = listing(model.label for model in plan.models)
    judges = f" Judged by {listing(judge.label for judge in plan.judges.values())}." if plan.judges else ""
    log = ", and compared with the log's own replies" if results.analysis.setting.recorded else ""
    inputs = count(results.items_asked, "input")
    return f"{inputs} from “{plan.source.name}”, answered by {models}{log}.{judges} {plan.source.credit}"


def _add_section(page: ReportDocument, title: str, sentences: list[str]) -> None:
    if sentences:
        page.add(Heading(title), *map(Paragraph, sentences))


def _add_findings(page: ReportDocument, results: Results, next_step: str) -> None:
    findings = findings_of(results)
    for finding in shared_first(findings):
        if finding.headline:
            sentences = finding.reasons if results.needs_deciding else finding.sentences
            model = finding.model if len(results.analysis.models) > 1 else ""
            page.add(Callout(so_far(finding.headline, results), sentences, model))
    if untested := between_models_untested(findings, results.analysis):
        page.add(Paragraph(untested))
    checks = checks_in_a_line(results.claims, results.analysis, is_provisional=results.provisional)
    if checks:
        page.add(Paragraph(f"{checks}.", "remark"))
    if next_step:
        page.say(bold("Next step:"), " ", next_step)
    for measure in results.measures:
        _, sentences = people_statement(measure, is_plain=True)
        _add_section(page, f"People's ratings on “{measure.name}”", sentences[:_PEOPLES_SENTENCES])


def _table(card: Scorecard) -> Tabulation:
    rows = [[_measure_cell(row), *map(_entry_cell, row.entries)] for row in card.telling]
    note = card.caption
    if card.unbroken:
        note = f"{card.unbroken_line}: {listing(f'“{row.measure}”' for row in card.unbroken)}. {note}"
    return Tabulation(columns=["Measure", *card.variants], rows=rows, note=note, shares=(40,))


def _measure_cell(row: ScorecardRow) -> Text:
    roles = f" ({', '.join(row.roles)})" if row.roles else ""
    return bold(row.title), roles, _line_below(shorten(row.meaning, _LONGEST_MEANING))


def _entry_cell(entry: ScorecardEntry) -> Text:
    look: Emphasis = "soft"
    if entry.gain:
        look = "good" if entry.gain > 0 else "bad"
    return bold(entry.figure), " ", Styled(entry.verdict, look), _line_below(", ".join(entry.details))


def _line_below(text: str) -> Styled:
    return Styled(f"\n{text}" if text else "", "soft")
