"""Typed answers to a planned question. Every headline, verdict, colour and next step is made from one."""

import enum
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from workbench.analysis.standing import Standing
from workbench.analysis.values import Effect, Lead

Kind = TypeVar("Kind", bound="ChallengeResult")


class Verdict(enum.StrEnum):
    """What to make of a variant against the baseline. The values are public."""

    BETTER = "better"
    NO_WORSE = "no_worse"
    WORSE = "worse"
    MIXED = "mixed"
    BREAKS_A_RULE = "breaks_a_rule"
    UNCLEAR = "unclear"


class Shape(enum.StrEnum):
    """How a score runs along ordered levels. The values are public."""

    RISES = "rises"
    FALLS = "falls"
    PEAK = "peak"
    DIP = "dip"
    UNEVEN = "uneven"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class ChallengeResult:
    """How one challenge went for a claim, and what it leaves of it."""

    name: ClassVar[str]  # public, in the JSON
    if_failed: ClassVar[Verdict | None] = Verdict.UNCLEAR  # None if the claim stays, and only reaches less far
    is_about_harm: ClassVar[bool] = False  # if so, the gain is real even where it fails

    held: bool

    @property
    def leaves(self) -> Verdict | None:
        """The verdict of the narrower claim that takes the place of the one that failed."""
        return None if self.held else self.if_failed

    @property
    def is_a_problem(self) -> bool:
        """Harm is one even where the claim recommends nothing, and so keeps its verdict."""
        return self.leaves is not None or (self.is_about_harm and not self.held)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """The measures that it failed on, where that is not simply the main one."""
        return ()


@dataclass(frozen=True, kw_only=True)
class Claim:
    """One answer for one model, with the challenges that it has met."""

    model: str
    leads: tuple[Lead, ...] = ()  # none if it says only that nothing was shown
    challenges: tuple[ChallengeResult, ...] = ()  # the gravest first

    @property
    def variants(self) -> tuple[str, ...]:
        """Those that it speaks of."""
        raise NotImplementedError

    @property
    def favourite(self) -> str | None:
        """The variant that it would have the user take up, if any."""
        return None

    @property
    def gist(self) -> object:
        """Equal for two claims that say the same."""
        return type(self), bool(self.leads)

    @property
    def objection(self) -> ChallengeResult | None:
        """The failed challenge whose narrower claim takes this one's place."""
        return next((challenge for challenge in self.challenges if challenge.leaves), None)

    @property
    def problems(self) -> tuple[ChallengeResult, ...]:
        """Every challenge that would have taken its place, or that found harm."""
        return tuple(challenge for challenge in self.challenges if challenge.is_a_problem)

    @property
    def gravest_problem(self) -> ChallengeResult | None:
        """The headline, its chart and the next step are about this one."""
        return next(iter(self.problems), None)

    @property
    def stands(self) -> bool:
        """Whether it found something, which no challenge took away."""
        return bool(self.leads) and self.objection is None

    @property
    def is_in_doubt(self) -> bool:
        """Whether a challenge questions its figures themselves, and does not only set a loss beside them."""
        return any(challenge.leaves and not challenge.is_about_harm for challenge in self.challenges)

    @property
    def finds_a_difference(self) -> bool:
        return any(not lead.margin for lead in self.leads)

    @property
    def is_an_answer(self) -> bool:
        """Whether it settles what was asked, so that more items are not needed."""
        return self.stands and self.finds_a_difference

    def met(self, kind: type[Kind]) -> Kind | None:
        """How that challenge went, if it applied."""
        return next((challenge for challenge in self.challenges if isinstance(challenge, kind)), None)


