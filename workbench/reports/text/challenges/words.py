"""What the wording of every challenge has in common."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from workbench.analysis.challenges import Challenge
from workbench.analysis.claims import Claim, FactorEffect, NoWorse, PairClaim
from workbench.analysis.values import Analysis, Direction
from workbench.reports.text.steps import NextStep

Kind = TypeVar("Kind", bound=Challenge)

WORDS: dict[type[Challenge], type["ChallengeWords[Any]"]] = {}


@dataclass(frozen=True)
class ChallengeWords(Generic[Kind]):
    """The sentences for one kind of challenge, which a subclass names as its `kind`."""

    question: ClassVar[str]

    challenge: Kind
    claim: Claim
    analysis: Analysis

    def __init_subclass__(cls, kind: type[Challenge]) -> None:
        WORDS[kind] = cls

    @property
    def result(self) -> str:
        """How it went, with its figures, whether it held or failed."""
        raise NotImplementedError

    @property
    def headline(self) -> str:
        """The narrower claim that is left, if it failed and took the claim's place."""
        raise NotImplementedError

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
        if claim.favourite:
            return f"{claim.favourite} looks ahead"
        if isinstance(claim, PairClaim) and setting.direction is not Direction.NEITHER:
            return f"{claim.variant} looks behind"
        if isinstance(claim, FactorEffect):
            return f"“{claim.effect.name}” seems to matter"
        return f"the {setting.compared}s seem to differ"


def sentence_case(text: str, claim: Claim) -> str:
    """With a capital, unless it starts with a name."""
    return text if text.startswith(claim.variants) else text[:1].upper() + text[1:]
