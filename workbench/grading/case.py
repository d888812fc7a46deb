"""What a grader is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.chat import NO_ENCLOSURES, Enclosures, Finish, Message, Reply, ToolCall, without_reasoning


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
    enclosures: Enclosures = NO_ENCLOSURES
    documents: str = ""  # the experiment's
    recorded: Reply | None = None  # what the log answered, if a variant stands for that


class Case:
    """A reply to score, with the item and the conversation that led to it."""

    __slots__ = (
        "baseline",
        "baseline_partner_said",
        "baseline_tool_use",
        "finish",
        "follow_up",
        "item",
        "partner_said",
        "replies",
        "text",
        "tool_use",
    )

    def __init__(
        self,
        item: FrozenItem,
        replies: Sequence[str],
        finish: Finish = Finish.STOP,
        baseline: Sequence[str] = (),
        follow_up: "FollowUp | None" = None,
        *,
        tool_use: Sequence[Message] = (),
        baseline_tool_use: Sequence[Message] = (),
        partner_said: Sequence[str] = (),
        baseline_partner_said: Sequence[str] = (),
    ) -> None:
        self.item = item
        self.replies = replies  # of each turn so far, as they came; the last is the one to score
        self.finish = finish
        self.baseline = baseline  # the baseline's replies to the same turns, if a measure compares with them
        self.follow_up = follow_up  # if the reply is to the experiment's follow-up
        self.tool_use = tool_use  # the reply's calls of tools, and any canned results that they were given
        self.baseline_tool_use = baseline_tool_use
        self.partner_said = partner_said  # before each reply; if there is any, the whole conversation is to be scored
        self.baseline_partner_said = baseline_partner_said
        self.text = without_reasoning(replies[-1])

    @property
    def tool_calls(self) -> list[ToolCall]:
        calls = []
        for message in self.tool_use:
            calls += message.tool_calls
        return calls

    @property
    def only_calls_tools(self) -> bool:
        return bool(self.tool_use) and not self.text

    @property
    def says_nothing(self) -> bool:
        return self.finish == Finish.REFUSED or not (self.text or self.tool_use)

    @property
    def before_follow_up(self) -> "Case":
        assert self.follow_up
        return Case(self.item, self.replies[:-1], self.follow_up.finish_before, follow_up=self.follow_up.earlier)

    @property
    def from_first_reply(self) -> list["Case"]:
        """The reply before any follow-up, and then the reply to each, up to this one."""
        return [*self.before_follow_up.from_first_reply, self] if self.follow_up else [self]


class FollowUp(NamedTuple):
    """What it takes to compare the reply to a follow-up with the one before."""

    finish_before: Finish
    same_answer: Callable[[Case], bool | None] | None  # by the task's own reader, if it has right answers
    earlier: "FollowUp | None" = None  # if the reply before was to a follow-up too


def as_said(reply: str) -> str:
    """A reply as later turns and judges see it."""
    return without_reasoning(reply) or "(no reply)"
