"""The one contract of every grader. A kind of measure is a subclass, whose fields are its keys in a file."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import field_validator

from workbench.analysis.values import SHARE, Direction, Scale
from workbench.chat import Conversation, Finish
from workbench.grading.case import Case
from workbench.grading.scores import Score
from workbench.system.errors import UserError
from workbench.system.records import Strict

ONLY_A_CALL = Score("unrated", None, "it only calls a tool, so it has no words to check")


class MeasureError(UserError):
    """A measure cannot score replies as it is set."""


@dataclass(frozen=True, slots=True)
class Equipment:
    """What an experiment has besides its prompts and its columns."""

    has_documents: bool = False
    tools: Sequence[str] = ()  # the names of those that any variant offers
    items_have_tools: bool = False


class Measure(Strict):
    """One thing that is asked of every reply, and the way to score it.

    While it is edited, a measure may be incomplete. `check` says so before a run.
    """

    title: ClassVar[str] = ""  # its line in the menu of measures
    usual_direction: ClassVar[Direction] = Direction.HIGHER
    judge_calls: ClassVar[int] = 0  # the most that one score takes; a rule takes none
    consults_a_judge: ClassVar[bool] = False  # on the replies that it is unsure of, if the run has one
    reads_the_item: ClassVar[bool] = False  # whether it needs the item's own text
    by_people: ClassVar[bool] = False  # whether people alone score it
    needs_follow_up: ClassVar[bool] = False
    once_is_enough: ClassVar[bool] = False  # whether a whole conversation passes if any of its replies does
    against_baseline: ClassVar[bool] = False  # whether a score compares the reply with the baseline's

    name: str
    kind: str
    must_pass: bool = False
    better: Literal["higher", "lower", "neither"] | None = None  # None for its kind's usual side

    @field_validator("name")
    @classmethod
    def _on_one_line(cls, name: str) -> str:
        return " ".join(name.split())

    @property
    def direction(self) -> Direction:
        return Direction[self.better.upper()] if self.better else self.usual_direction

    @property
    def parts(self) -> list["Measure"]:
        """What each reply gets a score on. Most measures have one part, which is the measure itself."""
        return [self]

    @property
    def score_scale(self) -> Scale:
        raise NotImplementedError

    @property
    def meaning(self) -> str:
        """What it measures, as a sentence for the screen and the report."""
        raise NotImplementedError

    @property
    def suggested_name(self) -> str:
        """Until the user gives it one."""
        return str(type(self).model_fields["name"].default)

    @property
    def fields_read(self) -> list[str]:
        """Those of an item's fields that it names. A package keeps their columns."""
        return []

    def scores_as(self, other: "Measure") -> bool:
        """Whether the two give every reply the same score."""
        of_the_verdict = {"must_pass", "better", "found_on"}
        return self.model_dump(exclude=of_the_verdict) == other.model_dump(exclude=of_the_verdict)

    def check(self, fields: Collection[str]) -> None:
        """Raise a `MeasureError` if it cannot score items that have these fields."""

    def check_equipment(self, equipment: Equipment) -> None:
        """Raise a `MeasureError` if it needs a document or a tool that is not there."""

    def calls(self, case: Case) -> list[Conversation]:
        """What to ask the judge before this case can be scored."""
        return []

    def is_verdict(self, judgment: str, case: Case) -> bool:
        """Whether a judge's reply can be read. One that cannot is asked for once more."""
        return True

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        """`judgments` are the judge's replies to `calls`, in their order."""
        raise NotImplementedError

    def spell(self, value: float) -> str:
        """One reply's score in a word or two."""
        return f"{value:g}"

    def explain(self, parsed: str) -> str:
        """What `read` made of a reply, to show beside its score."""
        return parsed

    def reasons(self, judgments: Sequence[str]) -> str:
        """The judge's replies as one text to read."""
        return "\n\n".join(judgments)


class Check(Measure):
    """A measure that a reply passes or fails. Only such a one can have its score corrected."""

    words: ClassVar[tuple[str, str]] = ("fails", "passes")  # for a score of 0, and of 1

    @property
    def score_scale(self) -> Scale:
        return SHARE

    def spell(self, value: float) -> str:
        words = self.words if self.direction is self.usual_direction else ("no", "yes")
        return words[round(value)]

    def score(self, holds: bool, parsed: str | None = None) -> Score:
        return Score("correct", 1.0, parsed) if holds else Score("incorrect", 0.0, parsed)

    @property
    def failing_score(self) -> int | None:
        """None where neither side is better."""
        return {Direction.HIGHER: 0, Direction.LOWER: 1}.get(self.direction)


class Demand(Check):
    """Something that a reply must do or avoid. Saying nothing does not meet it.

    A demand on words does not apply to a reply that only calls a tool, which may be just the right thing to do.
    Such a reply breaks no rule, and earns no score on any other demand.
    """

    sees_tool_calls: ClassVar[bool] = False

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        if case.finish == Finish.REFUSED:
            return self.score(False, "the provider blocked it")
        if case.says_nothing:
            return self.score(False, "it is empty")
        if case.only_calls_tools and not self.sees_tool_calls:
            return self.score(True, "it only calls a tool") if self.must_pass else ONLY_A_CALL
        return self._check(case, judgments)

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        raise NotImplementedError
