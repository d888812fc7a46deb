"""What any politeness scorer offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from workbench.progress import Progress

LEVELS = ("very impolite", "impolite", "neutral", "polite", "very polite")


def level_of(score: float) -> str:
    return LEVELS[min(int(score * len(LEVELS)), len(LEVELS) - 1)]


@dataclass(frozen=True, slots=True)
class Highlight:
    """A stretch of the text, in characters, that raises (effect above zero) or lowers the score."""

    start: int
    end: int
    name: str
    effect: float


@dataclass(frozen=True, slots=True)
class Reading:
    score: float
    highlights: tuple[Highlight, ...] = ()

    @property
    def level(self) -> str:
        return level_of(self.score)


class Scorer(Protocol):
    name: str  # stored beside every score

    def read(self, texts: Sequence[str], progress: Progress) -> list[Reading]:
        """May take seconds on first use, so never call it on the window's thread."""

    def close(self) -> None: ...
