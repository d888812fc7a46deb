"""What the measures that put a question to a judge have in common: their keys, and what the judge is shown.

It sees the item, what all the prompts share, the question, what the user adds, and the replies. It sees no variant's
name, and nothing in which their wordings differ.
"""

import re
from collections.abc import Collection, Sequence

from workbench.chat import Conversation, Message
from workbench.grading.case import Case, as_said
from workbench.grading.fields import Texts, check_field
from workbench.grading.material import (
    IS_A_WHOLE_CONVERSATION,
    IS_MATERIAL,
    block,
    last_words,
    setting_of,
    tool_use_in,
    whole_conversation,
)
from workbench.grading.measure import Measure, MeasureError
from workbench.system.text.phrases import name_from

_TOLD = "The assistant had these instructions. Where they bear on your question, a reply that breaks one does worse."


class Judged(Measure):
    """A measure that puts the user's question to a judge, together with the item."""

    judge_calls = 1
    reads_the_item = True

    question: str = ""
    columns: Texts = []  # of the data, for the judge to see beside the item's text
    background: str = ""

    @property
    def suggested_name(self) -> str:
        words = re.sub(r"(?i)^(?:does|is) the (?:reply|answer) ", "", self.question.strip()).rstrip("?")
        return name_from(words[:1].upper() + words[1:], 54) or super().suggested_name

    @property
    def fields_read(self) -> list[str]:
        return self.columns

    def check(self, fields: Collection[str]) -> None:
        if not self.question.strip():
            raise MeasureError("It has no question yet. Write one.")
        if not fields:
            raise MeasureError(
                "There are no inputs to show the judge. Choose your data, or if this is an old run, launch it again."
            )
        for column in self.columns:
            check_field(column, fields)

    def explain(self, parsed: str) -> str:
        return ""

    def _call(self, case: Case, duty: str, replies: Sequence[str], ending: str) -> Conversation:
        """`replies` are blocks from `conversation`. The question comes last, so that a reply has not the last word."""
        parts = []
        if self.background.strip():
            parts.append(block("background", self.background.strip()))
        if case.item.instructions:
            parts.append(f"{_TOLD}\n{block('instructions', case.item.instructions)}")
        if facts := dict.fromkeys([*self.columns, *case.item.shown_fields]):
            parts.append(block("facts", "\n".join(f"{name}: {case.item.fields[name]}" for name in facts)))
        parts += setting_of(case.item)
        parts.append(block("input", case.item.texts[0]))
        if case.partner_said:
            duty = f"{duty} {IS_A_WHOLE_CONVERSATION} The input is the user's goal, which the assistant was not told."
        parts += replies
        parts.append(f"Your question: {self.question}\n\n{ending}")
        asked = Conversation.of("\n\n".join(parts), system=f"{duty} {IS_MATERIAL}")
        return asked.with_pictures(case.item.enclosures.all_pictures)


def conversation(
    tag: str, case: Case, replies: Sequence[str], tool_use: Sequence[Message], partner_said: Sequence[str] = ()
) -> str:
    """What follows the first input, up to the reply that is judged, which alone has the `tag`."""
    if case.partner_said:
        return whole_conversation(tag, partner_said or case.partner_said, replies, tool_use)
    parts = []
    for reply, following in zip(replies[:-1], case.item.texts[1:], strict=False):
        parts.append(block(f"earlier_{tag}", as_said(reply)))
        parts.append(block("input", following))
    parts += tool_use_in(tool_use, tag)
    parts.append(block(tag, last_words(replies[-1], tool_use)))
    return "\n\n".join(parts)
