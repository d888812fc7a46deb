"""Scores and differences with their intervals, as tables."""

from collections.abc import Sequence
from typing import TypeVar

from workbench.analysis.analysis import Analysis
from workbench.analysis.levels import shown_variants
from workbench.analysis.values import Cell, Comparison, Scale
from workbench.reports.charts.figures import Sheet, Value
from workbench.reports.text.claims.effects import EFFECT_WORDS
from workbench.studies.rakovan import wald

Line = TypeVar("Line", Cell, Comparison)


def p_text(p: float | None) -> str:
    return "" if p is None else "< 0.001" if p < 0.001 else f"{p:.3f}"


def cell_table(analysis: Analysis) -> Sheet:
    scale = analysis.scale
    rows: list[list[Value]] = [
        [cell.model, cell.variant, cell.n, mean_text(cell, scale), " to ".join(map(scale.mean, cell.interval or ()))]
        for cell in _shown(analysis.cells, analysis)
    ]
    columns = [*_headings(analysis), "Items", analysis.measure, analysis.interval_name.capitalize()]
    return Sheet(
        f"{analysis.measure} by {analysis.setting.compared}",
        "An item's repeats and turns are averaged first.",
        columns,
        rows,
    )


def comparison_table(analysis: Analysis) -> Sheet:
    points = analysis.scale.points
    rows: list[list[Value]] = [
        [
            *(
                each.model,
                _pair_name(each, analysis),
                each.n,
                "" if each.difference is None else _signed(points(each.difference)),
            ),
            *(" to ".join(map(points, each.interval or ())), p_text(each.p), p_text(each.p_adjusted), each.test),
        ]
        for each in _shown(analysis.comparisons, analysis)
    ]
    columns = [
        *_headings(analysis),
        "Items",
        "Difference",
        analysis.interval_name.capitalize(),
        "p",
        "Adjusted p",
        "Test",
    ]
    correction = "Bonferroni's" if analysis.setting.sequential else "Holm's"
    verdict = "The verdict follows the adjusted p"
    if analysis.tested_together > 1:
        verdict += f" ({correction} correction for {analysis.tested_together} comparisons)"
    caption = f"Differences are in {analysis.scale.unit}. {verdict}."
    if analysis.setting.question.compares_every_pair:
        return Sheet(f"{analysis.measure}: every pair", caption, [columns[0], "Pair", *columns[2:]], rows)
    return Sheet(f"{analysis.measure}: difference from {analysis.baseline}", caption, columns, rows)


def effect_table(analysis: Analysis) -> Sheet:
    points = analysis.scale.points
    rows: list[list[Value]] = []
    for each in analysis.effects:
        estimate = "" if each.estimate is None else _signed(points(each.estimate))
        bounds = " to ".join(map(points, each.interval or ()))
        name = EFFECT_WORDS[each.kind].in_a_table or each.name
        rows.append([each.model, name, each.n, estimate, bounds, p_text(each.p), p_text(each.p_adjusted), each.test])
    columns = ["Model", "Effect", "Items", "Estimate", analysis.interval_name.capitalize(), "p", "Adjusted p", "Test"]
    caption = (
        f"Estimates are in {analysis.scale.unit}; a test of more than two levels at once has none. "
        "The verdict follows the adjusted p."
    )
    return Sheet(f"{analysis.measure}: effects", caption, columns, rows)


def _pair_name(each: Comparison, analysis: Analysis) -> str:
    return f"{each.variant} − {each.baseline}" if analysis.setting.question.compares_every_pair else each.variant


def _shown(lines: Sequence[Line], analysis: Analysis) -> list[Line]:
    """Model by model, with the variants in the order of the charts."""
    places = {name: place for place, name in enumerate(shown_variants(analysis))}
    return sorted(lines, key=lambda each: (analysis.models.index(each.model), places[each.variant]))


def rakovan_table(analysis: Analysis) -> Sheet:
    ours = {(each.model, each.variant): each for each in analysis.against_baseline}
    rows: list[list[Value]] = []
    for cell in _shown(analysis.cells, analysis):
        his = "" if cell.mean is None else f"{cell.mean * 100:.1f} ± {wald.wald_margin(cell.mean, cell.n) * 100:.1f}"
        verdicts = ["baseline" if cell.variant == analysis.baseline else "", "", ""]
        if (each := ours.get((cell.model, cell.variant))) and each.difference is not None:
            apart = wald.apart(cell, analysis.cell(cell.model, analysis.baseline))
            verdicts = [_verdict(apart), gap_text(each, analysis.scale), _verdict(each.found)]
        rows.append([cell.model, cell.variant, cell.n, his, *verdicts])
    caption = (
        "His: Wald intervals, and significant when they do not overlap the baseline's. "
        "Ours: the paired difference in points with its interval, and significant when the adjusted p is under 0.05."
    )
    columns = [*_headings(analysis), "Items", f"{analysis.measure}, %", "By his rule", "Difference", "By our rule"]
    return Sheet("Rakovan's table", caption, columns, rows)


def gap_text(each: Comparison, scale: Scale) -> str:
    bounds = f" ({' to '.join(map(scale.points, each.interval))})" if each.interval else ""
    return _signed(scale.points(each.difference or 0)) + bounds


def _headings(analysis: Analysis) -> list[str]:
    return [analysis.setting.held_fixed.capitalize(), analysis.setting.compared.capitalize()]


def _signed(points: str) -> str:
    return points if points.startswith("−") or not float(points) else f"+{points}"


def mean_text(cell: Cell, scale: Scale) -> str:
    return "" if cell.mean is None else scale.mean(cell.mean)


def _verdict(significant: bool) -> str:
    return "significant" if significant else "not significant"


def main_tables(analysis: Analysis) -> list[Sheet]:
    tables = [cell_table(analysis)]
    if analysis.effects:
        tables.append(effect_table(analysis))
    if analysis.comparisons:
        tables.append(comparison_table(analysis))
    return tables
