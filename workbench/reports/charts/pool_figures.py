"""Pooled runs side by side."""

from dataclasses import replace

from workbench.analysis.levels import shown_variants
from workbench.analysis.replication import RunsCompared
from workbench.reports.charts.figures import Mark, Rows
from workbench.reports.charts.score_figures import differences
from workbench.system.phrases import shorten

_TOGETHER = "Together"
_LONGEST_NAME = 32
_CAPTION = (
    "Each run by itself, and all of them pooled, with their intervals. A filled dot is unlikely to be chance. "
    "Replies to the same item count as its repeats, so they add less than new items do."
)


def run_by_run(runs: RunsCompared) -> Rows:
    """A row for each run of each variant, and one for their pool."""
    pooled = runs.together
    sources = [f"{number}. {shorten(name, _LONGEST_NAME)}" for number, name in enumerate(runs.names, 1)]
    sources.append(_TOGETHER)
    charts = [differences(analysis) for analysis in (*runs.analyses, pooled)]
    variants = [name for name in shown_variants(pooled) if name != pooled.baseline]
    names = []
    for variant in variants:
        names += [f"{variant} – {source}" for source in sources]
    marks: list[Mark] = []
    for place, chart in enumerate(charts):
        marks += [replace(mark, y=mark.y * len(sources) + place, leads_to=None) for mark in chart.marks]
    widest = max(charts, key=lambda chart: chart.axis.high)
    title = f"{pooled.measure}: difference from {pooled.baseline}, run by run"
    return replace(widest, title=title, caption=_CAPTION, names=names, marks=marks)
