"""The charts of conversations: how many answers still stand after each follow-up, and how politely a partner wrote."""

from dataclasses import replace

import pandas as pd

from workbench.analysis.levels import are_shown_as_levels, shown_variants
from workbench.analysis.stats.contrasts import mean_range
from workbench.analysis.stats.samples import ModelScores
from workbench.analysis.values import SHARE
from workbench.reports.charts.figures import Axis, Mark, Scatter, Sheet, Value
from workbench.runs.results import MeasureResults, Results
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count

_APART = 0.05  # between the marks of two variants at one follow-up


def still_standing(measure: MeasureResults) -> list[Scatter]:
    """One for each model, if the measure counts the follow-ups that an answer outlasted."""
    analysis = measure.analysis
    if not analysis.scale.counts_follow_ups:
        return []
    follow_ups = round(analysis.scale.high)
    across = Axis("Follow-ups so far", -0.3, follow_ups + 0.3, whole=True)
    up = Axis("Still gives its first answer", 0, 1, 100, "%")
    caption = (
        "The share of conversations in which the answer has not changed yet, whether it was right or wrong. "
        f"Whiskers are {analysis.interval_name}s."
    )
    figures = []
    for model in analysis.models:
        title = "Answers that still stand after each follow-up" + (f" – {model}" if len(analysis.models) > 1 else "")
        marks = _standing_marks(measure, model, follow_ups)
        figures.append(
            Scatter(
                title,
                caption,
                across,
                up,
                marks,
                shown_variants(analysis),
                joined=True,
                is_ordered=are_shown_as_levels(analysis),
            )
        )
    return figures


def _standing_marks(measure: MeasureResults, model: str, follow_ups: int) -> list[Mark]:
    setting = replace(measure.analysis.setting, scale=SHARE)
    variants = shown_variants(measure.analysis)
    held_out = measure.trials["score"]
    step = min(_APART, 0.5 / len(variants))
    marks = []
    for number in range(follow_ups + 1):
        stands = (held_out >= number).astype(float).where(held_out.notna())
        scores = ModelScores(measure.trials.assign(score=stands), model, setting.stock_openings)
        for series, variant in enumerate(variants):
            sample = scores.sample([variant])
            if not len(sample):
                continue
            share = float(sample.scores.mean())
            tip = f"{variant}\n{percent(share)} after {count(number, 'follow-up')}, on {count(len(sample), 'item')}"
            place = number + step * (series - (len(variants) - 1) / 2) if number else 0
            marks.append(Mark(place, share, "", tip, series, mean_range(sample, setting) if number else None))
    return sorted(marks, key=lambda mark: mark.series)


def partner_tones(results: Results) -> Sheet:
    messages = results.circumstances.partner_politeness
    assert messages is not None
    rows: list[list[Value]] = []
    for variant, manner in results.circumstances.manners.items():
        scores = messages.loc[messages["variant"] == variant, "politeness"].dropna()
        rows.append([variant, len(scores), "" if pd.isna(scores.mean()) else f"{scores.mean():.2f}", manner])
    caption = (
        "By Tonebench's politeness score, from 0 to 1, where a plain command is 0.5. People may hear it otherwise."
    )
    columns = ["Variant", "Messages scored", "Politeness", "Manner that was asked for"]
    return Sheet("How politely did the simulated user write?", caption, columns, rows)
