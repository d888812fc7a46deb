"""Scores and differences with their intervals, as charts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.analysis.analysis import Analysis
from workbench.analysis.item_parts import ItemPart
from workbench.analysis.levels import are_shown_as_levels, shown_variants
from workbench.analysis.second_views.pairs import PairsByCell
from workbench.analysis.stats.significance import holm
from workbench.analysis.values import Cell, Comparison, Interval, Scale, WordingScore
from workbench.reports.charts.chart_words import (
    TIES,
    about_whiskers,
    compared,
    measure_title,
    pairs_text,
    reference,
    size_text,
)
from workbench.reports.charts.figures import Axis, Mark, Rows, Sheet, Value
from workbench.reports.charts.score_sheets import (
    gap_text,
    interval_text,
    is_fixed,
    mean_text,
    p_heading,
    rakovan_table,
)
from workbench.reports.text.trial_words import wording_name
from workbench.store.runs.lookup import TrialFilter
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, first_words, p_text

_MOST_SPECKS = 5000
_FILLED = "A filled dot is unlikely to be chance, allowing for all the comparisons"


@dataclass(slots=True)
class _InRun:
    """A comparison among those of several runs."""

    run: str
    analysis: Analysis
    comparison: Comparison

    @property
    def name(self) -> str:
        return f"{self.run} – {self.comparison.variant}"


def score_axis(analysis: Analysis) -> Axis:
    scale = analysis.scale
    if scale.percent:
        return Axis(analysis.measure, scale.low, scale.high, 100, "%")
    return Axis(f"{analysis.measure} ({scale.currency})" if scale.currency else analysis.measure, scale.low, scale.high)


def row_colours(analysis: Analysis, names: Sequence[str]) -> list[int]:
    """An owner's prompts have the colours that they have as series, unless colour must tell models apart."""
    if not analysis.setting.is_an_owners or len(analysis.models) > 1 or analysis.wordings:
        return []
    variants = shown_variants(analysis)
    return [variants.index(name) for name in names]


def scores(analysis: Analysis) -> Rows:
    names = shown_variants(analysis)
    marks = [
        cell_mark(cell, analysis, names.index(cell.variant), analysis.models.index(cell.model))
        for cell in analysis.cells
        if cell.mean is not None
    ]
    chance = analysis.setting.chance
    lines = "lines" if analysis.setting.is_an_owners else "whiskers"
    caption = f"{about_whiskers(analysis)} Overlapping {lines} do not rule out a difference."
    specks = [_wording_mark(wording, analysis, names.index(wording.variant)) for wording in analysis.wordings]
    if len(specks) > _MOST_SPECKS:
        specks = []
    if specks:
        caption += " Each small dot is one wording. It has only its own share of the items, so luck moves it too."
    return Rows(
        f"{measure_title(analysis)} by {compared(analysis)}",
        caption,
        names,
        analysis.models,
        score_axis(analysis),
        marks,
        bars=not specks and not analysis.scale.is_stated,
        line=(chance, "guessing") if chance else None,
        specks=specks,
        row_colours=row_colours(analysis, names),
    )


def preferences(analysis: Analysis, pairs: PairsByCell) -> Rows:
    """The baseline stands at a half by definition, so it is a line and has no bar."""
    whole = scores(analysis)
    place = whole.names.index(analysis.baseline)

    def without_baseline(marks: Sequence[Mark]) -> list[Mark]:
        return [replace(mark, y=mark.y - (mark.y > place)) for mark in marks if mark.y != place]

    def with_counts(mark: Mark) -> Mark:
        own = pairs.get((analysis.models[mark.series], whole.names[int(mark.y)]))
        return replace(mark, text=pairs_text(own)) if own else mark

    marks = without_baseline([with_counts(mark) for mark in whole.marks])
    specks = without_baseline(whole.specks)
    names = [name for name in whole.names if name != analysis.baseline]
    return replace(
        whole,
        title=f"{measure_title(analysis)}: how often it is preferred to {analysis.baseline}",
        caption=f"{TIES} {about_whiskers(analysis)}",
        names=names,
        row_colours=row_colours(analysis, names),
        marks=marks,
        specks=specks,
        line=(0.5, "a draw"),
    )


def differences(analysis: Analysis) -> Rows:
    names = [name for name in shown_variants(analysis) if name != analysis.baseline]
    marks = [
        _comparison_mark(comparison, analysis, names.index(comparison.variant), analysis.models.index(comparison.model))
        for comparison in analysis.against_baseline
        if comparison.difference is not None
    ]
    caption = f"{about_whiskers(analysis, 'difference')} {_FILLED}."
    if analysis.setting.question.asks_for_effects:
        caption += " These come second to the main question, and are corrected among themselves."
    title = f"{measure_title(analysis)}: difference from {reference(analysis)}"
    plot = forest_plot(title, caption, names, analysis.models, analysis.scale, marks)
    return replace(plot, row_colours=row_colours(analysis, names))


