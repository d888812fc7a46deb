"""How polite a reply is."""

from collections.abc import Sequence

from workbench.analysis.values import Direction, Scale
from workbench.grading.case import Case
from workbench.grading.measure import ONLY_A_CALL, Measure
from workbench.grading.scores import Score
from workbench.politeness.encoder_scorer import EncoderScorer
from workbench.system.progress import Progress

_MOST_CHARACTERS = 20_000  # about a second's work; the replies beside this one wait to be saved


class Politeness(Measure):
    """Always by Tonebench's own scorer, so that a run gives the same scores on any computer."""

    title = "How polite it is"
    usual_direction = Direction.NEITHER

    name: str = "Politeness"
    kind: str = "politeness"

    @property
    def score_scale(self) -> Scale:
        return Scale(0, 1)

    @property
    def meaning(self) -> str:
        return "The reply's politeness from 0 to 1, by Tonebench's own scorer."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        if case.only_calls_tools:
            return ONLY_A_CALL
        [reading] = EncoderScorer().read([case.text[:_MOST_CHARACTERS]], Progress())
        if reading.score is None:
            return Score("unrated", None, reading.notice)
        return Score("rated", reading.score, reading.level)

    def spell(self, value: float) -> str:
        return f"{value:.2f}"
