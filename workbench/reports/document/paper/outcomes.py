"""The Results section of a paper."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import PairClaim
from workbench.analysis.levels import shown_variants
from workbench.analysis.stats.contrasts import MCNEMAR
from workbench.analysis.values import Comparison, Effect
from workbench.reports.charts.studies.people_sheets import P_COLUMN, people_tables
from workbench.reports.document.blocks import Heading, Picture, ReportDocument, Span, italic, rows_of
from workbench.reports.document.paper import notation, tables
from workbench.reports.document.paper.tables import Test
from workbench.reports.document.pictures import figures_of
from workbench.reports.text.challenges import WORDS
from workbench.reports.text.checks import check_summaries, checks_in_a_line
from workbench.reports.text.claims.effects import EFFECT_WORDS, under_a_turn
from workbench.reports.text.findings import Finding, between_models_untested, findings_of, shared_first
from workbench.reports.text.grounds import reach_of
from workbench.reports.text.notes import notes_on
from workbench.reports.text.outcomes import joint_verdict, medians
from workbench.reports.text.planning.adherence import Adherence
from workbench.reports.text.studies.people import people_headline, people_statement
from workbench.runs.results import MeasureResults, Results
from workbench.system.text.phrases import listing

_FARED = {"Passed": "held", "Narrowed": "was narrowed", "Failed": "failed"}
_MOST_IN_SENTENCES = 8  # tests of one model; more are left to their table


def add_measures(paper: ReportDocument, results: Results, adherence: Adherence) -> None:
    for measure in results.measures:
        shares = results.shares_with(measure)
        if shares and measure is not shares[0] and not measure.trials["score"].any():
            paper.say(f"No reply counted as “{measure.name}”.")
            continue
        chosen = [share for share in shares if share.trials["score"].any()]
        if len(chosen) == 2 and measure is chosen[1] and measure is not results.measures[0]:
            paper.say(f"The other replies counted as “{measure.name}”, which therefore mirrors “{chosen[0].name}”.")
            continue
        role = "Secondary Measure"
        if results.measures[0] in (measure, *shares):
            role = "Main Measure"
        elif measure.evidence.must_pass:
            role = "Rule That Had to Be Kept"
        title = adherence.title_of(measure.name)
        if measure.analysis.setting.is_after_follow_ups:
            title += " After the Last Follow-Up"
        paper.add(Heading(f"{role}: {title}", 2))
        _add_findings(paper, results, measure)
        _add_tables_and_figures(paper, results, measure, title=title)


def add_people(paper: ReportDocument, results: Results) -> None:
    for measure in results.measures:
        headline, sentences = people_statement(measure)
        if not sentences:
            continue
        paper.add(Heading(f"Ratings by People: {measure.name}", 2))
        paper.say(" ".join([headline, *sentences]).strip())
        for sheet in people_tables(measure):
            rows = rows_of(sheet)
            if sheet.columns[-1] == P_COLUMN:  # APA style writes no zero before its point
                rows = [[*cells, p.replace("0.", ".")] for *cells, p in rows]
            paper.say(f"{paper.next_table} shows {sheet.title[0].lower()}{sheet.title[1:]}.")
            paper.add_table(sheet.title, sheet.columns, rows, note=sheet.caption)


def add_decision(paper: ReportDocument, results: Results) -> None:
    if not results.needs_deciding:
        return
    paper.add(Heading("All Measures Weighed Together", 2))
    for finding in findings_of(results):
        if finding.headline:
            paper.say(_for_model(finding.model, results.analysis), " ".join([finding.headline, *finding.reasons]))


def add_checks(paper: ReportDocument, results: Results) -> None:
    checks = check_summaries(results.claims, results.analysis)
    if not checks:
        return
    outcome = checks_in_a_line(results.claims, results.analysis).lower()
    subject = "It" if all(check.held for check in checks) else "The"
    paper.add(Heading("Robustness Checks", 2))
    said = f"The finding was checked for some common threats to its validity. {subject} {outcome}."
    if results.provisional:
        said = "The run was not finished, so these checks are only about the replies that had come."
    paper.say(said)
    paper.add_list(
        f"{WORDS[check.kind].in_a_paper} (the finding {_FARED[check.outcome]}). {' '.join(check.sentences)}"
        for check in checks
    )


def add_limitations(paper: ReportDocument, results: Results) -> None:
    notes = notes_on(results)
    paper.add(Heading("Limitations", 2))
    paper.say(reach_of(results).replace("It", "The finding", 1), " Tonebench also noted:" if notes else "")
    paper.add_list(notes)


def _planned_and_further(analysis: Analysis) -> tuple[Sequence[Test], Sequence[Test]]:
    order = shown_variants(analysis)
    comparisons = sorted(analysis.comparisons, key=lambda comparison: order.index(comparison.variant))
    if analysis.setting.question.asks_for_effects:
        return analysis.effects, comparisons
    return comparisons, analysis.effects


def _add_findings(paper: ReportDocument, results: Results, measure: MeasureResults) -> None:
    is_main = measure is results.measures[0]
    # Rules are weighed together, and so is the main measure where there is a decision.
    is_weighed = results.needs_deciding if is_main else measure.evidence.must_pass
    if measure.people and measure.people.comparisons:
        opening = people_headline(measure.people, measure.grader)
        paper.say(f"{opening} The finding is theirs, and the tests that follow it are by {measure.grader} alone.")
    findings = findings_of(results, measure)
    for finding in shared_first(findings):
        said = _finding_in_words(measure, finding, with_headline=not is_weighed)
        if said:
            paper.say(_for_model(finding.model, measure.analysis), *said, finding.scope if is_main else "")
        paper.say(" ".join(_beside_the_tests(results, measure, finding)))
    if is_main:
        paper.say(between_models_untested(findings, measure.analysis))


def _beside_the_tests(results: Results, measure: MeasureResults, finding: Finding) -> list[str]:
    """The medians of stated numbers, or under the first category's share the joint tests of them all."""
    if measure.analysis.scale.is_stated:
        pairs = [claim for claim in finding.claims if isinstance(claim, PairClaim) and claim.main.comparison.n]
        return [f"“{claim.variant}” against “{claim.baseline}”: {medians(claim)}" for claim in pairs]
    if measure not in results.shares_with(measure)[:1]:
        return []
    tests = [test for test in measure.joint_tests if test.model == finding.model]
    return [f"{joint_verdict(test)} (corrected p{notation.p_equals(test.p_adjusted)})." for test in tests]


