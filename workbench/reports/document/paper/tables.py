"""One measure's means and tests as APA tables."""

import itertools
from collections.abc import Callable, Sequence
from typing import TypeVar

from workbench.analysis.analysis import Analysis
from workbench.analysis.levels import factor_levels, shown_variants
from workbench.analysis.values import Cell, Comparison, Effect, EffectKind, StatisticKind
from workbench.reports.document.blocks import ReportDocument, Span, Spanner, TableRow, Text, italic
from workbench.reports.document.paper import notation
from workbench.reports.text.claims.effects import EFFECT_WORDS, name_in_full
from workbench.reports.text.method.named_tests import second_tests, source_of_p
from workbench.runs.results import MeasureResults
from workbench.system.text.phrases import count, listing

Test = Comparison | Effect
Line = TypeVar("Line", bound=Cell | Test)

_COHEN = "Cohen, J. (1988). Statistical power analysis for the behavioral sciences (2nd ed.). Erlbaum."
_GREENHOUSE = (
    "Greenhouse, S. W., & Geisser, S. (1959). On methods in the analysis of profile data. Psychometrika, 24(2), 95–112."
)
_N = (italic("n"),)


def add_means(paper: ReportDocument, measure: MeasureResults, title: str) -> None:
    analysis = measure.analysis
    scale = analysis.scale
    pairs = measure.evidence.pairs

    def row(cell: Cell) -> list[Text]:
        figures = [notation.amount(cell.mean, scale), notation.amount(cell.deviation, scale)]
        cells: list[Text] = [cell.variant, f"{cell.n:,}", *figures, notation.bounds(cell.interval, scale)]
        if pairs:
            own = pairs[cell.model, cell.variant]
            cells += (f"{number:,}" for number in (own.wins, own.ties, own.losses))
        return cells

    shown = [analysis.cell(*whose) for whose in itertools.product(analysis.models, shown_variants(analysis))]
    columns: list[Text] = [analysis.setting.compared.capitalize(), _N, (italic("M"),), (italic("SD"),), "95% CI"]
    note: list[Span] = [*_N, " counts items. An item’s repeats and turns were averaged first."]
    if analysis.setting.fixed_items:
        note = [*_N, " counts replies."]
    if scale.percent:
        note.append(" Scores are in per cent.")
    if pairs:
        shown = [cell for cell in shown if (cell.model, cell.variant) in pairs]
        columns += ["Wins", "Ties", "Losses"]
        note.append(f" Each reply was judged against that of {analysis.baseline}. A tie counts half, so 50 is a draw.")
    note.append(_about_intervals(analysis))
    heading = f"{title}: Means and Standard Deviations by {analysis.setting.compared.capitalize()}"
    paper.add_table(heading, columns, _by_model(analysis, shown, row), note=tuple(note))


def add_tests(paper: ReportDocument, measure: MeasureResults, tests: Sequence[Test], *, title: str) -> None:
    """The tests are all comparisons, or all effects."""
    analysis = measure.analysis
    scale = analysis.scale

    def row(test: Test) -> list[Text]:
        return [
            name_of(test, analysis),
            f"{test.n:,}",
            notation.amount(estimate_of(test), scale),
            notation.bounds(test.interval, scale),
            statistic_or_test(test) or notation.NOTHING,
            notation.p_value(test.p),
            notation.p_value(test.p_adjusted),
            notation.effect_size(test.statistic, estimate_of(test) is None) or notation.NOTHING,
        ]

    are_effects = isinstance(tests[0], Effect)
    first, third = ("Effect", "Estimate") if are_effects else ("Comparison", "Difference")
    columns: list[Text] = [
        first,
        _N,
        third,
        f"{analysis.confidence(tests[0])} CI",
        "Statistic",
        (notation.P,),
        notation.ADJUSTED_P,
        "Effect size",
    ]
    note = (
        f"{third}s are in {notation.unit(scale) or scale.unit_in_words}. ",
        *_about_tests(paper, tests),
        *_about_correction(measure, are_effects),
        _about_intervals(analysis),
        *_about_named_tests(tests),
    )
    heading = f"{title}: {'Tests of the Effects' if are_effects else 'Paired Comparisons'}"
    paper.add_table(heading, columns, _by_model(analysis, tests, row), note=note)


def statistic_or_test(test: Test) -> tuple[Span, ...]:
    """A statistic stands only beside its own p. Where another test gave the p, that is named in its place."""
    if notation.has_another_p(test.statistic, test.p):
        return (source_of_p(test),)
    return notation.statistic(test.statistic)


