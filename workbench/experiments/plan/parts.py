"""The values that a plan holds besides its design: its judges, its safeguards, and its links to other work."""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.grading import Measure, Rater, RaterKind, ScoreKey
from workbench.grading.rating import Judging
from workbench.prompts.syntax import FIELD
from workbench.providers import Judge
from workbench.system.records import Record, Strict


class Briefing(Strict):
    """What a judge is told of the prompts. It is only what they all share, so it stays blind to what differs."""

    sentences: list[str] = []  # with their fields left in
    fields: list[str] = []  # that every wording shows the model, and those sentences do not

    def instructions(self, fields: Mapping[str, str]) -> str:
        """For the item that has these fields."""
        return FIELD.sub(lambda tag: fields[tag[1]], "\n".join(self.sentences))


class Safeguards(Strict):
    """What a launch fixes so that known traps stay out. A run keeps it for good."""

    sampled: list[str] = []  # the models whose replies belong to the sample's seed
    briefing: Briefing = Briefing()


class OtherJudge(Strict):
    """One that was asked later, to score the same replies. The first judge's scores carry the finding."""

    judge: Judge
    judging: Judging
    measures: list[str]  # their names


@dataclass(frozen=True, slots=True)
class RatedMeasure:
    """A measure with one of its raters: one score of each trial, and one row of the results."""

    name: str  # the measure's, and the judge's too if it is not the first
    measure: Measure  # as it scores
    source: Measure  # as the plan has it; the shares of its categories all have the same
    key: ScoreKey
    judge: Judge | None = None
    asked: Rater | None = None  # the judge that its calls go to: its own, or one that a rule consults
    is_lead: bool = False  # it was found on these items, so it has no say in the verdict

    @property
    def is_second_opinion(self) -> bool:
        return self.key.rater.number > 1


class PromptVersion(Record):
    """One version of a prompt that is saved under Prompts."""

    prompt: int
    number: int


class EarlierVariant(Record):
    """A variant of another run."""

    run: int
    variant: int


class Rejudging(Record):
    """The judge scores an earlier run's replies again beside the new ones, so a change in it moves both alike."""

    model: int
    variant: int
    earlier: EarlierVariant
    measures: list[str]  # their names

    def key_of(self, rated: RatedMeasure) -> ScoreKey:
        """Such a score is kept with the new trial, so the earlier run stays as it is."""
        return ScoreKey(rated.name, Rater(RaterKind.REJUDGE, self.earlier.run))
