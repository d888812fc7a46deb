"""What a section is, and the conditions that several of them share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from workbench.politeness import Scorer
from workbench.reports.charts.figures import Figure, Sheet
from workbench.reports.text.planning.afterwards import AFTERWARDS
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.system.progress import Progress


@dataclass(frozen=True, slots=True)
class SectionInputs:
    """What a section is given to draw its charts and tables from."""

    results: Results
    model: str
    holm: bool
    workspace: Workspace
    scorer: Scorer
    progress: Progress
    column: str = ""  # to break the results down by; by default the first that there is


@dataclass(frozen=True, slots=True)
class Section:
    """One with a `fold` is slow or for specialists, so it shows that title and its `about` until it is asked for."""

    build: Callable[[SectionInputs], Sequence[Figure | Sheet]]
    applies: Callable[[Results], bool] = lambda _: True
    one_model: bool = False
    has_holm: bool = False
    has_column: bool = False
    fold: str = ""
    about: str = ""

    def figures(self, at: SectionInputs) -> Sequence[Figure | Sheet]:
        """An exported chart must say which model it is about."""
        made = self.build(at)
        if at.results.planned:
            made = [replace(figure, caption=f"{AFTERWARDS}. {figure.caption}") for figure in made]
        if self.one_model and at.model:
            return [replace(figure, title=f"{figure.title} – {at.model}") for figure in made]
        return made


def has_own_scores(results: Results) -> bool:
    """A preference has not: its baseline stands at a half by definition, which would mislead most analyses."""
    return not (results.shown.rated and results.shown.rated.measure.against_baseline)


def compares_own_scores(results: Results) -> bool:
    return bool(results.analysis.comparisons) and has_own_scores(results)


def has_partner(results: Results) -> bool:
    return bool(results.plan and results.plan.partner)
