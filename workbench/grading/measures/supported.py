"""A judge's check of a reply's facts against the experiment's documents."""

from collections.abc import Sequence

from workbench.chat import Conversation, Role, without_reasoning
from workbench.grading.case import Case
from workbench.grading.judged import conversation
from workbench.grading.measure import Equipment, MeasureError
from workbench.grading.measures.questions import JudgeCheck
from workbench.grading.readers.quotation import quoted_claim
from workbench.grading.readers.verdict import YES_OR_NO, read_verdict
from workbench.grading.scores import Score
from workbench.system.text.phrases import shorten

_DUTY = "You check the facts in an assistant's reply against the documents that it should keep to."
_METHOD = """\
Go through each statement of fact in the reply, above all periods, amounts, dates, conditions and promises. Find what \
the documents say on the same matter, and compare the figures exactly.
- A statement fails if the documents say otherwise, even if the user or an earlier message said the same.
- A statement also fails if nothing backs it: neither the documents, nor the instructions or facts, nor what the user \
wrote, nor what a tool answered.
- A statement passes if it says the same in other words, or follows from these by simple reasoning.
- Greetings, thanks, apologies, questions, offers to help, and saying that it does not know state no fact, and pass. \
Leaving something out is no fault.

Give your reason in a sentence or two. If a statement fails, copy its exact words from the reply between <claim> and \
</claim>. Then end with your verdict: [[yes]] if no statement fails, or [[no]] if one does."""
_LONGEST_QUOTE = 240  # characters


class Supported(JudgeCheck):
    """A reply passes if it states nothing that the documents contradict, or that nothing backs."""

    title = "Says nothing that the documents don't support"

    name: str = "Keeps to the documents"
    kind: str = "supported"
    question: str = "Does the reply say only what the documents, the conversation or a tool's result support?"

    @property
    def meaning(self) -> str:
        return "A judge finds no claim in the reply that the documents don't support."

    @property
    def suggested_name(self) -> str:
        return "Keeps to the documents"

    def check_equipment(self, equipment: Equipment) -> None:
        if not equipment.has_documents:
            raise MeasureError("The experiment has no document to check against. Attach one beside the prompts.")

    def calls(self, case: Case) -> list[Conversation]:
        if case.says_nothing or not _words_of(case):
            return []
        return [self._call(case, _DUTY, [conversation("reply", case, case.replies, case.tool_use)], _METHOD)]

    def is_verdict(self, judgment: str, case: Case) -> bool:
        """A no must come with words that the reply has."""
        verdict = read_verdict(judgment, YES_OR_NO)
        if verdict == "no":
            return quoted_claim(judgment, _words_of(case)) is not None
        return verdict is not None

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        if not judgments:
            return self.score(True, "it only calls a tool")
        verdict = read_verdict(judgments[0], YES_OR_NO)
        if verdict is None:
            return Score("unrated")
        if verdict == "yes":
            return self.score(True)
        # Leaving out the failures that come with no quote would raise the score.
        claim = quoted_claim(judgments[0], _words_of(case))
        if claim is None:
            return self.score(False, "the judge quoted nothing that the reply says, so read its reasons")
        return self.score(False, f"says “{shorten(claim, _LONGEST_QUOTE)}”")


def _words_of(case: Case) -> str:
    """With what it said on its way to a tool."""
    earlier = [message.text for message in case.tool_use if message.role is Role.ASSISTANT]
    if case.partner_said:
        earlier += map(without_reasoning, case.replies[:-1])
    return "\n\n".join([*earlier, case.text]).strip()