@dataclass(frozen=True, kw_only=True)
class PairClaim(Claim):
    """About one variant against the baseline, on all measures."""

    unchallenged: ClassVar[Verdict]

    main: Standing
    others: tuple[Standing, ...]
    because: tuple[Standing, ...]

    @property
    def variant(self) -> str:
        return self.main.comparison.variant

    @property
    def baseline(self) -> str:
        return self.main.comparison.baseline

    @property
    def variants(self) -> tuple[str, ...]:
        return self.baseline, self.variant

    @property
    def verdict(self) -> Verdict:
        return (self.objection and self.objection.leaves) or self.unchallenged

    @property
    def deciding(self) -> tuple[Standing, ...]:
        """The measures that the verdict comes from."""
        return (self.objection and self.objection.standings) or self.because


class Better(PairClaim):
    """It is clearly better on the main measure, or no worse there and clearly better at keeping a rule."""

    unchallenged = Verdict.BETTER

    @property
    def favourite(self) -> str:
        return self.variant


class NoWorse(PairClaim):
    """A loss that matters is ruled out."""

    unchallenged = Verdict.NO_WORSE

    @property
    def favourite(self) -> str:
        return self.variant


class Worse(PairClaim):
    """It is clearly worse on the main measure."""

    unchallenged = Verdict.WORSE


class Differs(PairClaim):
    """It clearly differs, on a measure that has no better side."""

    unchallenged = Verdict.UNCLEAR


class Unclear(PairClaim):
    """The scores show neither a difference nor the lack of one."""

    unchallenged = Verdict.UNCLEAR


@dataclass(frozen=True, kw_only=True)
class JointClaim(Claim):
    """About several variants at once."""

    among: tuple[str, ...]

    @property
    def variants(self) -> tuple[str, ...]:
        return self.among


@dataclass(frozen=True, kw_only=True)
class Ranking(JointClaim):
    """How many pairs clearly differ, and the variants that stand apart from all others, if any do."""

    winner: str | None
    loser: str | None  # that all others beat
    clear: int
    pairs: int

    @property
    def favourite(self) -> str | None:
        return self.winner

    @property
    def gist(self) -> object:
        return self.winner, self.clear > 0


@dataclass(frozen=True, kw_only=True)
class Curve(JointClaim):
    """The shape over the levels, which are lowest first."""

    shape: Shape
    turning_level: str | None = None  # of a peak or a dip
    rivals: tuple[str, ...] = ()  # other inner levels that may be the true one
    only_step: tuple[str, ...] = ()  # two levels, if a rise or a fall is all between them

    @property
    def gist(self) -> object:
        return self.shape


@dataclass(frozen=True, kw_only=True)
class FactorEffect(JointClaim):
    """Whether one factor matters, or whether two depend on each other."""

    effect: Effect

    @property
    def gist(self) -> object:
        return self.effect.found and (self.effect.estimate or 0) >= 0, self.effect.found


@dataclass(frozen=True, kw_only=True)
class Moderation(JointClaim):
    """Whether one contrast depends on the planned column."""

    effect: Effect
    parts: tuple[Effect, ...]  # the contrast at each of its values


@dataclass(frozen=True, kw_only=True)
class Equivalence(JointClaim):
    """Whether the second of two variants is within the margin of the first, is beyond it, or may be either."""

    effect: Effect

    @property
    def is_an_answer(self) -> bool:
        return self.stands

    @property
    def gist(self) -> object:
        return self.effect.found, self.finds_a_difference


def successor_to_improve(claims: Sequence[PairClaim], going: Container[str]) -> PairClaim | None:
    """The best of the models that stay, if the baseline's is going and each of them falls short of it."""
    lasting = [claim for claim in claims if claim.baseline in going and claim.variant not in going]
    if not all(claim.verdict in (Verdict.WORSE, Verdict.BREAKS_A_RULE) or _is_a_trade_off(claim) for claim in lasting):
        return None
    return max(lasting, key=lambda claim: claim.main.gain, default=None)


def _is_a_trade_off(claim: PairClaim) -> bool:
    return claim.verdict is Verdict.MIXED and claim.objection is not None and claim.objection.is_about_harm