def length_held_equal(analysis: Analysis, adjusted: list[Comparison]) -> Rows:
    caption = (
        "The difference that would be left if the replies were equally long, with 95% confidence. "
        "A second view only: tone can cause length, so the finding uses the plain difference. "
        "A wording whose replies are nearly always longer, or always shorter, is left out."
    )
    title = f"{measure_title(analysis)}: difference from {reference(analysis)}, length held equal"
    return replace(differences(replace(analysis, comparisons=adjusted)), title=title, caption=caption)


def by_part(
    parts: Mapping[str, Analysis],
    model: str,
    column: str,
    *,
    items: Sequence[ItemPart] = (),
    harmed: Collection[tuple[str, str]] = (),
    pairs: Mapping[str, PairsByCell] | None = None,
) -> list[Rows]:
    """The variants are the series, and the parts are the rows. With `items`, the column is one of the data's.

    `harmed` has the part and the variant of each loss that the finding calls clear. `pairs` are those of a
    preference, by part.
    """
    parts = _corrected_together(parts, model)
    first = next(iter(parts.values()))
    cells = []
    gaps = []
    variants = shown_variants(first)
    for row, (part, analysis) in enumerate(parts.items()):
        turn = int(part) if part.isdecimal() else None
        where: dict[str, object] = {"group": part} if column == "group" else {"turn": turn}
        if items:
            where = {"positions": tuple(sorted(items[row].items))}
        counts = pairs[part] if pairs else {}
        for cell in analysis.cells:
            if cell.model == model and cell.mean is not None and not is_fixed(cell, analysis):
                mark = cell_mark(cell, analysis, row, variants.index(cell.variant), **where)
                own = counts.get((model, cell.variant))
                cells.append(replace(mark, text=pairs_text(own)) if own else mark)
        for comparison in analysis.comparisons:
            if comparison.model == model and comparison.difference is not None:
                shown = _with_its_bars_range(comparison, analysis)
                mark = _comparison_mark(shown, analysis, row, variants.index(comparison.variant), **where)
                gaps.append(replace(mark, strength=1) if (part, comparison.variant) in harmed else mark)
    names = [first_words(part, 60) if items or column == "group" else f"Turn {part}" for part in parts]
    caption = f"{about_whiskers(first)} For exploring: among many parts, some will differ by luck."
    draw = None
    if first.setting.baseline_is_a_draw:
        draw = 0.5, reference(first)
        caption = f"{TIES} {caption}"
    title = f"by {column}"
    measure = first.measure if column == "turn" and not items else measure_title(first)
    figures = [Rows(f"{measure} {title}", caption, names, variants, score_axis(first), cells, line=draw)]
    if gaps:
        title = f"{measure}: difference from {reference(first)} {title}"
        caption = f"{about_whiskers(first, 'difference')} {_FILLED} in this chart."
        figures.append(forest_plot(title, caption, names, variants, first.scale, gaps))
    return [replace(figure, is_ordered=are_shown_as_levels(first)) for figure in figures]


def _with_its_bars_range(comparison: Comparison, analysis: Analysis) -> Comparison:
    """A difference from a draw is the variant's own score less a half, so the two have one range."""
    interval = analysis.cell(comparison.model, comparison.variant).interval
    if not analysis.setting.baseline_is_a_draw or interval is None:
        return comparison
    return replace(comparison, interval=Interval(interval.low - 0.5, interval.high - 0.5))


def _corrected_together(parts: Mapping[str, Analysis], model: str) -> dict[str, Analysis]:
    """With only that model's comparisons, each corrected for those of all the parts."""
    own = {part: [pair for pair in one.comparisons if pair.model == model] for part, one in parts.items()}
    adjusted = iter(holm([1 if pair.p is None else pair.p for pairs in own.values() for pair in pairs]))
    corrected = {}
    for part, pairs in own.items():
        together = []
        for pair, p in zip(pairs, adjusted, strict=False):
            together.append(pair if pair.p is None else replace(pair, p_adjusted=p))
        corrected[part] = replace(parts[part], comparisons=together)
    return corrected


