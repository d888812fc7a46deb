"""What any politeness scorer offers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from workbench.politeness.language import Language
from workbench.system.progress import Progress

LEVELS = ("very impolite", "impolite", "neutral", "polite", "very polite")
DIRECTIONS = ("polite", "direct")


def level_named(name: str) -> str:
    """However a file spells it."""
    return " ".join(name.replace("_", " ").replace("-", " ").casefold().split())


def score_of_tone(tone: float) -> float:
    """From the corpus's scale, on which 0 is neutral and the raters' quarters start near ±0.5, to 0 to 1."""
    return 1 / (1 + math.exp(-1.2 * tone))


def level_of(score: float) -> str:
    return LEVELS[min(int(score * len(LEVELS)), len(LEVELS) - 1)]


@dataclass(frozen=True, slots=True)
class Highlight:
    """A stretch of the text, in characters, that raises (effect above zero) or lowers the score."""

    start: int
    end: int
    name: str  # of its strategy, if it has one
    effect: float


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence of a long text, with the score that it counts as."""

    start: int
    end: int
    score: float


@dataclass(frozen=True, slots=True)
class ToneReading:
    """A text's politeness score with the words that drove it, or a notice of why it has none."""

    score: float | None
    highlights: tuple[Highlight, ...] = ()
    notice: str = ""  # why there is no score
    levels: tuple[str, ...] = LEVELS
    language: Language | None = None  # where the scorer chooses by it
    passages: tuple[Passage, ...] = ()  # only in the explanation of a text that is read sentence by sentence
    carries_material: bool = False  # which was left out of the score

    @property
    def level(self) -> str | None:
        return None if self.score is None else self.levels[LEVELS.index(level_of(self.score))]


class Scorer(Protocol):
    """Either method may take seconds, so never call one on the window's thread."""

    name: str  # stored beside every score
    measure: str  # what a chart calls the score
    directions: tuple[str, str]  # what an edit that raises it, and one that lowers it, makes a text more of

    def read(self, texts: Sequence[str], progress: Progress) -> list[ToneReading]: ...

    def explain(self, text: str, progress: Progress) -> ToneReading:
        """With highlights, which may cost many readings."""

    def close(self) -> None: ...


def scores_of(scorer: Scorer, texts: Sequence[str], progress: Progress) -> list[float | None]:
    """A text that occurs twice is read once."""
    distinct = list(dict.fromkeys(texts))
    found = dict(zip(distinct, (reading.score for reading in scorer.read(distinct, progress)), strict=True))
    return [found[text] for text in texts]