def estimate_of(test: Test) -> float | None:
    return test.difference if isinstance(test, Comparison) else test.estimate


def name_of(test: Test, analysis: Analysis) -> str:
    if isinstance(test, Comparison):
        return f"{test.variant} − {test.baseline}"
    if test.kind is EffectKind.MAIN and test.estimate is not None:
        first, second = factor_levels(analysis.variants, analysis.setting.factors)[test.name]
        return f"{test.name} ({second} − {first})"
    return EFFECT_WORDS[test.kind].in_a_paper or name_in_full(test, analysis)


def _by_model(analysis: Analysis, lines: Sequence[Line], row: Callable[[Line], list[Text]]) -> list[TableRow]:
    rows: list[TableRow] = []
    for model in dict.fromkeys(line.model for line in lines):
        if model and len(analysis.models) > 1:
            rows.append(Spanner(model))
        elif rows:
            rows.append(Spanner("Between the models"))
        rows += (row(line) for line in lines if line.model == model)
    return rows


def _about_tests(paper: ReportDocument, tests: Sequence[Test]) -> list[Span]:
    statistics = [test.statistic for test in tests if test.statistic]
    printed = [test.statistic for test in tests if not notation.has_another_p(test.statistic, test.p)]
    kinds = {statistic.kind for statistic in printed if statistic and statistic.values}
    names = list(dict.fromkeys(test.test for test in tests if test.test))
    said: list[Span] = []
    if any(isinstance(test, Effect) and test.kind is EffectKind.EQUIVALENCE for test in tests):
        said += ["Each ", notation.P, f" is the larger of the two against the margin’s ends. Test: {listing(names)}. "]
    elif names:
        said += ["The ", notation.P, f" values are two-sided where a test has a direction. Test: {listing(names)}"]
        if seconds := second_tests(tests):
            others = listing([f"the {second}" for second in seconds], "or")
            said += [f", or {others} where that was run too and gave the larger ", notation.P]
        said.append(". ")
    if StatisticKind.DISCORDANT in kinds:
        said += [italic("b"), " and ", italic("c"), " count the items that scored 1 only in the first-named "]
        said.append("condition, and only in the second; the exact test has no degrees of freedom. ")
    if StatisticKind.T in kinds:
        said += [italic("t"), " is the estimate over its standard error. "]
    if StatisticKind.F in kinds:
        paper.works.add(_GREENHOUSE)
        said += [italic("F"), " has corrected degrees of freedom (Greenhouse & Geisser, 1959). "]
    if StatisticKind.E_VALUE in kinds:
        said += [italic("E"), " is the betting test’s e-value, of which ", notation.P, " is the inverse. "]
    sized = [test for test in tests if test.statistic and test.statistic.size is not None]
    if any(estimate_of(test) is not None for test in sized):
        paper.works.add(_COHEN)
        said += [*notation.PAIRED_D, " is the mean of the items’ differences over their ", italic("SD")]
        said.append(" (Cohen, 1988). ")
    if any(estimate_of(test) is None for test in sized):
        said += [*notation.ETA_SQUARED, " is partial eta squared, for a joint test, which has no single estimate. "]
    if len(sized) < len(tests) or not all(statistic.values for statistic in statistics):
        said.append("A dash stands where the scores give no such figure. ")
    return said


def _about_named_tests(tests: Sequence[Test]) -> list[Span]:
    if not any(notation.has_another_p(test.statistic, test.p) for test in tests):
        return []
    said: list[Span] = [" Where a test is named in place of a statistic, the ", notation.P, " value is that test’s."]
    if any(test.units.wordings or test.units.clusters for test in tests):
        said.append(" A test over wordings or clusters is also made over single items, and the larger value counts.")
    return said


def _about_correction(measure: MeasureResults, are_effects: bool) -> list[Span]:
    analysis = measure.analysis
    method = "Bonferroni’s" if analysis.setting.sequential else "Holm’s"
    if are_effects and analysis.setting.question.asks_for_effects and not measure.evidence.must_pass:
        return [*notation.ADJUSTED_P, f" has {method} correction over the effects that were tested together."]
    if not are_effects and analysis.tested_together > 1:
        return [*notation.ADJUSTED_P, f" has {method} correction for {count(analysis.tested_together, 'comparison')}."]
    return ["The verdict follows ", *notation.ADJUSTED_P, "."]


def _about_intervals(analysis: Analysis) -> str:
    kind = "anytime-valid confidence interval" if analysis.setting.sequential else "confidence interval, not adjusted"
    return f" CI = {kind}."
