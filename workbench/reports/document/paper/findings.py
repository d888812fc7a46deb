"""The Results section of a run's report."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.contrasts import MCNEMAR
from workbench.analysis.questions.levels import shown_variants
from workbench.analysis.values import Analysis, Comparison, EffectKind
from workbench.reports.charts import score_figures
from workbench.reports.charts.figures import Figure
from workbench.reports.document.blocks import Bullet, Heading, Italic, Paper, Picture, Span
from workbench.reports.document.paper import notation, tables
from workbench.reports.document.paper.tables import Test
from workbench.reports.document.report import in_parts, report_figures
from workbench.reports.text.adherence import Adherence
from workbench.reports.text.checks import check_summaries, checks_in_a_line
from workbench.reports.text.findings import Finding, findings_of
from workbench.reports.text.notes import notes_on
from workbench.reports.text.people import people_headline
from workbench.runs.results import MeasureResults, Results

_KINDS = {
    EffectKind.TREND: "linear trend, for each step,",
    EffectKind.OVERALL: "difference among the levels",
    EffectKind.CURVE: "quadratic contrast, as the middle’s height above the ends,",
    EffectKind.MAIN: "main effect of {}",
    EffectKind.INTERACTION: "{} interaction",
}
_MOST_IN_SENTENCES = 8  # tests of one model; more are left to their table


def add_results(paper: Paper, results: Results, adherence: Adherence) -> None:
    paper.add(Heading("Results"))
    if results.provisional:
        paper.say("The run was not finished, so every figure here is provisional.")
    main, *others = results.measures
    of_others = [score_figures.scores(each.analysis) for each in others]
    main_figures = [figure for figure in report_figures(results) if figure not in of_others]
    paper.add(Heading(f"Main Measure: {adherence.title_of(main.name)}", 2))
    _add_measure(paper, results, main, adherence.title_of(main.name), main_figures)
    for measure, figure in zip(others, of_others, strict=True):
        role = "Check That Had to Be Passed" if measure.evidence.must_pass else "Secondary Measure"
        paper.add(Heading(f"{role}: {adherence.title_of(measure.name)}", 2))
        _add_measure(paper, results, measure, adherence.title_of(measure.name), [figure] if figure.marks else [])


def add_decision(paper: Paper, results: Results) -> None:
    if not results.needs_deciding:
        return
    paper.add(Heading("All Measures Weighed Together", 2))
    for finding in findings_of(results):
        if finding.headline:
            paper.say(_for_model(finding.model, results.analysis), " ".join([finding.headline, *finding.reasons]))


def add_checks(paper: Paper, results: Results) -> None:
    checks = check_summaries(results.claims, results.analysis)
    if not checks:
        return
    paper.add(Heading("Robustness Checks", 2))
    paper.say(
        "The finding was tested against the known ways in which it could be false. "
        f"It {checks_in_a_line(results.claims, results.analysis).lower().replace('narrowed', 'was narrowed')}."
    )
    for check in checks:
        paper.add(Bullet(f"{check.question} {check.outcome}. {' '.join(check.sentences)}"))


def add_limitations(paper: Paper, results: Results) -> None:
    notes = notes_on(results)
    paper.add(Heading("Limitations", 2))
    paper.say("The results hold for these items and models.", " Tonebench also noted:" if notes else "")
    paper.add(*map(Bullet, notes))


def _add_measure(
    paper: Paper, results: Results, measure: MeasureResults, title: str, figures: Sequence[Figure]
) -> None:
    is_main = measure is results.measures[0]
    analysis = measure.analysis
    places = {name: place for place, name in enumerate(shown_variants(analysis))}
    comparisons = sorted(analysis.comparisons, key=lambda each: places[each.variant])
    asks_for_effects = analysis.setting.question.asks_for_effects
    planned: Sequence[Test] = analysis.effects if asks_for_effects else comparisons
    further: Sequence[Test] = comparisons if asks_for_effects else analysis.effects
    parts = [_with_caption(part, measure) for figure in figures for part in in_parts(figure)]

    if measure.people and measure.people.comparisons:
        opening = people_headline(measure.people, measure.grader)
        paper.say(f"{opening} The finding is theirs, and the tests that follow it are by {measure.grader} alone.")
    for finding in findings_of(results, measure):
        tests = [test for test in planned if test.model == finding.model]
        # Rules are weighed together, and so is the main measure where there is a decision.
        is_weighed = results.needs_deciding if is_main else measure.evidence.must_pass
        if said := _finding_in_words(measure, finding, tests, with_headline=not is_weighed):
            paper.say(_for_model(finding.model, analysis), *said, finding.scope if is_main else "")
    paper.say(_signposts(paper, analysis, bool(planned), bool(further), len(parts)))
    tables.add_means(paper, measure, title)
    for tests_of_table in filter(None, (planned, further)):
        tables.add_tests(paper, measure, tests_of_table, title)
    for part in parts:
        paper.add(Picture(paper.next_figure, part))


def _signposts(paper: Paper, analysis: Analysis, has_planned: bool, has_further: bool, figures: int) -> str:
    """To the tables and figures that are about to be added."""
    table = paper.tables + 1
    said = [f"Table {table} has the means and standard deviations."]
    if has_planned:
        table += 1
        said.append(f"Table {table} has the tests.")
    if has_further and analysis.setting.question.asks_for_effects:
        said.append(f"As a secondary analysis, Table {table + 1} compares each variant with “{analysis.baseline}”.")
    elif has_further:
        said.append(
            f"As a secondary analysis, Table {table + 1} tests whether the wording’s effect depends on the model."
        )
    first = len(paper.figures) + 1
    if figures == 1:
        said.append(f"Figure {first} shows the scores.")
    elif figures:
        said.append(f"Figures {first} {'and' if figures == 2 else 'to'} {first + figures - 1} show these results.")
    return " ".join(said)


def _with_caption(figure: Figure, measure: MeasureResults) -> Figure:
    if not measure.evidence.pairs:
        return figure
    draw = f"Each reply was judged against that of {measure.analysis.baseline}, which stands at 50% by definition."
    return replace(figure, caption=f"{draw} {figure.caption}")


def _finding_in_words(
    measure: MeasureResults, finding: Finding, tests: Sequence[Test], *, with_headline: bool
) -> list[Span]:
    """No test is called significant where its judge went by the order of the replies."""
    pairs = measure.evidence.pairs
    is_void = any(model == finding.model and pairs[model, variant].mostly_by_order for model, variant in pairs)
    is_narrowed = any(claim.is_in_doubt for claim in finding.claims)
    opening = [finding.headline, *finding.reasons] if with_headline or is_void or is_narrowed else []
    said: list[Span] = [f"{sentence} " for sentence in opening if sentence]
    if not is_void and len(tests) <= _MOST_IN_SENTENCES:
        said += (span for test in tests for span in _sentence(test, measure.analysis))
    return said


def _for_model(model: str, analysis: Analysis) -> Span:
    return Italic(f"{model}. ") if len(analysis.models) > 1 else ""


def _sentence(test: Test, analysis: Analysis) -> list[Span]:
    if test.p is None or test.p_adjusted is None:
        return []
    scale = analysis.scale
    estimate = tables.estimate_of(test)
    verdict = "significant" if test.found else "not significant"
    if isinstance(test, Comparison):
        opening = f"The difference of “{test.variant}” from “{test.baseline}” was {verdict}"
    else:
        opening = f"The {_KINDS[test.kind].format(tables.name_of(test, analysis))} was {verdict}"
    if estimate is not None:
        opening += f": {notation.amount(estimate, scale)} {notation.unit(scale)}"
    interval = "anytime-valid 95% CI" if analysis.setting.sequential else "95% CI"
    parts: list[tuple[Span, ...]] = [
        (f"{interval} {notation.bounds(test.interval, scale)}",) if test.interval else (),
        ("exact McNemar test",) if test.test == MCNEMAR else (),
        notation.statistic(test.statistic),
        (notation.P, notation.p_equals(test.p)),
        (*notation.ADJUSTED_P, notation.p_equals(test.p_adjusted)) if test.p_adjusted != test.p else (),
        notation.effect_size(test.statistic, estimate is None),
    ]
    return [opening, *(span for part in parts if part for span in (", ", *part)), ". "]