def _add_tables_and_figures(paper: ReportDocument, results: Results, measure: MeasureResults, *, title: str) -> None:
    analysis = measure.analysis
    figures = figures_of(results, measure)
    paper.say(" ".join(_to_tables(paper, analysis) + _to_figures(paper, len(figures))))
    tables.add_means(paper, measure, title)
    for tests in _planned_and_further(analysis):
        if tests:
            tables.add_tests(paper, measure, tests, title=title)
    for figure in figures:
        if measure.evidence.pairs:
            draw = f"Each reply was judged against that of {analysis.baseline}, which stands at 50% by definition."
            figure = replace(figure, caption=f"{draw} {figure.caption}")
        paper.add(Picture(figure, f"Figure {len(paper.figures) + 1}"))


def _to_tables(paper: ReportDocument, analysis: Analysis) -> list[str]:
    """Sentences that point to the tables which are about to be added."""
    planned, further = _planned_and_further(analysis)
    table = paper.numbered_tables + 1
    said = [f"Table {table} has the means and standard deviations."]
    if planned:
        table += 1
        said.append(f"Table {table} has the tests.")
    if further:
        does = "tests whether the wording’s effect depends on the model."
        if analysis.setting.question.asks_for_effects:
            does = f"compares each variant with “{analysis.baseline}”."
        said.append(f"As a secondary analysis, Table {table + 1} {does}")
    return said


def _to_figures(paper: ReportDocument, figures: int) -> list[str]:
    first = len(paper.figures) + 1
    if not figures:
        return []
    if figures == 1:
        return [f"Figure {first} shows the scores."]
    return [f"Figures {first} {'and' if figures == 2 else 'to'} {first + figures - 1} show these results."]


def _finding_in_words(measure: MeasureResults, finding: Finding, *, with_headline: bool) -> list[Span]:
    """No test is called significant where its judge went by the order of the replies."""
    pairs = measure.evidence.pairs
    is_void = any(model == finding.model and pairs[model, variant].mostly_by_order for model, variant in pairs)
    is_narrowed = any(claim.is_in_doubt for claim in finding.claims)
    said: list[Span] = []
    if with_headline or is_void or is_narrowed:
        said += [f"{sentence} " for sentence in (finding.headline, *finding.reasons) if sentence]
    planned, _ = _planned_and_further(measure.analysis)
    tests = [test for test in planned if test.model == finding.model]
    if not is_void and len(tests) <= _MOST_IN_SENTENCES:
        said += _means(measure, finding.model) if tests else []
        asides: dict[Test, str] = {
            test: under_a_turn(test, finding.claims) for test in tests if isinstance(test, Effect)
        }
        for test in sorted(tests, key=lambda test: bool(asides.get(test))):
            said += _sentence(test, measure.analysis)
        said += [f"{aside} " for aside in asides.values() if aside]
    return said


def _means(measure: MeasureResults, model: str) -> list[str]:
    analysis = measure.analysis
    cells = [
        cell
        for name in shown_variants(analysis)
        for cell in analysis.cells
        if (cell.model, cell.variant) == (model, name)
    ]
    means = [f"{analysis.scale.mean(cell.mean)} for “{cell.variant}”" for cell in cells if cell.mean is not None]
    if measure.evidence.pairs or not 0 < len(means) <= _MOST_IN_SENTENCES:
        return []
    return [f"The mean was {listing(means)}. "]


def _for_model(model: str, analysis: Analysis) -> Span:
    return italic(f"{model}. ") if model and len(analysis.models) > 1 else ""


def _sentence(test: Test, analysis: Analysis) -> list[Span]:
    if test.p is None or test.p_adjusted is None:
        return []
    scale = analysis.scale
    estimate = tables.estimate_of(test)
    if isinstance(test, Comparison):
        subject = f"difference of “{test.variant}” from “{test.baseline}”"
    else:
        subject = EFFECT_WORDS[test.kind].subject.format(tables.name_of(test, analysis))
    said: list[Span] = [f"The {subject} was {'significant' if test.found else 'not significant'}"]
    if estimate is not None:
        said.append(f": {notation.amount(estimate, scale)} {notation.unit(scale)}".rstrip())
    if test.interval:
        kind = "anytime-valid 95% CI" if analysis.setting.sequential else f"{analysis.confidence(test)} CI"
        said.append(f", {kind} {notation.bounds(test.interval, scale)}")
    if test.test == MCNEMAR:
        said.append(", exact McNemar test")
    parts = [tables.statistic_or_test(test), (notation.P, notation.p_equals(test.p))]
    if test.p_adjusted != test.p:
        parts.append((analysis.p_name.removesuffix("p"), notation.P, notation.p_equals(test.p_adjusted)))
    parts.append(notation.effect_size(test.statistic, estimate is None))
    for part in filter(None, parts):
        said += [", ", *part]
    return [*said, ". "]