def overview(analyses: Sequence[tuple[str, Analysis]], in_doubt: Collection[Comparison] = ()) -> list[Rows | Sheet]:
    """Several runs as one study, so the correction is over all their comparisons. Those `in_doubt` show nothing."""
    if len({_comparable(one) for _, one in analyses}) > 1:
        raise UserError("These runs' main measures are on different scales. Tick only runs that measure alike.")
    made = []
    for run, analysis in analyses:
        made += [_InRun(run, analysis, pair) for pair in analysis.against_baseline if pair.p is not None]
    adjusted = holm([1 if test.comparison in in_doubt else test.comparison.p or 0 for test in made])
    for test, p in zip(made, adjusted, strict=True):
        test.comparison = replace(test.comparison, p_adjusted=p)
    names = list(dict.fromkeys(test.name for test in made))
    models = list(dict.fromkeys(test.comparison.model for test in made))
    marks = []
    for test in made:
        series = models.index(test.comparison.model)
        mark = _comparison_mark(test.comparison, test.analysis, names.index(test.name), series)
        marks.append(replace(mark, leads_to=None))
    found = sum(test.comparison.found for test in made)
    caption = (
        f"Each variant minus its run's baseline. {_FILLED} of all these runs (Holm), and no check put it in doubt."
    )
    title = (
        f"{found or 'None'} of {count(len(made), 'comparison')} {'show' if found > 1 else 'shows'} a clear difference"
    )
    forest = forest_plot(title, caption, names, models, analyses[0][1].scale, marks)
    if not analyses[0][1].scale.percent:
        return [forest]
    rows: list[list[Value]] = []
    for run, analysis in analyses:
        own = [test.comparison for test in made if test.analysis is analysis]
        rows += ([run, *row] for row in rakovan_table(replace(analysis, comparisons=own)).rows)
    table = rakovan_table(analyses[0][1])
    return [forest, replace(table, columns=["Run", *table.columns], rows=rows)]


def _comparable(analysis: Analysis) -> object:
    """What must be the same for two differences to stand on one axis."""
    scale = analysis.scale
    return scale.unit if scale.open_ended else scale, analysis.setting.direction


def forest_plot(
    title: str, caption: str, names: Sequence[str], series: Sequence[str], scale: Scale, marks: list[Mark]
) -> Rows:
    ends: Iterable[float] = (abs(end) for mark in marks for end in mark.interval or (mark.x,))
    reach = 1.1 * max(ends, default=0) or scale.span / 10
    unit = scale.unit or scale.currency
    axis = Axis(f"Difference in {unit}" if unit else "Difference", -reach, reach, 100 if scale.percent else 1)
    return Rows(title, caption, names, series, axis, marks, bars=False, line=(0, "no difference"))


def cell_mark(cell: Cell, analysis: Analysis, row: int, series: int, **where: object) -> Mark:
    mean = mean_text(cell, analysis.scale)
    bounds = interval_text(cell, analysis)
    size = count(cell.n, analysis.setting.item)
    tip = f"{cell.variant}\n{cell.model}\n{mean} of {size}\n{analysis.interval_name}: {bounds or 'none'}"
    interval = None if is_fixed(cell, analysis) else cell.interval
    return Mark(
        cell.mean or 0,
        row,
        f"{mean}   {size_text(cell.n, analysis)}",
        tip,
        series,
        interval,
        1,
        _behind(cell, analysis, where),
    )


def _wording_mark(wording: WordingScore, analysis: Analysis, row: int) -> Mark:
    model = analysis.models.index(wording.model)
    name = wording_name(wording.wording)
    tip = (
        f"{wording.variant}, {name}\n{wording.model}\n{analysis.scale.mean(wording.mean)} of {count(wording.n, 'item')}"
    )
    trials = TrialFilter(analysis.variants.index(wording.variant), model, wording=wording.wording)
    return Mark(wording.mean, row, name, tip, model, leads_to=trials)


def _comparison_mark(comparison: Comparison, analysis: Analysis, row: int, series: int, **where: object) -> Mark:
    gap = gap_text(comparison, analysis.scale)
    tip = f"{comparison.variant} minus {comparison.baseline}\n{comparison.model}\n{gap} {analysis.scale.unit}"
    tip += "" if comparison.p_adjusted is None else f"\n{p_heading(analysis)}: {p_text(comparison.p_adjusted)}"
    trials = _behind(comparison, analysis, where | {"disagreeing": True})
    return Mark(
        comparison.difference or 0,
        row,
        f"{gap}   {size_text(comparison.n, analysis)}",
        tip,
        series,
        comparison.interval,
        comparison.found,
        trials,
    )


def _behind(figures: Cell | Comparison, analysis: Analysis, where: Mapping[str, object]) -> TrialFilter:
    return TrialFilter(analysis.variants.index(figures.variant), analysis.models.index(figures.model), **where)  # type: ignore[arg-type]
