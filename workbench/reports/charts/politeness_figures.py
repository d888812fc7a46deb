"""The politeness of many texts, as a histogram."""

from collections import Counter
from collections.abc import Sequence

from workbench.analysis.values import Interval
from workbench.politeness import Scorer, ToneReading
from workbench.reports.charts.figures import Axis, Histogram, Mark
from workbench.system.text.phrases import count

_BINS = 20


def histogram(column: str, readings: Sequence[ToneReading], scorer: Scorer) -> Histogram:
    scores = [reading.score for reading in readings if reading.score is not None]
    bins = Counter(min(int(score * _BINS), _BINS - 1) for score in scores)
    marks = []
    for index in range(_BINS):
        low, high = index / _BINS, (index + 1) / _BINS
        marks.append(
            Mark(low, bins[index], "", f"{count(bins[index], 'text')} from {low:g} to {high:g}", 0, Interval(low, high))
        )
    left_out = f" {len(readings) - len(scores):,} were empty, code or not English." * (len(scores) < len(readings))
    mean = sum(scores) / max(1, len(scores))
    caption = f"n = {len(scores):,}, scored by {scorer.name}.{left_out}"
    line = (mean, f"mean {mean:.2f}") if scores else None
    return Histogram(f"{scorer.measure}: “{column}”", caption, Axis(scorer.measure, 0, 1), "Texts", marks, line)
