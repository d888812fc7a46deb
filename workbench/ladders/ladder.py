"""A ladder's settings, and its five wordings of one text."""

import itertools
from typing import Literal

from pydantic import Field

from workbench.ladders.filler import padded_to
from workbench.ladders.survival import doubt_about
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.providers import Model
from workbench.system.records import Record

Level = Literal["very impolite", "impolite", "neutral", "polite", "very polite"]
NEUTRAL = LEVELS.index("neutral")


class EvolutionSettings(Record):
    """The defaults are Lans's."""

    population: int = Field(default=8, ge=4, le=32)
    impolite_generations: int = Field(default=2, ge=2, le=8)
    polite_generations: int = Field(default=3, ge=2, le=8)
    seed: int = 46

    @property
    def calls(self) -> int:
        """For one text, if no call has to be repeated. The first is for the paraphrase."""
        return 1 + self.impolite_generations + self.polite_generations


class Ladder(Record):
    """What a ladder is built from and with, and what it has cost."""

    dataset: int | None = None
    template: Template | None = None  # if its user message is what is reworded
    model: Model | None = None  # None for the offline builder
    scorer: str = "tonebench"
    search: EvolutionSettings = EvolutionSettings()
    budget: float | None = None
    max_calls: int | None = None
    spent: float = 0
    calls: int = 0
    for_lans_study: bool = False  # it was begun from his starter, so its experiments get his settings
    stamp: str = ""  # changes with any wording


class Rung(Record):
    """One wording of a text, with its politeness score."""

    text: str = ""  # empty until it is built
    score: float | None = None
    locked: bool = False
    trouble: str = ""  # why it could not be built
    opening: str = ""  # the stock phrase that it begins with, which other items' wordings may share


class Generation(Record):
    """The candidates of one step of the search, and those that were dropped."""

    polite: bool
    number: int
    candidates: list[tuple[str, float]]  # the fittest first
    dropped: list[tuple[str, str]]  # each with the reason


class LadderRow(Record):
    """One turn of one item, in all five levels."""

    item: str
    turn: int = 1
    rungs: tuple[Rung, ...]

    @classmethod
    def of(cls, item: str, turn: int, neutral: str) -> "LadderRow":
        return cls(item=item, turn=turn, rungs=tuple(Rung(text=neutral * (level == "neutral")) for level in LEVELS))

    @property
    def neutral(self) -> str:
        return self.rungs[NEUTRAL].text

    @property
    def complete(self) -> bool:
        return all(rung.text for rung in self.rungs)

    @property
    def troubles(self) -> list[str]:
        """Why each of its missing levels is."""
        return [rung.trouble for rung in self.rungs if not rung.text]

    @property
    def untried(self) -> bool:
        return any(not rung.text and not rung.trouble for rung in self.rungs)

    def text(self, level: str, *, padded: bool = False) -> str:
        """Padded, it has as many words as the longest level."""
        text = self.rungs[LEVELS.index(level)].text
        return padded_to(text, max(len(rung.text.split()) for rung in self.rungs)) if padded else text

    def opening(self, level: str) -> str:
        """What that wording has in common with other items'. One that has no stock phrase is the item's own."""
        return self.rungs[LEVELS.index(level)].opening or f"(item {self.item}'s own)"

    def with_rung(self, index: int, rung: Rung) -> "LadderRow":
        return self.model_copy(update={"rungs": (*self.rungs[:index], rung, *self.rungs[index + 1 :])})

    def flags(self) -> dict[int, str]:
        """What to look at, by level."""
        found = {}
        for (low, lower), (high, higher) in itertools.pairwise(enumerate(self.rungs)):
            if lower.score is not None and higher.score is not None and lower.score >= higher.score:
                found[low if low < NEUTRAL else high] = (
                    f"Out of order: {LEVELS[low]} scores no lower than {LEVELS[high]}."
                )
        for index, rung in enumerate(self.rungs):
            if flag := rung.trouble or (rung.text and doubt_about(self.neutral, rung.text)):
                found[index] = flag
        return found
