"""One comparison in a sentence, with its interval."""

from workbench.analysis.analysis import Analysis
from workbench.analysis.second_views.pairs import Pairs
from workbench.analysis.values import Comparison
from workbench.reports.text.claims.evidence import basis, either_way, way_on
from workbench.reports.text.claims.pairs import wins_and_losses
from workbench.reports.text.outcomes import has_no_right_answer
from workbench.system.text.phrases import count

_TOO_WIDE = 0.2  # an interval that spans this share of the scale tells next to nothing


def gap_between(variant: str, other: str, difference: float, analysis: Analysis) -> str:
    """Nothing scores where there is no right answer."""
    gap = f"{analysis.scale.amount(abs(difference))} {'above' if difference > 0 else 'below'}"
    is_same = analysis.scale.is_nothing(difference)
    if analysis.setting.baseline_is_a_draw and other == analysis.baseline:
        return f"{variant} is {'at' if is_same else gap} a draw with {other}"
    if not has_no_right_answer(analysis):
        return f"{variant} scored {'the same as' if is_same else gap} {other}"
    figure = "share" if analysis.setting.category else "mean"
    if is_same:
        return f"{variant} had the same {figure} as {other}"
    return f"{variant} had a {figure} {gap} that of {other}"


def observed(comparison: Comparison, analysis: Analysis, pairs: Pairs | None = None) -> str:
    """Its figures, with no word on what they show. `pairs` are the variant's, if it is a preference."""
    difference = comparison.difference
    scale = analysis.scale
    if difference is None:
        return f"No item has a score for both {comparison.variant} and {comparison.baseline} yet."
    said = gap_between(comparison.variant, comparison.baseline, difference, analysis)
    if pairs and comparison.baseline == analysis.baseline:
        said = f"{comparison.variant} {wins_and_losses(pairs)}. With ties shared evenly, {said}"
    if comparison.interval is None:
        return f"{said} (1 {analysis.setting.item})."
    low, high = map(scale.points, comparison.interval)
    return f"{said} ({analysis.interval_name} {low} to {high}, {basis(comparison, item=analysis.setting.item)})."


def sentence(comparison: Comparison, analysis: Analysis, pairs: Pairs | None = None) -> str:
    said = observed(comparison, analysis, pairs)
    scale = analysis.scale
    if comparison.difference is None:
        return said
    if comparison.interval is None:
        return f"{said} Too few {analysis.setting.item}s to tell."
    if comparison.found:
        return f"{said} That is unlikely to be chance."
    smallest = analysis.setting.smallest * scale.span
    if comparison.within(smallest):
        return f"{said} Any real difference is very likely under {scale.amount(smallest)}."
    if comparison.baseline_mean is None:  # it is people's, and their own section says what would settle it
        return f"{said} {_doubt(comparison, analysis)}"
    return f"{said} {_doubt(comparison, analysis)} {way_on(comparison, analysis)}"


def _doubt(comparison: Comparison, analysis: Analysis) -> str:
    assert comparison.interval
    low, high = comparison.interval
    scale = analysis.scale
    side = analysis.setting.side
    if low > 0 or high < 0:
        possible = f"as much as {scale.amount(max(high, -low))} {side(low)}"
        if analysis.tested_together > 1:
            opening = f"With {analysis.tested_together} comparisons made, that could be chance"
        else:
            opening = "That is borderline, and could be chance"
    else:
        possible = either_way(comparison.interval, analysis)
        if high - low > _TOO_WIDE * scale.span:
            opening = f"Too few {analysis.setting.counted} to tell"
        else:
            opening = "That could be chance"
            if scale.is_nothing(comparison.difference or 0):
                opening = "That does not show them equal"
    return f"{opening}: it may really be {possible}."


def alone(analysis: Analysis, model: str) -> str:
    cell = analysis.cell(model, analysis.baseline)
    scale = analysis.scale
    if cell.mean is None:
        return f"{cell.variant} has no scores yet."
    bounds = f"{analysis.interval_name} {' to '.join(map(scale.mean, cell.interval))}, " if cell.interval else ""
    scored = f"{cell.variant} scored {scale.mean(cell.mean)} ({bounds}{count(cell.n, 'item')})."
    return f"{scored} Add a second variant to compare wordings."
