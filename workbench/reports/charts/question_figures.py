"""The chart that fits each planned question, and the table of a family's wordings."""

import itertools
import statistics
from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.analysis import Analysis
from workbench.analysis.levels import factor_levels, in_order, shown_variants
from workbench.analysis.setting import FirstChart
from workbench.analysis.values import Effect, EffectKind, Interval, WordingScore
from workbench.experiments.plan import Plan
from workbench.prompts import wording_of
from workbench.reports.charts import score_figures, score_sheets
from workbench.reports.charts.chart_words import measure_title
from workbench.reports.charts.figures import Axis, Figure, Mark, Rows, Scatter, Sheet, Value
from workbench.store.runs.lookup import TrialFilter
from workbench.system.text.phrases import p_text, shorten

_ROOM = 0.15  # above and below the marks, as a share of their range
_APART = 0.05  # between the marks of two series at one level


def main_charts(analysis: Analysis) -> list[Figure | Sheet]:
    """What answers the planned question comes first."""
    charts: list[Figure | Sheet] = []
    question = analysis.setting.question
    if question.first_chart is FirstChart.LINE:
        charts.append(trend_line(analysis))
    elif question.first_chart is FirstChart.INTERACTIONS:
        charts += interaction_plots(analysis)
    elif question.first_chart is FirstChart.MARGIN:
        return [within_margin(analysis), score_figures.scores(analysis)]
    elif question.compares_every_pair and analysis.comparisons:
        return [score_figures.scores(analysis), score_sheets.comparison_table(analysis)]
    if analysis.setting.by:
        charts.append(effect_by_part(analysis))
    charts.append(score_figures.scores(analysis))
    if analysis.comparisons:
        charts.append(score_figures.differences(analysis))
    return charts


def trend_line(analysis: Analysis) -> Scatter:
    order = analysis.setting.order
    marks = []
    for (series, model), (place, variant) in itertools.product(enumerate(analysis.models), enumerate(order)):
        cell = analysis.cell(model, variant)
        if cell.mean is not None:
            mark = score_figures.cell_mark(cell, analysis, place, series)
            marks.append(replace(mark, x=place, y=cell.mean, text=analysis.scale.mean(cell.mean)))
    caption = (
        f"Whiskers are {analysis.interval_name}s of each level by itself. The trend is tested item by item, so it can "
        "be clear although they overlap."
    )
    return _lines(
        f"{measure_title(analysis)} along the levels", caption, "Level", order, analysis.models, marks, analysis
    )


def effects_of_kinds(analysis: Analysis, kinds: Sequence[EffectKind]) -> Rows:
    """A row for each of these effects along the levels, with no title or caption."""
    marks = [
        _effect_mark(effect, analysis, kinds.index(effect.kind), analysis.models.index(effect.model))
        for effect in analysis.effects
        if effect.kind in kinds and effect.estimate is not None
    ]
    return score_figures.forest_plot("", "", kinds, analysis.models, analysis.scale, marks)


def within_margin(analysis: Analysis) -> Rows:
    margin = analysis.setting.margin
    names = [name for name in shown_variants(analysis) if name != analysis.baseline]
    marks = []
    for effect in analysis.effects:
        if effect.estimate is not None:
            mark = _effect_mark(effect, analysis, names.index(effect.name), analysis.models.index(effect.model))
            marks.append(replace(mark, strength=1) if _is_clearly_beyond(effect, analysis) else mark)
    caption = (
        f"The band is the margin of {analysis.scale.amount(margin)} either way. Whiskers are "
        f"{analysis.interval_of(analysis.effects[0])}s. A filled dot is clearly inside or outside the margin."
    )
    title = f"{measure_title(analysis)}: difference from {analysis.baseline}, against the margin"
    chart = score_figures.forest_plot(title, caption, names, analysis.models, analysis.scale, marks)
    reach = max(chart.axis.high if marks else 0, (1 + _ROOM) * margin)
    return replace(chart, axis=replace(chart.axis, low=-reach, high=reach), band=Interval(-margin, margin))


def _is_clearly_beyond(effect: Effect, analysis: Analysis) -> bool:
    margin = analysis.setting.margin
    for pair in analysis.against_baseline:
        if (pair.model, pair.variant) == (effect.model, effect.name) and pair.found and pair.interval:
            return pair.interval.low > margin or pair.interval.high < -margin
    return False


def effect_by_part(analysis: Analysis) -> Rows:
    parts = [effect for effect in analysis.effects if effect.kind is EffectKind.SIMPLE and effect.estimate is not None]
    names = list(dict.fromkeys(effect.value for effect in parts))
    series = list(dict.fromkeys(_series_of(effect, analysis) for effect in parts))
    marks = []
    for effect in parts:
        marks.append(
            _effect_mark(effect, analysis, names.index(effect.value), series.index(_series_of(effect, analysis)))
        )
    what = "change a step" if analysis.setting.question.has_order else f"difference from {analysis.baseline}"
    caption = (
        f"Item by item, with {analysis.interval_name}s. A filled dot is unlikely to be chance. Whether the parts "
        "differ from each other is a test of its own, which the headline gives."
    )
    title = f"{measure_title(analysis)}: {what}, by {shorten(analysis.setting.by, 40)}"
    return score_figures.forest_plot(
        title, caption, [shorten(name, 40) for name in names], series, analysis.scale, marks
    )


