"""The Results section of a run's report."""

from collections.abc import Sequence

from workbench.analysis.advice import by_order_warnings
from workbench.analysis.questions import shown_variants
from workbench.analysis.values import Analysis, Comparison
from workbench.reports import score_figures
from workbench.reports.adherence import Adherence
from workbench.reports.advising import advice_on
from workbench.reports.figures import Figure
from workbench.reports.paper import notation, tables
from workbench.reports.paper.blocks import Bullet, Heading, Italic, Paper, Picture, Span
from workbench.reports.paper.tables import Test
from workbench.reports.report import in_parts, report_figures
from workbench.runs.results import MeasureResults, Results
from workbench.system.phrasing import listing

_MOST_IN_SENTENCES = 8  # tests of one model; more are left to their table


def add_results(paper: Paper, results: Results, adherence: Adherence) -> None:
    paper.add(Heading("Results"))
    if results.provisional:
        paper.say("The run was not finished, so every figure here is provisional.")
    main, *others = results.measures
    of_others = [score_figures.scores(each.analysis) for each in others]
    main_figures = [figure for figure in report_figures(results) if figure not in of_others]
    paper.add(Heading(f"Main Measure: {adherence.title_of(main.name)}", 2))
    _add_measure(paper, main, adherence, main_figures)
    for measure, figure in zip(others, of_others, strict=True):
        role = "Check That Had to Be Passed" if measure.evidence.must_pass else "Secondary Measure"
        paper.add(Heading(f"{role}: {adherence.title_of(measure.name)}", 2))
        _add_measure(paper, measure, adherence, [figure] if figure.marks else [])


def add_decision(paper: Paper, results: Results) -> None:
    advice = advice_on(results) if results.needs_deciding else []
    if advice:
        paper.add(Heading("All Measures Weighed Together", 2))
    for each in advice:
        paper.say(_for_model(each.model, results.analysis), " ".join([each.headline, *each.sentences]))


def add_cautions(paper: Paper, results: Results) -> None:
    paper.add(Heading("Limitations", 2))
    paper.say("The results hold for these items and models.", " Tonebench also noted:" if results.cautions else "")
    paper.add(*map(Bullet, results.cautions))


def _add_measure(paper: Paper, measure: MeasureResults, adherence: Adherence, figures: Sequence[Figure]) -> None:
    analysis = measure.analysis
    title = adherence.title_of(measure.name)
    places = {name: place for place, name in enumerate(shown_variants(analysis))}
    comparisons = sorted(analysis.comparisons, key=lambda each: places[each.variant])
    asks_for_effects = analysis.setting.asks_for_effects
    planned: Sequence[Test] = analysis.effects if asks_for_effects else comparisons
    further: Sequence[Test] = comparisons if asks_for_effects else analysis.effects

    paper.say(f"{paper.next_table} shows the means and standard deviations.")
    tables.add_means(paper, measure, title)
    if planned:
        for model in analysis.models:
            _add_finding(paper, measure, model, [test for test in planned if test.model == model])
        paper.say(f"{paper.next_table} has {'the test' if len(planned) == 1 else 'every test'}.")
        tables.add_tests(paper, measure, planned, title)
    if further:
        subject = f"compares each variant with {analysis.baseline}"
        if not asks_for_effects:
            subject = "tests whether the differences among the variants depend on the model"
        paper.say(f"As a secondary analysis, {paper.next_table} {subject}.")
        tables.add_tests(paper, measure, further, title)
    _add_figures(paper, [part for figure in figures for part in in_parts(figure)])


def _add_finding(paper: Paper, measure: MeasureResults, model: str, tests: Sequence[Test]) -> None:
    analysis = measure.analysis
    finding = next(each for each in measure.findings if each.model == model)
    voided = [text for (whose, _), text in by_order_warnings(measure.evidence).items() if whose == model]
    said: list[Span] = [f"{each} " for each in (finding.headline, *voided) if each]
    if not voided and len(tests) <= _MOST_IN_SENTENCES:
        said += (span for test in tests for span in _sentence(test, analysis))
    if said:
        paper.say(_for_model(model, analysis), *said, finding.scope)


def _for_model(model: str, analysis: Analysis) -> Span:
    return Italic(f"{model}. ") if len(analysis.models) > 1 else ""


def _sentence(test: Test, analysis: Analysis) -> list[Span]:
    if test.p is None or test.p_adjusted is None:
        return []
    scale = analysis.scale
    estimate = tables.estimate_of(test)
    verdict = "significant" if test.found else "not significant"
    if isinstance(test, Comparison):
        opening = f"The difference of {test.variant} from {test.baseline} was {verdict}"
    else:
        opening = f"The test of “{tables.name_of(test, analysis)}” was {verdict}"
    if estimate is not None:
        opening += f": {notation.amount(estimate, scale)} {notation.unit(scale)}"
    parts: list[tuple[Span, ...]] = [
        (f"95% CI {notation.bounds(test.interval, scale)}",) if test.interval else (),
        notation.statistic(test.statistic),
        (notation.P, notation.p_equals(test.p)),
        (*notation.ADJUSTED_P, notation.p_equals(test.p_adjusted)) if test.p_adjusted != test.p else (),
        notation.effect_size(test.statistic, estimate is None),
    ]
    return [opening, *(span for part in parts if part for span in (", ", *part)), ". "]


def _add_figures(paper: Paper, figures: Sequence[Figure]) -> None:
    first = len(paper.figures) + 1
    numbers = [str(number) for number in range(first, first + len(figures))]
    if len(numbers) == 1:
        paper.say(f"Figure {first} shows these results.")
    elif numbers:
        paper.say(
            f"Figures {listing(numbers) if len(numbers) == 2 else f'{first} to {numbers[-1]}'} show these results."
        )
    for figure in figures:
        paper.add(Picture(paper.next_figure, figure))
