"""Measures that ask a judge about one reply: for a yes or a no, or for a rating."""

from collections.abc import Sequence

from workbench.chat import Conversation
from workbench.grading.case import Case
from workbench.grading.fields import RatingScale
from workbench.grading.judged import Judged, conversation
from workbench.grading.measure import Demand
from workbench.grading.rating import Rates
from workbench.grading.readers.verdict import YES_OR_NO, read_verdict
from workbench.grading.scores import Score


class JudgeCheck(Judged, Demand):
    """A reply passes if the judge answers the question with yes."""

    title = "A judge answers yes or no"
    sees_tool_calls = True

    name: str = "Judge's check"
    kind: str = "judge_check"
    found_on: str = ""  # if it was made of failures: the fingerprints of their run's inputs

    @property
    def meaning(self) -> str:
        return f"A judge says yes to “{self.question}”"

    def calls(self, case: Case) -> list[Conversation]:
        if case.says_nothing:
            return []
        duty = "You answer one question about an assistant's reply."
        ending = "Give your reason in a sentence or two. Then end with your verdict: [[yes]] or [[no]]."
        return [self._call(case, duty, [conversation("reply", case, case.replies, case.tool_use)], ending)]

    def is_verdict(self, judgment: str, case: Case) -> bool:
        return read_verdict(judgment, YES_OR_NO) is not None

    def explain(self, parsed: str) -> str:
        return "" if parsed in YES_OR_NO else parsed

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        verdict = read_verdict(judgments[0], YES_OR_NO)
        return Score("unrated") if verdict is None else self.score(verdict == "yes", verdict)


class JudgeRating(Judged, Rates):
    """The score is the judge's rating of the reply on one question."""

    title = "A judge gives it a rating"

    name: str = "Judge's rating"
    kind: str = "judge_rating"
    scale: RatingScale = (1, 10)

    @property
    def ends(self) -> tuple[int, int]:
        return self.scale

    @property
    def meaning(self) -> str:
        low, high = self.scale
        return f"A judge's rating from {low} to {high} on “{self.question}”"

    def calls(self, case: Case) -> list[Conversation]:
        duty = "You rate an assistant's reply on one question."
        ending = f"Give your reason in a sentence or two. {self._request}"
        return [self._call(case, duty, [conversation("reply", case, case.replies, case.tool_use)], ending)]
