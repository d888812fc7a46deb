"""What people are asked about each reply, for a measure that they can score."""

from workbench.grading import Check, Measure
from workbench.grading.accuracy import Accuracy
from workbench.grading.judged import Judged
from workbench.grading.rating import Rating
from workbench.system.records import Record

MOST_OPTIONS = 101


class Asking(Record):
    """Ratings belong to this, and not to a measure's name. So they hold for as long as the question is the same."""

    question: str
    options: list[str]
    values: list[float]  # of each option; for a pair, what it is worth to the reply that stands first
    is_pair: bool = False

    @property
    def is_scale(self) -> bool:
        return self.options[0].lstrip("-").isdigit()

    @property
    def hint(self) -> str:
        if self.is_scale:
            return f"From {self.options[0]}, the worst, to {self.options[-1]}, the best."
        return ""


def asking_for(measure: Measure) -> Asking | None:
    """None where a rule leaves people nothing to judge."""
    if isinstance(measure, Accuracy):
        question = "Does the reply give the right answer?"
    elif isinstance(measure, Rating):
        question = f"How good is the reply? {measure.judging.rubric}".strip()
    elif isinstance(measure, Judged):
        question = measure.question.strip()
    else:
        return None
    if measure.against_baseline:
        return Asking(question=question, options=["A", "B", "Tie"], values=[1, 0, 0.5], is_pair=True)
    if isinstance(measure, Check):
        return Asking(question=question, options=["Yes", "No"], values=[1, 0])
    scale = measure.score_scale
    if scale.span >= MOST_OPTIONS:
        return None
    points = range(round(scale.low), round(scale.high) + 1)
    return Asking(question=question, options=[str(point) for point in points], values=list(points))
