"""The summary for a colleague: the decision, the scorecard, two telling examples and the cost."""

from workbench.experiments.plan import Plan
from workbench.reports.charts.scorecard import Scorecard, ScorecardEntry, ScorecardRow, scorecard_of
from workbench.reports.document.blocks import (
    Callout,
    Emphasis,
    Heading,
    Paragraph,
    ReportDocument,
    Styled,
    Tabulation,
    Text,
    bold,
)
from workbench.reports.document.examples import ON_ONE_PAGE, add_examples, telling_examples
from workbench.reports.document.report import made_now
from workbench.reports.text.checks import checks_in_a_line
from workbench.reports.text.findings import findings_of, shared_first, so_far
from workbench.reports.text.grounds import cost_in_words
from workbench.reports.text.notes import notes_on
from workbench.reports.text.people import people_statement
from workbench.reports.text.wordings import wording_changes
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.phrases import count, listing, shorten

_LONGEST_MEANING = 175  # characters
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
    _add_findings(page, results)
    _add_section(page, "Where the prompts differ", [] if plan.compares_models else wording_changes(plan))
    for model in models:
        page.add(Heading(f"Scorecard: {model}" if len(models) > 1 else "Scorecard"))
        page.add(_table(scorecard_of(results, model)))
    add_examples(page, plan, telling_examples(workspace, results), ON_ONE_PAGE, level=1)
    _add_section(page, "Cost", [f"This comparison: {cost_in_words(results, results.run)}."])
    notes = notes_on(results)
    if notes:
        page.add(Heading("About this run"))
    for remark in (*notes, made_now()):
        page.add(Paragraph(remark, "remark"))
    return page


def _about(results: Results, plan: Plan) -> str:
    models = listing(model.label for model in plan.models)
    judges = f" Judged by {listing(judge.label for judge in plan.judges.values())}." if plan.judges else ""
    log = ", and compared with the log's own replies" if results.analysis.setting.recorded else ""
    inputs = count(results.items_asked, "input")
    return f"{inputs} from “{plan.source.name}”, answered by {models}{log}.{judges} {plan.source.credit}"


def _add_section(page: ReportDocument, title: str, sentences: list[str]) -> None:
    if sentences:
        page.add(Heading(title), *map(Paragraph, sentences))


def _add_findings(page: ReportDocument, results: Results) -> None:
    for finding in shared_first(findings_of(results)):
        if finding.headline:
            sentences = finding.reasons if results.needs_deciding else finding.sentences
            model = finding.model if len(results.analysis.models) > 1 else ""
            page.add(Callout(so_far(finding.headline, results), sentences, model))
    checks = checks_in_a_line(results.claims, results.analysis, is_provisional=results.provisional)
    if checks:
        page.add(Paragraph(f"{checks}.", "remark"))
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
    return bold(row.measure), roles, _line_below(shorten(row.meaning, _LONGEST_MEANING))


def _entry_cell(entry: ScorecardEntry) -> Text:
    look: Emphasis = "soft"
    if entry.gain:
        look = "good" if entry.gain > 0 else "bad"
    return bold(entry.figure), " ", Styled(entry.verdict, look), _line_below(", ".join(entry.details))


def _line_below(text: str) -> Styled:
    return Styled(f"\n{text}" if text else "", "soft")
