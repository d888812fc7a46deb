"""Charts of outcomes that have no right answer: the shares of categories, and the spread of stated numbers."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.levels import are_shown_as_levels, shown_variants
from workbench.reports.charts import score_figures
from workbench.reports.charts.figures import Mark, Rows
from workbench.runs.results import MeasureResults, Results
from workbench.store.runs.lookup import TrialFilter

_MOST_DOTS = 200  # for one model and variant


def outcome_charts(results: Results, measure: MeasureResults) -> list[Rows]:
    """To stand in place of the plain chart of scores. Most measures have none."""
    if shares := results.shares_with(measure):
        return [_shares(shares, model) for model in measure.analysis.models] if measure is shares[0] else []
    return [_spread(measure)] if measure.analysis.scale.is_stated else []


def _shares(shares: Sequence[MeasureResults], model: str) -> Rows:
    """The variants are the series, so that each category's bars stand side by side."""
    first = shares[0]
    assert first.rated
    variants = shown_variants(first.analysis)
    shown = [share for share in shares if share is not shares[-1] or share.trials["score"].any()]
    marks = []
    for row, share in enumerate(shown):
        analysis = share.analysis
        for series, variant in enumerate(variants):
            cell = analysis.cell(model, variant)
            if cell.mean is not None:
                marks.append(score_figures.cell_mark(cell, analysis, row, series, parsed=analysis.setting.category))
    title = f"{first.rated.source.name}: how often each is chosen"
    if first.analysis.setting.is_after_follow_ups:
        title += " after the last follow-up"
    if len(first.analysis.models) > 1:
        title += f" – {model}"
    setting = first.analysis.setting
    caption = f"Whiskers are {first.analysis.interval_name}s; n counts {setting.counted}."
    if shown[-1] is shares[-1]:
        caption += f" “{shares[-1].analysis.setting.category}” has the replies that chose no category."
    axis = replace(score_figures.score_axis(first.analysis), title="Share of the replies")
    return Rows(
        title,
        caption,
        [share.analysis.setting.category for share in shown],
        variants,
        axis,
        marks,
        is_ordered=are_shown_as_levels(first.analysis),
    )


def _spread(measure: MeasureResults) -> Rows:
    analysis = measure.analysis
    means = score_figures.scores(analysis)
    dots = []
    marks = []
    for mark in means.marks:
        variant = means.names[int(mark.y)]
        model = analysis.models[mark.series]
        trials = measure.evidence.of_model(model)
        numbers = trials.loc[trials["variant"] == variant, "score"].dropna()
        marks.append(replace(mark, text=f"{mark.text}   median {analysis.scale.mean(numbers.median())}"))
        times = numbers.value_counts().sort_index()
        places = {round(step * (len(times) - 1) / (_MOST_DOTS - 1)) for step in range(_MOST_DOTS)}
        for place in sorted(places):
            number = float(times.index[place])
            text = analysis.scale.mean(number)
            tip = f"{variant}\n{model}\n{times.iloc[place]:,} of {len(numbers):,} replies gave {text}"
            behind = TrialFilter(analysis.variants.index(variant), mark.series, scores=(number, number))
            dots.append(Mark(number, mark.y, text, tip, mark.series, leads_to=behind))
    caption = (
        f"A large dot is the mean, with its {analysis.interval_name}; n counts {analysis.setting.counted}. "
        "Each small dot is a number that a reply gave."
    )
    room = analysis.scale.span / 25
    axis = replace(means.axis, low=means.axis.low - room, high=means.axis.high + room)
    return replace(means, caption=caption, axis=axis, marks=marks, specks=dots, bars=False)
