"""Charts of ladders, of the survey, and of judges."""

import statistics
from collections.abc import Callable, Sequence

from workbench.analysis.second_views.judged import JudgeAgreement
from workbench.analysis.values import ALPHA, Scale
from workbench.ladders.ladder import NEUTRAL, Generation, LadderRow, Rung
from workbench.politeness import LEVELS
from workbench.reports.charts.figures import Axis, Figure, Grid, Mark, Rows, Scatter
from workbench.studies.lans.rankings import RankAgreement, rank_agreement
from workbench.studies.lans.survey import Survey
from workbench.system.text.phrases import count, p_text, shorten

_NAMES = [level.capitalize() for level in LEVELS]


def by_level(cells: Sequence[LadderRow], scored: str) -> list[Figure]:
    """`scored` is what the ladder's scorer measures."""
    measures: dict[str, Callable[[Rung], float | None]] = {
        scored: lambda rung: rung.score,
        "Words": lambda rung: len(rung.text.split()),
        "Characters": lambda rung: len(rung.text),
    }
    complete = [cell for cell in cells if cell.complete]
    figures = list[Figure]()
    for name, measure in measures.items():
        marks = []
        for level, title in enumerate(_NAMES):
            measured = [measure(cell.rungs[level]) for cell in complete]
            values = [value for value in measured if value is not None]
            if values:
                mean = statistics.fmean(values)
                spelt = f"{mean:.2f}" if name == scored else f"{mean:,.1f}"
                marks.append(Mark(mean, level, f"{spelt}   n = {len(values):,}", f"{title}\n{name}: {spelt}"))
        top = 1 if name == scored else 1.05 * max((mark.x for mark in marks), default=1)
        caption = "Means over the texts that have all five levels."
        figures.append(Rows(f"{name} by level", caption, _NAMES, [""], Axis(name, 0, top), marks))
    return figures


def fitness(cell: LadderRow, history: Sequence[Generation]) -> Scatter:
    start = cell.rungs[NEUTRAL].score
    marks = [] if start is None else [Mark(0, start, "", cell.neutral, series) for series in (0, 1)]
    for brood in history:
        for text, score in brood.candidates[:1]:
            marks.append(Mark(brood.number, score, f"{score:.2f}", shorten(text, 300), int(not brood.polite)))
    across = Axis("Generation", 0, max((brood.number for brood in history), default=1), whole=True)
    caption = "The fittest candidate of each generation."
    return Scatter("Fitness", caption, across, Axis("Score", 0, 1), marks, ("Polite", "Impolite"), joined=True)


def survey_maps(survey: Survey) -> list[Figure]:
    """Overall, then by question."""
    maps: list[Figure] = []
    for question in (None, *range(len(survey.questions))):
        rankings = survey.rankings(question)
        if not rankings:
            continue
        found = rank_agreement(rankings)
        marks = []
        for y, row in enumerate(found.counts):
            for x, n in enumerate(row):
                share = n / found.rankings
                tip = f"Meant as {LEVELS[y]}, ranked as {LEVELS[x]}"
                marks.append(Mark(x, y, f"{share:.0%}\nn = {n:,}", tip, strength=share, value=share))
        caption = (
            f"{_survey_verdict(found)} "
            f"Spearman's correlation is {found.spearman:.2f}, from {count(found.rankings, 'ranking')}. "
            f"p by Lans's t-test: {p_text(found.p_t)}. One person's ranks are not independent, so trust the p from "
            f"shuffling within each ranking: {p_text(found.p_shuffled)}."
        )
        title = "Given against intended rank"
        if question is not None:
            title = f"Question {question + 1}: {shorten(survey.questions[question][NEUTRAL], 50)}"
        maps.append(Grid(title, caption, _NAMES, _NAMES, ("Intended", "Given"), marks))
    return maps


def _survey_verdict(found: RankAgreement) -> str:
    if found.p_shuffled >= ALPHA:
        return "The ranks agree with the levels no more clearly than luck could."
    if found.spearman < 0:
        return "People ranked the levels against their intended order."
    return f"People ranked the levels {'largely' if found.spearman >= 0.7 else 'only partly'} as they were meant."


def judges(found: JudgeAgreement, first: str, second: str, scales: tuple[Scale, Scale]) -> Grid:
    rows, columns = (range(round(scale.low), round(scale.high) + 1) for scale in scales)
    most = max(found.counts.values())
    marks = []
    for (one, other), n in found.counts.items():
        tip = f"{first}: {one}\n{second}: {other}\n{count(n, 'reply', 'replies')}"
        marks.append(Mark(columns.index(other), rows.index(one), f"{n:,}", tip, strength=n / most, value=n))
    caption = f"{count(found.pairs, 'reply', 'replies')} rated by both."
    if scales[0] == scales[1]:
        caption += f" The same rating: {found.same:.0%}; within one point: {found.within_one:.0%};"
        caption += f" mean shift: {found.difference:+.2f}."
    caption += "" if found.spearman is None else f" Spearman's correlation: {found.spearman:.2f}."
    return Grid(
        "The two judges' ratings", caption, list(map(str, rows)), list(map(str, columns)), (first, second), marks
    )
