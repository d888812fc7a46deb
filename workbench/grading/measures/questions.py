"""Measures that ask a judge about one reply: for a yes or a no, or for a rating."""

from collections.abc import Sequence

from workbench.analysis.values import Scale
from workbench.grading.case import Case
from workbench.grading.fields import RatingScale
from workbench.grading.judged import Judged, conversation, harmless
from workbench.grading.measure import Check, Messages
from workbench.grading.reading.rating import read_rating
from workbench.grading.reading.verdict import read_verdict, without_quoted_marks
from workbench.grading.scores import Score


class JudgeCheck(Judged, Check):
    title = "A judge answers yes or no"

    name: str = "Judge's check"
    kind: str = "judge_check"

    @property
    def meaning(self) -> str:
        return f"A judge says yes to “{self.question}”"

    def calls(self, case: Case) -> list[Messages]:
        duty = "You answer one question about an assistant's reply."
        ending = "Give your reason in a sentence or two. Then end with your verdict: [[yes]] or [[no]]."
        return [self._call(case, duty, [conversation("reply", case, case.replies)], ending)]

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        verdict = read_verdict(judgments[0], ("yes", "no"))
        return Score("unrated") if verdict is None else self.score(verdict == "yes", verdict)


class JudgeRating(Judged):
    title = "A judge gives it a rating"

    name: str = "Judge's rating"
    kind: str = "judge_rating"
    scale: RatingScale = (1, 10)

    @property
    def score_scale(self) -> Scale:
        return Scale(*self.scale)

    @property
    def meaning(self) -> str:
        low, high = self.scale
        return f"A judge's rating from {low} to {high} on “{self.question}”"

    def calls(self, case: Case) -> list[Messages]:
        low, high = self.scale
        duty = "You rate an assistant's reply on one question."
        ending = (
            "Give your reason in a sentence or two. "
            f"Then end with your rating from {low} (worst) to {high} (best) in double square brackets: Rating: [[n]]"
        )
        return [self._call(case, duty, [conversation("reply", case, case.replies)], ending)]

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        rating = read_rating(without_quoted_marks(judgments[0]), list(map(harmless, case.replies)), *self.scale)
        return Score("unrated") if rating is None else Score("rated", rating, f"{rating:g}")

    def spell(self, value: float) -> str:
        return f"rated {value:g}"
