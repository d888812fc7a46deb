"""A score, and whose it is."""

import enum
from typing import Literal, NamedTuple

# `pending` and `failed` mean that there is no score yet, or no reply to score. The others come from a grader.
Status = Literal["pending", "correct", "incorrect", "invalid", "rated", "unrated", "failed"]


class Basis(enum.StrEnum):
    """What a reading rests on, where that is not simply the rules."""

    UNSURE = "unsure"  # on position alone, among several candidates
    REFUSAL = "refusal"  # there is no answer because the reply declines to give one
    MODEL = "model"  # on a model that was asked to read the reply


class Score(NamedTuple):
    """What one measure made of one reply."""

    status: Status
    value: float | None = None  # None is left out of every figure, and never counts as a bad score
    parsed: str | None = None  # what was read from the reply
    basis: Basis | None = None


class RaterKind(enum.StrEnum):
    """The kinds of thing that can give a score."""

    RULE = "rule"
    JUDGE = "judge"
    REJUDGE = "rejudge"  # the judge, on the reply that an earlier run had in this one's place; its number is that run's
    PERSON = "person"  # who rated a sample blind
    EXPERIMENTER = "experimenter"  # a correction, which takes the place of the measure's first rater


class Rater(NamedTuple):
    """One rule, judge or person among those that score a run."""

    kind: RaterKind
    number: int = 1  # among the run's raters of that kind


RULE = Rater(RaterKind.RULE)


class ScoreKey(NamedTuple):
    """Tells a trial's scores apart."""

    measure: str  # its name
    rater: Rater

    @property
    def of_correction(self) -> "ScoreKey":
        return ScoreKey(self.measure, Rater(RaterKind.EXPERIMENTER))
