"""Lans's evolutionary search, for many texts in step so that their calls can go out together."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from workbench.ladders.ladder import NEUTRAL, EvolutionSettings, Generation, Rung
from workbench.ladders.survival import what_changed
from workbench.politeness import LEVELS

TRIES = 3
_UNREADABLE = "The scorer cannot read this text: it is empty, code, or in a language that has no score."
_NOTHING_CAME = f"No usable wording came of {TRIES} tries. The model may have refused."
_ENOUGH = 0.75  # of the population: six of his eight

Fitness = Callable[[Sequence[str]], Sequence[float | None]]


@dataclass(frozen=True, slots=True)
class Mating:
    """A request for one child of a text's parent wordings."""

    original: str
    parents: tuple[str, ...]
    polite: bool
    generation: int
    attempt: int


class Breeder(Protocol):
    """Makes the new wordings that the search chooses from."""

    def trouble_with(self, original: str) -> str:
        """Why it cannot reword this text, if it cannot."""

    def paraphrases(self, originals: Sequence[str]) -> list[str]: ...

    def offspring(self, matings: Sequence[Mating], population: int) -> list[list[str]]:
        """A quarter are to be crossovers and the rest mutations. The lists may be short or empty."""

    def opening_of(self, wording: str) -> str:
        """The stock phrase that one of its offspring begins with, if it uses such."""


@dataclass(slots=True)
class Climb:
    """What the search made of one text: its rungs, and the generations that led to them."""

    original: str
    rungs: list[Rung]
    history: list[Generation] = field(default_factory=list)


def evolve(originals: Sequence[str], breeder: Breeder, fitness: Fitness, search: EvolutionSettings) -> list[Climb]:
    climbs = []
    for original, score in zip(originals, fitness(originals), strict=True):
        trouble = _UNREADABLE if score is None else breeder.trouble_with(original)
        rungs = [Rung(trouble=trouble)] * len(LEVELS)
        rungs[NEUTRAL] = Rung(text=original, score=score)
        climbs.append(Climb(original, rungs))
    readable = [climb for climb in climbs if not climb.rungs[0].trouble]
    paraphrases = breeder.paraphrases([climb.original for climb in readable])
    starts: list[tuple[str, ...]] = [
        (climb.original,) if what_changed(climb.original, other) else (climb.original, other)
        for climb, other in zip(readable, paraphrases, strict=True)
    ]
    for polite, generations in ((False, search.impolite_generations), (True, search.polite_generations)):
        step = 1 if polite else -1
        going = list(zip(readable, starts, strict=True))
        for number in range(1, generations + 1):
            survivors: list[tuple[Climb, tuple[str, ...]]] = []
            broods = _generation(going, polite, number, breeder, fitness, search)
            for (climb, _), brood in zip(going, broods, strict=True):
                climb.history.append(brood)
                if not brood.candidates:
                    for level in (NEUTRAL + step, NEUTRAL + 2 * step)[number > 1 :]:
                        climb.rungs[level] = Rung(trouble=_NOTHING_CAME)
                    continue
                if number in (1, generations):
                    text, score = brood.candidates[0]
                    opening = breeder.opening_of(text)
                    climb.rungs[NEUTRAL + step * min(number, 2)] = Rung(text=text, score=score, opening=opening)
                survivors.append((climb, tuple(text for text, _ in brood.candidates[:2])))
            going = survivors
    return climbs


def _generation(
    going: Sequence[tuple[Climb, tuple[str, ...]]],
    polite: bool,
    number: int,
    breeder: Breeder,
    fitness: Fitness,
    search: EvolutionSettings,
) -> list[Generation]:
    """Asks again for a brood that is too small. After the last try, whatever is usable is used."""
    kept: list[dict[str, float]] = [{} for _ in going]
    dropped: list[dict[str, str]] = [{} for _ in going]
    for attempt in range(1, TRIES + 1):
        short = [index for index, own in enumerate(kept) if len(own) < math.ceil(_ENOUGH * search.population)]
        matings = [Mating(going[index][0].original, going[index][1], polite, number, attempt) for index in short]
        for index, mating, texts in zip(short, matings, breeder.offspring(matings, search.population), strict=True):
            for text in texts[: 2 * search.population]:
                is_copy = text in (mating.original, *mating.parents)
                reason = "It is a copy of a parent." if is_copy else what_changed(mating.original, text)
                if reason:
                    dropped[index][text] = reason
                elif text not in kept[index] and (score := fitness([text])[0]) is not None:
                    kept[index][text] = score
    generations = []
    for scores, reasons in zip(kept, dropped, strict=True):
        ranked = sorted(scores.items(), key=lambda candidate: candidate[1], reverse=polite)
        generations.append(Generation(polite=polite, number=number, candidates=ranked, dropped=list(reasons.items())))
    return generations
