"""A judge's preference between a reply and the baseline's, asked in both orders (Zheng et al., arXiv 2306.05685)."""

from collections.abc import Sequence

from workbench.analysis.second_views.pairs import Pairing
from workbench.analysis.values import SHARE, Scale
from workbench.chat import Conversation
from workbench.grading.case import Case
from workbench.grading.judged import Judged, conversation
from workbench.grading.readers.verdict import PREFERENCES, read_verdict
from workbench.grading.scores import Score

_DUTY = "You compare two assistants' replies on one question. Their order and their length are no merit."
_ENDING = (
    "Give your reason in a sentence or two. "
    "Then end with your verdict: [[A]] for the first reply, [[B]] for the second, or [[tie]]."
)
# What a verdict is worth to the reply under test, where it stands first and where it stands second.
_WORTH = ({"A": 1.0, "tie": 0.5, "B": 0.0}, {"A": 0.0, "tie": 0.5, "B": 1.0})
_WORDS = {0: "loses", 0.25: "narrowly loses", 0.5: "ties", 0.75: "narrowly wins", 1: "wins"}
_EXPLANATIONS = {
    Pairing.IDENTICAL: "the two replies are the same",
    Pairing.BY_ORDER: "the judge's choice changed with the order",
    Pairing.NO_EARLIER_REPLY: "there is no earlier reply to compare it with",
}
NO_EARLIER_REPLY = Score("unrated", None, Pairing.NO_EARLIER_REPLY)


class Preference(Judged):
    """The score is 1 for a win, a half for a tie and 0 for a loss, averaged over both orders."""

    title = "A judge picks the better reply"
    judge_calls = 2
    against_baseline = True

    name: str = "Better reply"
    kind: str = "preference"

    @property
    def score_scale(self) -> Scale:
        return SHARE

    @property
    def meaning(self) -> str:
        return f"A judge picks the better of two replies, shown in both orders: “{self.question}”"

    @property
    def suggested_name(self) -> str:
        return "Better reply"

    def calls(self, case: Case) -> list[Conversation]:
        own = (case.replies, case.tool_use, case.partner_said)
        baselines = (case.baseline, case.baseline_tool_use, case.baseline_partner_said)
        if conversation("reply", case, *own) == conversation("reply", case, *baselines):
            return []
        calls = []
        for first, second in ((own, baselines), (baselines, own)):
            both = [conversation("reply_a", case, *first), conversation("reply_b", case, *second)]
            calls.append(self._call(case, _DUTY, both, _ENDING))
        return calls

    def is_verdict(self, judgment: str, case: Case) -> bool:
        return read_verdict(judgment, PREFERENCES) is not None

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        if not judgments:
            return Score("rated", 0.5, Pairing.IDENTICAL)
        first, second = (read_verdict(judgment, PREFERENCES) for judgment in judgments)
        if first is None or second is None:
            return Score("unrated")
        pairing = Pairing.BY_ORDER if first == second != "tie" else Pairing.BY_MERIT
        return Score("rated", (_WORTH[0][first] + _WORTH[1][second]) / 2, pairing)

    def spell(self, value: float) -> str:
        return _WORDS[value]

    def explain(self, parsed: str) -> str:
        return _EXPLANATIONS.get(Pairing(parsed), "")

    def reasons(self, judgments: Sequence[str]) -> str:
        return "\n\n".join(f"With this reply as {place}: {text}" for place, text in zip("AB", judgments, strict=False))
