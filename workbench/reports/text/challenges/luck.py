"""The words for luck, and for how far a claim reaches."""

from workbench.analysis.challenges.luck import ManyTries, RareLosses, RelatedItems
from workbench.analysis.challenges.reach import AgainstTheLog, FewPassages, FewPrompts, OneWording
from workbench.analysis.stats.sample_size import level_of_try
from workbench.reports.text.challenges.words import ChallengeWords, sentence_case
from workbench.reports.text.outcomes import has_no_right_answer
from workbench.reports.text.steps import NextStep
from workbench.system.text.phrases import count, listing

_MOST_NAMED = 5


class TryWords(ChallengeWords[ManyTries]):
    """The words for a result that came after many tries."""

    in_a_paper = "Repeated testing"
    kind = ManyTries
    question = "Is it the luck of many tries?"
    problem = "too many tries"
    steps = (NextStep.CONFIRM,)
    why = "On inputs that no try has seen, luck gets no second chance."

    @property
    def result(self) -> str:
        number = self.challenge.number
        level = f"a lead that luck gives in under 1 run of {1 / level_of_try(number):,.0f}"
        said = f"This is try {number} on the same {self.item}s, so it needs stronger evidence ({level})"
        return f"{said}, and has it." if self.challenge.held else f"{said}, and falls short."

    @property
    def headline(self) -> str:
        again = f"on try {self.challenge.number} with the same {self.item}s"
        return f"Promising: {self.seeming}, but {again} that could be luck."


class RareLossWords(ChallengeWords[RareLosses]):
    """The words for losses too rare for the sample to have shown them."""

    in_a_paper = "Rare large differences"
    kind = RareLosses
    hides_the_difference = True
    question = "Could one bad case undo the lead?"
    problem = "a lead that is too thin"
    steps = (NextStep.ADD_ITEMS, NextStep.ADD_ROWS)
    why = "A larger sample would bring any rare large loss to light."

    @property
    def asked(self) -> str:
        return "Could a rare large gap undo it?" if has_no_right_answer(self.analysis) else self.question

    @property
    def result(self) -> str:
        challenge = self.challenge
        loss = "gap the other way" if has_no_right_answer(self.analysis) else "loss"
        said = f"{self._is_higher} on {count(challenge.higher, self.item)}, and lower on {challenge.lower:,}"
        if challenge.held:
            return f"{said}. An odd case that goes the other way is unlikely to change who is ahead."
        return f"{said}. The gaps are few and small, so one large {loss} that did not turn up could outweigh them."

    @property
    def headline(self) -> str:
        behind = f"with {self.challenge.behind}" if has_no_right_answer(self.analysis) else self.challenge.behind
        return f"{self._is_higher} on more {self.item}s than {behind}, but its average may not be higher."

    @property
    def _is_higher(self) -> str:
        if has_no_right_answer(self.analysis):
            return f"“{self.analysis.measure}” is higher with {self.challenge.ahead}"
        return f"{self.challenge.ahead} scores higher"


class RelatedItemWords(ChallengeWords[RelatedItems]):
    """The words for items that are too alike to count one by one."""

    in_a_paper = "Dependence among items"
    kind = RelatedItems
    question = "Do the items belong together?"
    problem = "too little variety"
    steps = (NextStep.CONFIRM,)
    why = "It takes items that do not share a passage or a prompt."

    @property
    def result(self) -> str:
        clusters = count(self.challenge.clusters, "related set")
        said = f"Items share a passage or a prompt, which the figures do not allow for. Counted as {clusters}"
        return f"{said}, it holds." if self.challenge.held else f"{said}, it could be chance."

    @property
    def headline(self) -> str:
        return sentence_case(f"{self.seeming}, but the items are so alike that it could be luck.", self.claim)


class WordingWords(ChallengeWords[OneWording]):
    """The words for a claim that rests on one wording of each variant."""

    in_a_paper = "Generality over wordings"
    kind = OneWording
    qualifies_a_decision = False  # which prompt to use is about these very sentences already
    question = "Is it the tone, or the sentence?"
    problem = "only one wording"
    steps = (NextStep.MANY_WORDINGS,)
    why = "With many wordings of each, at no more calls, the finding is about the idea."

    @property
    def asked(self) -> str:
        rotated = self.analysis.setting.rotated
        return f"Does it hold beyond one “{rotated}”?" if rotated else self.question

    @property
    def result(self) -> str:
        single = self.challenge.single
        if not single and (rotated := self.analysis.setting.rotated):
            return f"Each variant had many values of “{rotated}”, so this is about such values and not about one."
        if not single:
            return "Each level was put in many wordings, so this is about the idea and not about one sentence."
        named = listing([*(f"“{name}”" for name in single[:_MOST_NAMED]), "others"][: len(single)])
        return f"{named} {'has' if len(single) == 1 else 'each have'} one wording. Other sentences may do otherwise."

    def qualified(self, headline: str) -> str:
        return f"For these sentences only: {headline}"


class PassageWords(ChallengeWords[FewPassages]):
    """The words for a claim that rests on a few passages."""

    in_a_paper = "Generality over passages"
    kind = FewPassages
    question = "Would it hold for other passages?"
    problem = "few passages"
    steps = (NextStep.CONFIRM,)
    why = "Items from eight passages or more would tell."

    @property
    def result(self) -> str:
        return (
            f"All items come from {self.challenge.passages} passages or conversations. Others may give another result."
        )

    def qualified(self, headline: str) -> str:
        return f"For these {self.challenge.passages} passages only: {headline}"


class PromptWords(ChallengeWords[FewPrompts]):
    """The words for a claim that rests on many replies to a few prompts."""

    in_a_paper = "Generality over prompts"
    kind = FewPrompts
    question = "Would it hold for other prompts?"
    problem = "few prompts"
    steps = (NextStep.RUN_AGAIN,)
    why = "Many different items would tell."

    @property
    def result(self) -> str:
        prompts = count(self.challenge.prompts, "prompt")
        return f"Each variant had {prompts}, asked many times. Other prompts may give another result."

    def qualified(self, headline: str) -> str:
        return f"For these prompts only: {headline}"


class LogWords(ChallengeWords[AgainstTheLog]):
    """The words for a difference from the replies that a log has."""

    in_a_paper = "Confounding with the source of the replies"
    kind = AgainstTheLog
    question = "Is it the wording, or who answered?"
    problem = "a log written by others"
    steps = (NextStep.RUN_AGAIN,)
    why = "Two prompts on one model would show what the wording alone does."

    @property
    def result(self) -> str:
        return (
            "The recorded replies were written at another time, perhaps by another model or a person, who may have "
            "known other things. So the replies differ, but that need not be due to the wording."
        )

    def qualified(self, headline: str) -> str:
        return f"{headline} That may not be due to the prompt: another model or a person may have written the log."
