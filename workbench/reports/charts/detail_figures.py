"""Charts of what lies behind the scores: politeness, kinds of answer, and what each variant took."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from workbench.analysis.analysis import Analysis
from workbench.analysis.levels import in_order, shown_variants
from workbench.analysis.second_views.breakdowns import NO_ANSWER, Average, Band, Confusion, ScoreRange
from workbench.reports.charts.chart_words import compared, measure_title
from workbench.reports.charts.figures import Axis, Grid, Mark, Rows, Scatter
from workbench.reports.charts.score_figures import row_colours, score_axis
from workbench.store.runs.lookup import TrialFilter
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count

# A column of the trials: the chart's title, its axis, what to multiply by, and how to write a value.
AVERAGED: dict[str, tuple[str, str, float, Callable[[float], str]]] = {
    "cost": ("Cost of 1,000 replies", "US dollars for 1,000 calls", 1000, "${:,.3f}".format),
    "seconds": ("Time", "Seconds a call", 1, "{:.2f} s".format),
    "prompt_words": ("Prompt length", "Words", 1, "{:.1f}".format),
    "reply_words": ("Reply length", "Words", 1, "{:.1f}".format),
}


def politeness(bands: Sequence[Band], analysis: Analysis, scorer: str) -> Scatter:
    marks = []
    for band in bands:
        model = analysis.models.index(band.model)
        (low, high) = band.bounds
        scored = f"{analysis.scale.mean(band.mean)} of {count(band.n, 'item')}"
        tip = f"{band.model}\nPoliteness {low:.1f} to {high:.1f}\n{scored}"
        trials = TrialFilter(model=model, politeness=band.bounds)
        marks.append(Mark(band.politeness, band.mean, f"n = {band.n:,}", tip, 0, band.interval, leads_to=trials))
    caption = (
        f"Each dot pools the prompts, of any variant, in one tenth of politeness as {scorer} scores it; n counts "
        "items, and whiskers are 95% confidence intervals. Items differ too, so this shows no cause."
    )
    title = f"{measure_title(analysis)} against politeness"
    across = Axis("Politeness of the prompt", 0, 1)
    return Scatter(title, caption, across, score_axis(analysis), marks)


def outcomes(counts: Mapping[str, Mapping[str, int]], analysis: Analysis, model: str, words: Mapping[str, str]) -> Grid:
    """`words` has what the measure calls a status, where it has a word of its own."""
    statuses = list(next(iter(counts.values()), {}))
    columns = {words.get(status, status): TrialFilter(status=status) for status in statuses}
    rows = {variant: list(own.values()) for variant, own in counts.items()}
    return _shares(f"{measure_title(analysis)}: outcomes", "Outcome", rows, columns, analysis, model)


def distribution(
    counts: Mapping[str, Sequence[int]], bins: Sequence[ScoreRange], analysis: Analysis, model: str
) -> Grid:
    columns = {bin.name: TrialFilter(scores=bin.bounds) for bin in bins}
    return _shares(f"{measure_title(analysis)}: distribution", analysis.measure, counts, columns, analysis, model)


def _shares(
    title: str,
    across: str,
    counts: Mapping[str, Sequence[int]],
    columns: Mapping[str, TrialFilter],
    analysis: Analysis,
    model: str,
) -> Grid:
    most = max((n / sum(row) for row in counts.values() for n in row if n), default=1)
    marks = []
    variants = in_order(list(counts), analysis.setting.order)
    for y, variant in enumerate(variants):
        row = counts[variant]
        total = sum(row) or 1
        for x, (name, n) in enumerate(zip(columns, row, strict=True)):
            trials = replace(
                columns[name], variant=analysis.variants.index(variant), model=analysis.models.index(model)
            )
            tip = f"{variant}: {name}\n{n:,} of {count(total, 'reply', 'replies')}"
            share = n / total
            size = count(n, "reply", "replies") if analysis.setting.is_an_owners else f"n = {n:,}"
            text = f"{percent(share)}\n{size}"
            marks.append(Mark(x, y, text, tip, strength=share / most, leads_to=trials, value=share))
    compared = analysis.setting.compared
    titles = (compared.capitalize(), across)
    return Grid(title, f"The share of each {compared}'s replies.", variants, list(columns), titles, marks)


def confusion(matrix: Confusion, analysis: Analysis, model: str, variant: str) -> Grid:
    marks = []
    whose = (analysis.variants.index(variant), analysis.models.index(model))
    for y, (target, row) in enumerate(zip(matrix.targets, matrix.counts, strict=True)):
        for x, (answer, n) in enumerate(zip(matrix.answers, row, strict=True)):
            unread = answer == NO_ANSWER
            trials = TrialFilter(
                *whose, "invalid" if unread else None, target=target, parsed=None if unread else answer
            )
            tip = f"{n:,} of the {sum(row):,} replies whose right label is {target}\ngave: {answer}"
            shade = n / (sum(row) or 1) * (1 if answer == target else -1)
            marks.append(Mark(x, y, f"{n:,}", tip, strength=shade, leads_to=trials, value=n))
    titles = ("Right label", "The model's answer")
    return Grid(f"Confusion matrix: {variant}", "Counts of replies.", matrix.targets, matrix.answers, titles, marks)


def average(averages: Sequence[Average], analysis: Analysis, column: str) -> Rows:
    title, axis, factor, spell = AVERAGED[column]
    names = shown_variants(analysis)
    left_out = () if column == "reply_words" else analysis.setting.recorded
    names = [name for name in names if name not in left_out]
    marks = []
    for mean in averages:
        model = analysis.models.index(mean.model)
        value = mean.value * factor
        text = f"{spell(value)}   {count(mean.trials, 'reply', 'replies')}"
        tip = f"{mean.variant}\n{mean.model}\n{spell(value)}, the mean of {count(mean.trials, 'reply', 'replies')}"
        trials = TrialFilter(analysis.variants.index(mean.variant), model)
        marks.append(Mark(value, names.index(mean.variant), text, tip, model, leads_to=trials))
    top = 1.05 * max((mark.x for mark in marks), default=0) or 1
    caption = "Each is an average."
    if column == "cost":
        caption += " An earlier run's reply counts at its price; unknown prices and judging are left out."
    if left_out:
        caption += " Nothing was sent for the recorded replies, so they are left out."
    title = f"{title} by {compared(analysis)}"
    colours = row_colours(analysis, names)
    return Rows(title, caption, names, analysis.models, Axis(axis, 0, top), marks, row_colours=colours)
