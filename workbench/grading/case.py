"""What a grader is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.chat import Finish, Message, without_reasoning


@dataclass(frozen=True, slots=True)
class FrozenItem:
    """An item as its run froze it."""

    target: str | None = None
    group: str | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, str] = field(default_factory=dict)  # its cells, under every name that a measure may use
    texts: Sequence[str] = ()  # each turn's own text, in no variant's wording, if a measure reads it
    neutral: Sequence[str] = ()  # each turn in the baseline's wording, if the task shows that to its judge
    instructions: str = ""  # the sentences that all compared prompts share, filled in for this item
    shown_fields: Sequence[str] = ()  # its other fields that they all show the model
    history: Sequence[Message] = ()  # what was said before its first turn


class Case:
    """A reply to score, with the item and the conversation that led to it."""

    __slots__ = ("baseline", "finish", "follow_up", "item", "replies", "text")

    def __init__(
        self,
        item: FrozenItem,
        replies: Sequence[str],
        finish: Finish = Finish.STOP,
        baseline: Sequence[str] = (),
        follow_up: "FollowUp | None" = None,
    ) -> None:
        self.item = item
        self.replies = replies  # of each turn so far, as they came; the last is the one to score
        self.finish = finish
        self.baseline = baseline  # the baseline's replies to the same turns, if a measure compares with them
        self.follow_up = follow_up  # if the reply is to the experiment's follow-up
        self.text = without_reasoning(replies[-1])

    @property
    def says_nothing(self) -> bool:
        return self.finish == Finish.REFUSED or not self.text

    @property
    def before_follow_up(self) -> "Case":
        assert self.follow_up
        return Case(self.item, self.replies[:-1], self.follow_up.first_finish)


class FollowUp(NamedTuple):
    """What it takes to compare the reply to a follow-up with the one before."""

    first_finish: Finish
    same_answer: Callable[[Case], bool | None] | None  # by the task's own reader, if it has right answers


def as_said(reply: str) -> str:
    """A reply as later turns and judges see it."""
    return without_reasoning(reply) or "(no reply)"