def _series_of(effect: Effect, analysis: Analysis) -> str:
    if analysis.setting.question.has_order:
        return effect.model
    return f"{effect.factors[0]}, {effect.model}" if len(analysis.models) > 1 else effect.factors[0]


def _effect_mark(effect: Effect, analysis: Analysis, row: int, series: int) -> Mark:
    scale = analysis.scale
    bounds = f" ({' to '.join(map(scale.points, effect.interval))})" if effect.interval else ""
    size = scale.signed(effect.estimate or 0) + bounds
    tip = f"{effect.name}\n{effect.model}\n{size} {scale.unit}\n"
    tip += f"{score_sheets.p_heading(analysis)}: {p_text(effect.p_adjusted)}"
    variant = None if analysis.setting.question.has_order else analysis.variants.index(effect.factors[0])
    trials = TrialFilter(variant, analysis.models.index(effect.model), positions=tuple(sorted(effect.items)) or None)
    text = f"{size}   n = {effect.n:,}"
    return Mark(effect.estimate or 0, row, text, tip, series, effect.interval, effect.found, trials)


def interaction_plots(analysis: Analysis) -> list[Scatter]:
    """One for each model and each pair of factors."""
    levels = {name: in_order(own) for name, own in factor_levels(analysis.variants, analysis.setting.factors).items()}
    return [
        _interaction_plot(analysis, model, {name: levels[name] for name in pair})
        for model in analysis.models
        for pair in itertools.combinations(levels, 2)
    ]


def _interaction_plot(analysis: Analysis, model: str, levels: dict[str, list[str]]) -> Scatter:
    across, lines = levels
    factors = analysis.setting.factors
    marks = []
    for (series, line), (place, level) in itertools.product(enumerate(levels[lines]), enumerate(levels[across])):
        own = [name for name in analysis.variants if (factors[name][across], factors[name][lines]) == (level, line)]
        cells = [analysis.cell(model, name) for name in own]
        means = [cell.mean for cell in cells if cell.mean is not None]
        if len(means) < len(cells):
            continue
        mean = statistics.fmean(means)
        text = analysis.scale.mean(mean)
        if len(cells) == 1:
            marks.append(
                replace(score_figures.cell_mark(cells[0], analysis, place, series), x=place, y=mean, text=text)
            )
        else:
            marks.append(Mark(place, mean, text, f"{level}, {line}\n{text}, the mean of {len(cells)} variants", series))
    has_whiskers = any(mark.interval for mark in marks)
    caption = f"If the lines run side by side, the effect of {across} does not depend on {lines}. " + (
        f"Whiskers are {analysis.interval_name}s." if has_whiskers else "The other factors are averaged."
    )
    title = f"{measure_title(analysis)}: {across} by {lines}" + (f" – {model}" if len(analysis.models) > 1 else "")
    series_names = [f"{lines}: {line}" for line in levels[lines]]
    return _lines(title, caption, across, levels[across], series_names, marks, analysis)


def _lines(
    title: str,
    caption: str,
    across: str,
    levels: Sequence[str],
    series: Sequence[str],
    marks: Sequence[Mark],
    analysis: Analysis,
) -> Scatter:
    scale = analysis.scale
    ends = [end for mark in marks for end in (mark.y, *(mark.interval or ()))] or [scale.low, scale.high]
    room = _ROOM * (max(ends) - min(ends)) or scale.span / 10
    up = replace(
        score_figures.score_axis(analysis), low=max(scale.low, min(ends) - room), high=min(scale.high, max(ends) + room)
    )
    step = min(_APART, 0.5 / len(series))
    spaced = [replace(mark, x=mark.x + step * (mark.series - (len(series) - 1) / 2)) for mark in marks]
    axis = Axis(across[:1].upper() + across[1:], -0.3, len(levels) - 0.7, names=levels)
    return Scatter(title, caption, axis, up, spaced, series, joined=True)


def wording_table(analysis: Analysis, model: str, plan: Plan | None) -> Sheet:
    places = {name: place for place, name in enumerate(shown_variants(analysis))}
    own = [wording for wording in analysis.wordings if wording.model == model]
    own.sort(key=lambda wording: (places[wording.variant], -wording.mean))
    rows: list[list[Value]] = [
        [wording.variant, wording.n, analysis.scale.mean(wording.mean), _text_of(wording, analysis, plan)]
        for wording in own
    ]
    caption = (
        "The highest first. Each wording has only its own share of the items, so their order is largely luck: "
        "test a wording on fresh items before you pick it."
    )
    columns = [analysis.setting.compared.capitalize(), "Items", analysis.measure, "Wording"]
    return Sheet(f"{measure_title(analysis)} by wording", caption, columns, rows)


def _text_of(score: WordingScore, analysis: Analysis, plan: Plan | None) -> str:
    name = score.model if analysis.setting.across_models else score.variant
    variant = next((planned for planned in plan.variants if planned.name == name), None) if plan else None
    if variant is None or not variant.other_wordings or not score.wording.isdecimal():
        return score.wording
    if variant.rotated:
        return f"{score.wording}. {', '.join(entries[int(score.wording) - 1] for entries in variant.rotated.values())}"
    return f"{score.wording}. {' '.join(wording_of(variant.wordings[int(score.wording) - 1].text).text.split())}"
