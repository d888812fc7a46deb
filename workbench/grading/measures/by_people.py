"""Measures that no judge scores. Their scores are the means of people's, on the sample that people rate."""

from collections.abc import Sequence

from workbench.chat import Conversation
from workbench.grading.case import Case
from workbench.grading.judged import Judged
from workbench.grading.measures.preference import Preference
from workbench.grading.measures.questions import JudgeCheck, JudgeRating
from workbench.grading.scores import Score


class _ByPeople(Judged):
    judge_calls = 0
    by_people = True

    def calls(self, case: Case) -> list[Conversation]:
        return []

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        return Score("unrated")


class PeopleCheck(_ByPeople, JudgeCheck):
    """People answer a question about each reply with yes or no."""

    title = "People answer yes or no"

    name: str = "People's check"
    kind: str = "people_check"

    @property
    def meaning(self) -> str:
        return f"People say yes to “{self.question}”"


class PeopleRating(_ByPeople, JudgeRating):
    """People rate each reply on a scale."""

    title = "People give it a rating"

    name: str = "People's rating"
    kind: str = "people_rating"

    @property
    def meaning(self) -> str:
        low, high = self.scale
        return f"People's rating from {low} to {high} on “{self.question}”"


class PeoplePreference(_ByPeople, Preference):
    """People pick between each reply and the baseline's."""

    title = "People pick the better reply"

    name: str = "People's pick"
    kind: str = "people_preference"

    @property
    def meaning(self) -> str:
        return f"People pick the better of two replies: “{self.question}”"

    @property
    def suggested_name(self) -> str:
        return "People's pick"

    def spell(self, value: float) -> str:
        return super().spell(round(4 * value) / 4)
