"""What the wording of every challenge has in common."""

from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import (
    ChallengeResult,
    Claim,
    Equivalence,
    FactorEffect,
    Moderation,
    NoWorse,
    PairClaim,
    Verdict,
)
from workbench.analysis.values import Direction
from workbench.reports.text.steps import NextStep

Kind = TypeVar("Kind", bound=ChallengeResult)


@dataclass(frozen=True)
class ChallengeWords(Generic[Kind]):
    """The sentences for one kind of challenge, which a subclass names as its `kind`."""

    in_a_paper: ClassVar[str]
    kind: ClassVar[type[ChallengeResult]]
    question: ClassVar[str]
    problem: ClassVar[str]  # what it found if it failed, in a few words
    hides_the_difference: ClassVar[bool] = False  # where it fails, the difference must not even be quoted
    qualifies_a_decision: ClassVar[bool] = True

    challenge: Kind
    claim: Claim
    analysis: Analysis

    @property
    def asked(self) -> str:
        """The question, in the words that fit this study."""
        return self.question

    @property
    def found(self) -> str:
        """The problem, in the words that fit how it failed."""
        return self.problem

    @property
    def item(self) -> str:
        return self.analysis.setting.item

    @property
    def result(self) -> str:
        """How it went, with its figures, whether it held or failed."""
        raise NotImplementedError

    @property
    def headline(self) -> str:
        """The narrower claim that is left, if it failed and took the claim's place."""
        raise NotImplementedError

    @property
    def is_a_reason(self) -> bool:
        """Whether its result is among the finding's reasons."""
        return self.challenge.is_a_problem

    @property
    def gives_the_figures(self) -> bool:
        """Whether its result stands under the headline, once it has taken the claim's place."""
        return self.challenge.leaves is not Verdict.UNCLEAR

    @property
    def caveat(self) -> str:
        """What comes with a variant that is recommended, although it held."""
        return ""

    @property
    def advice(self) -> str:
        """Whether to switch, for an owner whose headline it gave."""
        return ""

    def qualified(self, headline: str) -> str:
        """The claim's own headline, if it failed and only made that reach less far."""
        return headline

    @property
    def steps(self) -> tuple[NextStep, ...]:
        """What would settle it, the best first."""
        raise NotImplementedError

    @property
    def why(self) -> str:
        """The best step would."""
        raise NotImplementedError

    @property
    def seeming(self) -> str:
        """What the scores suggested before the challenge, as a clause that asserts nothing."""
        claim = self.claim
        setting = self.analysis.setting
        if isinstance(claim, NoWorse):
            return f"{claim.variant} looks as good as {claim.baseline}"
        if isinstance(claim, Equivalence) and not claim.finds_a_difference:
            return (
                f"{claim.variants[1]} looks within {self.analysis.scale.amount(setting.margin)} of {claim.variants[0]}"
            )
        if isinstance(claim, Moderation):
            return f"the effect seems to depend on “{setting.by}”"
        if claim.favourite and setting.direction is not Direction.NEITHER:
            return f"{claim.favourite} looks ahead"
        if isinstance(claim, PairClaim) and setting.direction is not Direction.NEITHER:
            return f"{claim.variant} looks behind"
        if isinstance(claim, FactorEffect):
            return f"“{claim.effect.name}” seems to matter"
        return f"the {setting.compared}s seem to differ"


def sentence_case(text: str, claim: Claim) -> str:
    """With a capital, unless it starts with a name."""
    return text if text.startswith(claim.variants) else text[:1].upper() + text[1:]
