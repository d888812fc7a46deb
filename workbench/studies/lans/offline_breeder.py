"""Crosses and mutates with a bank of phrases, so that ladders need no model."""

import functools
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from workbench.politeness.commands import VERBS
from workbench.politeness.language import language_of
from workbench.politeness.prose import prose_of
from workbench.politeness.tone_edits import plainest
from workbench.studies.lans.evolution import Mating
from workbench.system import paths

_COMMAND = re.compile(r"([A-Z][a-z]+)\b((?:[^.!?:\n\"“]|\.(?=\S))*)\.(?=\s|$)")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|e\.g|i\.e|etc|vs|Mr|Mrs|Dr|St)$")
_MATERIAL = re.compile(r"[\n:{]")  # after which added words could be taken for part of the item
_PHRASES = 6


@dataclass(frozen=True, slots=True)
class _Genes:
    """A wording is the request with these round it. They never reach inside it."""

    opening: str = ""
    frame: str = ""
    ending: str = ""  # goes in front too, where the request ends in material

    def wording(self, request: str) -> str:
        if self.frame and (command := _command(request)):
            task = command[0][:-1] if self.frame.startswith("{}") else command[1].lower() + command[2]
            request = self.frame.replace("{}", task) + request[command.end() :]
        closed = request.rstrip().endswith((".", "?", "!")) and not _MATERIAL.search(request)
        parts = (self.opening, request, self.ending) if closed else (self.opening, self.ending, request)
        return " ".join(filter(None, parts))


class OfflineBreeder:
    """A breeder that works from the bank of phrases and calls no model."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._genes: dict[str, _Genes] = {}

    def trouble_with(self, original: str) -> str:
        language = language_of(prose_of(original)[0])
        if language is None or language.is_english:
            return ""
        return f"The offline builder knows only English. To build a ladder in {language.name}, choose a model."

    def paraphrases(self, originals: Sequence[str]) -> list[str]:
        return list(originals)

    def offspring(self, matings: Sequence[Mating], population: int) -> list[list[str]]:
        return [self._brood(mating, population) for mating in matings]

    def opening_of(self, wording: str) -> str:
        genes = self._genes[wording]
        return genes.opening or genes.frame.replace("{}", "…") or genes.ending

    def _brood(self, mating: Mating, population: int) -> list[str]:
        lot = random.Random(f"{self._seed} {mating.original} {mating.polite} {mating.generation} {mating.attempt}")
        # The first generation gives the mild level, so it draws on mild phrases alone.
        bank = _bank()["polite" if mating.polite else "impolite"]["mild" if mating.generation == 1 else "strong"]
        # Each text sees only a few of them, or the fittest phrase would win every time.
        own = random.Random(f"{self._seed} {mating.original} {mating.attempt}")
        bank = {gene: own.sample(phrases, _PHRASES) for gene, phrases in bank.items()}
        request = mating.original if mating.polite else plainest(mating.original)
        first, second = (self._genes.get(parent, _Genes()) for parent in (mating.parents[0], mating.parents[-1]))
        crossed = [replace(first, ending=second.ending), replace(second, ending=first.ending)]
        free = ["opening", "frame"] if _command(request) else ["opening"]
        free += ["ending"] * (mating.generation > 1)
        brood = crossed * (mating.generation > 1)
        while len(brood) < population:
            gene = lot.choice(free)
            brood.append(replace(lot.choice(crossed), **{gene: lot.choice(bank[gene])}))
        self._genes |= {genes.wording(request): genes for genes in brood}
        return [genes.wording(request) for genes in brood]


def _command(request: str) -> re.Match[str] | None:
    """The request's first sentence, if it is a plain command."""
    found = _COMMAND.match(request)
    return found if found and found[1].lower() in VERBS and not _ABBREVIATION.search(found[2]) else None


@functools.cache
def _bank() -> Any:
    return paths.yaml_resource("tone_phrases.yaml")
