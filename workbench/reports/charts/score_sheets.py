"""Scores and differences with their intervals, as tables."""

from collections.abc import Sequence
from typing import TypeVar

from workbench.analysis.analysis import Analysis
from workbench.analysis.evidence import Evidence
from workbench.analysis.levels import shown_variants
from workbench.analysis.second_views.pairs import PairsByCell
from workbench.analysis.values import Cell, Comparison, Effect, Scale
from workbench.reports.charts.chart_words import compared, items_heading, measure_title, reference
from workbench.reports.charts.figures import Sheet, Value
from workbench.reports.text.claims.effects import EFFECT_WORDS, name_in_full
from workbench.studies.rakovan import wald
from workbench.system.text.phrases import p_text

Line = TypeVar("Line", Cell, Comparison)


def p_heading(analysis: Analysis) -> str:
    return analysis.p_name[0].upper() + analysis.p_name[1:]


def is_fixed(cell: Cell, analysis: Analysis) -> bool:
    """Whether its score is what it is by definition, and so in no doubt."""
    return analysis.setting.baseline_is_a_draw and cell.variant == analysis.baseline


def interval_text(cell: Cell, analysis: Analysis) -> str:
    return "" if is_fixed(cell, analysis) else " to ".join(map(analysis.scale.mean, cell.interval or ()))


def cell_table(analysis: Analysis, pairs: PairsByCell | None = None) -> Sheet:
    """`pairs` are those of a preference."""
    rows: list[list[Value]] = []
    for cell in _shown(analysis.cells, analysis):
        mean = "–" if is_fixed(cell, analysis) else mean_text(cell, analysis.scale)
        row: list[Value] = [cell.model, cell.variant, cell.n]
        if pairs:
            own = pairs.get((cell.model, cell.variant))
            row += (own.wins, own.ties, own.losses) if own else ("–", "–", "–")
        rows.append([*row, mean, interval_text(cell, analysis)])
    counts = ["Won", "Tied", "Lost"] if pairs else []
    columns = [*_headings(analysis), items_heading(analysis), *counts]
    columns += [analysis.measure, analysis.interval_name.capitalize()]
    title = f"{measure_title(analysis)} by {compared(analysis)}"
    caption = f"An {analysis.setting.item}'s repeats and turns are averaged first."
    if analysis.setting.baseline_is_a_draw:
        caption += f" {analysis.baseline} is the one to beat: a win counts 100%, a tie 50% and a loss 0%."
    return Sheet(title, caption, columns, rows)


def comparison_table(analysis: Analysis) -> Sheet:
    is_every_pair = analysis.setting.question.compares_every_pair
    rows = []
    for comparison in _shown(analysis.comparisons, analysis):
        name = f"{comparison.variant} − {comparison.baseline}" if is_every_pair else comparison.variant
        rows.append(_test_row(comparison, name, comparison.difference, analysis.scale))
    columns = [*_headings(analysis), *_test_columns("Difference", analysis.interval_name, analysis)]
    verdict = f"The verdict follows the {analysis.p_name}"
    if analysis.tested_together > 1:
        verdict += f", which allows for {analysis.tested_together} comparisons"
    caption = f"Differences are in {analysis.scale.unit_in_words}. {verdict}."
    if is_every_pair:
        return Sheet(f"{measure_title(analysis)}: every pair", caption, [columns[0], "Pair", *columns[2:]], rows)
    return Sheet(f"{measure_title(analysis)}: difference from {reference(analysis)}", caption, columns, rows)


def effect_table(analysis: Analysis) -> Sheet:
    rows = []
    for effect in analysis.effects:
        name = EFFECT_WORDS[effect.kind].in_a_table or name_in_full(effect, analysis)
        rows.append(_test_row(effect, name, effect.estimate, analysis.scale))
    columns = ["Model", "Effect", *_test_columns("Estimate", analysis.interval_of(analysis.effects[0]), analysis)]
    caption = (
        f"Estimates are in {analysis.scale.unit_in_words}; a test of more than two levels at once has none. "
        f"The verdict follows the {analysis.p_name}."
    )
    return Sheet(f"{measure_title(analysis)}: effects", caption, columns, rows)


def _test_columns(estimate: str, interval: str, analysis: Analysis) -> list[str]:
    return [items_heading(analysis), estimate, interval.capitalize(), "p", p_heading(analysis), "Test"]


def _test_row(test: Comparison | Effect, name: str, estimate: float | None, scale: Scale) -> list[Value]:
    size = "" if estimate is None else scale.signed(estimate)
    bounds = " to ".join(map(scale.points, test.interval or ()))
    return [test.model, name, test.n, size, bounds, p_text(test.p), p_text(test.p_adjusted), test.test]


def _shown(lines: Sequence[Line], analysis: Analysis) -> list[Line]:
    """Model by model, with the variants in the order of the charts."""
    places = {name: place for place, name in enumerate(shown_variants(analysis))}
    return sorted(lines, key=lambda line: (analysis.models.index(line.model), places[line.variant]))


def rakovan_table(analysis: Analysis) -> Sheet:
    ours = {(comparison.model, comparison.variant): comparison for comparison in analysis.against_baseline}
    rows: list[list[Value]] = []
    for cell in _shown(analysis.cells, analysis):
        his = "" if cell.mean is None else f"{cell.mean * 100:.1f} ± {wald.wald_margin(cell.mean, cell.n) * 100:.1f}"
        verdicts = ["baseline" if cell.variant == analysis.baseline else "", "", ""]
        comparison = ours.get((cell.model, cell.variant))
        if comparison and comparison.difference is not None:
            apart = wald.apart(cell, analysis.cell(cell.model, analysis.baseline))
            verdicts = [_verdict(apart), gap_text(comparison, analysis.scale), _verdict(comparison.found)]
        rows.append([cell.model, cell.variant, cell.n, his, *verdicts])
    caption = (
        "By overlap, as in Rakovan's thesis: significant when the Wald interval does not overlap the baseline's. "
        "By paired test, which the finding uses: significant when the corrected p is under 0.05. The difference is in "
        "points, with its confidence interval."
    )
    columns = [*_headings(analysis), items_heading(analysis), f"{analysis.measure}, %"]
    columns += ["By overlap", "Difference", "By paired test"]
    return Sheet("Overlapping intervals against the paired test", caption, columns, rows)


def gap_text(comparison: Comparison, scale: Scale) -> str:
    bounds = f" ({' to '.join(map(scale.points, comparison.interval))})" if comparison.interval else ""
    return scale.signed(comparison.difference or 0) + bounds


def _headings(analysis: Analysis) -> list[str]:
    return [analysis.setting.held_fixed.capitalize(), analysis.setting.compared.capitalize()]


def mean_text(cell: Cell, scale: Scale) -> str:
    return "" if cell.mean is None else scale.mean(cell.mean)


def _verdict(significant: bool) -> str:
    return "significant" if significant else "not significant"


def main_tables(evidence: Evidence) -> list[Sheet]:
    analysis = evidence.analysis
    tables = [cell_table(analysis, evidence.pairs)]
    if analysis.effects:
        tables.append(effect_table(analysis))
    if analysis.comparisons:
        tables.append(comparison_table(analysis))
    return tables
