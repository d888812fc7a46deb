"""Pooled runs side by side."""

from dataclasses import replace

from workbench.analysis.levels import shown_variants
from workbench.analysis.replication import RunsCompared
from workbench.analysis.values import EffectKind
from workbench.reports.charts.figures import Mark, Rows
from workbench.reports.charts.question_figures import effects_of_kinds
from workbench.reports.charts.score_figures import differences

_TOGETHER = "Together"
_SHAPES = {EffectKind.TREND: "Trend", EffectKind.CURVE: "Bend"}
_CAPTION = (
    "Each run in turn, and all of them pooled, with their intervals. "
    "A filled dot is unlikely to be chance, allowing for all the tests. "
    "Replies to the same item count as its repeats, so they add less than new items do."
)


def run_by_run(runs: RunsCompared) -> Rows:
    """A row for each run and one for their pool, of the trend where that is the question, or else of each variant."""
    pooled = runs.together
    sources = [*(f"Run {number}" for number in range(1, len(runs.names) + 1)), _TOGETHER]
    analyses = [*runs.analyses, pooled]
    if pooled.setting.question.has_order:
        order = pooled.setting.order
        kinds = _shapes(runs)
        charts = [effects_of_kinds(analysis, kinds) for analysis in analyses]
        subjects = [_SHAPES[kind] for kind in kinds]
        what = f"change a step from {order[0]} to {order[-1]}"
        if len(kinds) > 1:
            what += ", and the middle’s height above the ends"
    else:
        charts = [differences(analysis) for analysis in analyses]
        subjects = [name for name in shown_variants(pooled) if name != pooled.baseline]
        what = f"difference from {pooled.baseline}"
    names = [f"{subject} – {source}" for subject in subjects for source in sources]
    marks: list[Mark] = []
    for place, chart in enumerate(charts):
        marks += [replace(mark, y=mark.y * len(sources) + place, leads_to=None) for mark in chart.marks]
    widest = max(charts, key=lambda chart: chart.axis.high)
    return replace(widest, title=f"{pooled.measure}: {what}, run by run", caption=_CAPTION, names=names, marks=marks)


def _shapes(runs: RunsCompared) -> list[EffectKind]:
    """The bend is shown only where it is clear in the first run or in the pool."""
    effects = [*runs.analyses[0].effects, *runs.together.effects]
    bends = any(effect.kind is EffectKind.CURVE and effect.found for effect in effects)
    return list(_SHAPES) if bends else [EffectKind.TREND]
