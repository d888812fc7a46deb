"""The words for what may have swayed a judge."""

from workbench.analysis.challenges.judges import JudgedItself, OnlyLength, OnlyOrder, PeopleAgree
from workbench.analysis.claims import PairClaim
from workbench.reports.text.challenges.words import ChallengeWords
from workbench.reports.text.steps import NextStep
from workbench.system.text.phrases import count


class LengthWords(ChallengeWords[OnlyLength]):
    """The words for a difference that may be only one of length."""

    in_a_paper = "Confounding with length"
    kind = OnlyLength
    question = "Is it only length?"
    problem = "a judge that may favour long replies"
    steps = (NextStep.ASK_PEOPLE, NextStep.CAP_LENGTH)
    why = "People's ratings of a sample would settle it."

    @property
    def result(self) -> str:
        challenge = self.challenge
        if not challenge.is_longer:
            return f"The replies of {challenge.winner} are not clearly longer than those of {challenge.loser}."
        words = f"{challenge.words:,.1f} words against {challenge.other_words:,.1f}"
        said = f"The replies of {challenge.winner} average {words} for {challenge.loser}."
        if challenge.held:
            return f"{said} The judge also prefers {challenge.winner} when two replies are equally long."
        if challenge.could_be_tested:
            return f"{said} The judge may like the extra words, and not what they say."
        return f"{said} They are nearly always longer, so we cannot tell whether they are also better."

    @property
    def headline(self) -> str:
        winner = self.challenge.winner
        return f"The judge prefers {winner}, but its replies are {self._longer}, and the judge may just like length."

    @property
    def advice(self) -> str:
        claim = self.claim
        return f"Do not switch to {claim.variant} on this evidence." if isinstance(claim, PairClaim) else ""

    @property
    def _longer(self) -> str:
        ratio = self.challenge.words / max(1, self.challenge.other_words)
        if ratio < 1.01:  # a few very long replies of the other can hide it in the means
            return "mostly longer"
        return f"{ratio - 1:.0%} longer" if ratio < 2 else f"{ratio:.1f} times as long"


class OrderWords(ChallengeWords[OnlyOrder]):
    """The words for a preference that may be only the order in which replies were shown."""

    in_a_paper = "Position bias of the judge"
    kind = OnlyOrder
    hides_the_difference = True
    question = "Did the judge go by the order?"
    problem = "a judge swayed by order"
    steps = (NextStep.ANOTHER_JUDGE, NextStep.ASK_PEOPLE)
    why = "Choose a stronger judge. The replies are not bought again."

    @property
    def result(self) -> str:
        pairs = self.challenge.pairs
        share = f"{pairs.by_order:,} of {count(pairs.judged, 'pair')}"
        said = f"The judge saw each pair of replies both ways round, and changed its pick with their order in {share}."
        return said if self.challenge.held else f"{said} Its preferences show nothing, so choose a stronger judge."

    @property
    def headline(self) -> str:
        return "No verdict: the judge mostly picked whichever reply stood in the same place."


class OwnJudgeWords(ChallengeWords[JudgedItself]):
    """The words for a model that judged its own replies."""

    in_a_paper = "Self-preference of the judge"
    kind = JudgedItself
    question = "Did it judge itself?"
    problem = "a model that judged itself"
    steps = (NextStep.ANOTHER_JUDGE, NextStep.ASK_PEOPLE)
    why = "A judge that is not among the compared models has no side. The replies are not bought again."

    @property
    def result(self) -> str:
        if self.challenge.held:
            return f"The judge, {self.challenge.judge}, is not the model that comes out ahead."
        return f"{self.challenge.judge} judges its own replies, and models tend to favour their own."

    @property
    def headline(self) -> str:
        if self.analysis.setting.recorded:
            return f"No verdict on the log: {self.challenge.judge} comes out well against it, but was its own judge."
        return f"No verdict: {self.challenge.judge} comes out well, but it was its own judge."


class PeopleWords(ChallengeWords[PeopleAgree]):
    """The words for whether people bear the judge out."""

    in_a_paper = "Agreement with human raters"
    kind = PeopleAgree
    question = "Do people agree?"
    problem = "people who disagree"
    steps = (NextStep.ASK_PEOPLE,)
    why = "More rated items make people's verdict firmer."

    @property
    def result(self) -> str:
        challenge = self.challenge
        said = f"People rated {count(challenge.items, self.item)} on “{challenge.measure}”, and the verdict is theirs."
        return f"{said} {self._grader.capitalize()} alone would say {'the same' if challenge.held else 'otherwise'}."

    def qualified(self, headline: str) -> str:
        if self.claim.leads:
            return f"By people's ratings, not {self._grader}'s: {headline}"
        return f"People's ratings do not confirm what {self._grader} found. {headline}"

    @property
    def _grader(self) -> str:
        return "the judge" if self.challenge.is_judged else "the rule"
