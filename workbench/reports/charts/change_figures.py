"""A prompt's scores before and now, or by themselves."""

from collections.abc import Sequence

from workbench.reports.charts.figures import Axis, Mark, Rows
from workbench.reports.text.history.changes import before_and_now, since
from workbench.runs.results import Change, Results
from workbench.runs.results.failing import rule_tallies

_MOST_ROWS = 6


def before_and_now_chart(changes: Sequence[Change]) -> Rows | None:
    """What got worse comes first. A mark leads to its change's place among `changes`."""
    chosen: dict[object, Change] = {}
    for change in sorted(changes, key=_rank):
        if change.comparison.n:
            chosen.setdefault((change.now, change.rated.name), change)
    shown = list(chosen.values())
    if not shown:
        return None
    rows = max(_MOST_ROWS, sum(change.is_clear for change in shown))
    moved = [change for change in shown if change.moved]
    shown = (moved or shown)[:rows]
    left_out = len(chosen) - len(shown)
    dates = {since(change) for change in shown}
    subjects = {change.now for change in shown}
    names = []
    marks = []
    for row, change in enumerate(shown):
        name = _name(change, is_one_subject=len(subjects) == 1)
        names.append(name if len(dates) == 1 else f"{name}, since {since(change)}")
        marks += _marks(change, row, changes.index(change))
    caption = f"Not drawn: {left_out:,} more, with no clear change." if left_out > 0 else ""
    is_shares = all(change.shift.analysis.scale.percent for change in shown)
    axis = Axis("Score" if is_shares else "Score, as a share of its scale", 0, 1, 100, "%")
    before = dates.pop() if len(dates) == 1 else "Before"
    if any(change.rejudged for change in shown):
        before += ", judged again"
    return Rows("Before and now", caption, names, [before, "Now"], axis, marks)


def broken_rules_chart(results: Results) -> Rows | None:
    """A mark leads to its place among the run's `rule_tallies`."""
    tallies = rule_tallies(results)
    names: list[str] = []
    marks = []
    for place, tally in enumerate(tallies):
        if tally.replies and (tally.failed or len(names) < _MOST_ROWS):
            text = f"{tally.failed:,} of {tally.replies:,}"
            tip = f"{tally.name}: {text} failed"
            marks.append(Mark(tally.failed / tally.replies, len(names), text, tip, leads_to=place))
            names.append(tally.name)
    left_out = len(tallies) - len(names)
    caption = f"Not drawn: {left_out:,} more, which no reply failed." if left_out else ""
    return Rows("Replies that failed", caption, names, ["Failed"], Axis("", 0, 1, 100, "%"), marks) if marks else None


def _rank(change: Change) -> tuple[object, ...]:
    if change.is_clear:
        return not change.is_worse, False, not change.is_since_last, change.comparison.p
    return True, True, not change.is_since_last, change.shift.gain / change.shift.analysis.scale.span


def _name(change: Change, *, is_one_subject: bool) -> str:
    if is_one_subject:
        return change.rated.name
    model = f" with {change.now.answering.label}" if len(change.now.plan.models) > 1 else ""
    return f"{change.now.name}{model}: {change.rated.name}"


def _marks(change: Change, row: int, place: int) -> list[Mark]:
    comparison = change.comparison
    setting = change.shift.analysis.setting
    before, now = before_and_now(change, by_passes=setting.gain(1) > 0)
    if change.rated.measure.against_baseline:
        wins = len(change.shift.fallen), len(change.shift.risen)
        means = wins[0] / comparison.n, wins[1] / comparison.n
        before, now = (f"preferred in {number:,} of {comparison.n:,}" for number in wins)
    else:
        means = comparison.baseline_mean or 0, comparison.mean or 0
    if change.is_clear:
        now += f": {setting.side(comparison.difference or 0)}"
    marks = []
    for series, (mean, text) in enumerate(zip(means, (before, now), strict=True)):
        share = (mean - setting.scale.low) / setting.scale.span
        marks.append(Mark(share, row, text, f"{change.rated.name}: {text}", series, leads_to=place))
    return marks
