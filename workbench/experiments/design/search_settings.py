"""The settings of a search for a better wording, and what the run that confirms its winner knows of it."""

from typing import Any, Literal

from pydantic import Field, field_validator

from workbench.analysis.stats.sample_size import level_of_try
from workbench.prompts import Template
from workbench.prompts.recipe import recipes
from workbench.prompts.rules import rules_of
from workbench.providers import Model
from workbench.system.records import Strict
from workbench.system.text.phrases import count, listing

TemplatePart = Literal["system", "template"]


class Improving(Strict):
    """The settings of a search for a better wording."""

    writer: Model | None = None
    part: TemplatePart | None = None  # None for the one that has the instruction
    recipes: bool | list[str] = False  # True for all that may help
    candidates: int = Field(default=16, ge=1, le=199)  # at most, though all the user's own take part
    keep: list[str] = []  # phrases that must stay
    free: list[str] = []  # rules that may change or go, each named by some of its words; all others are locked
    growth: float = Field(default=0.5, ge=0, le=100)  # how much longer a candidate may be, as a share of the original

    def locked(self, original: Template) -> list[str]:
        """The original's rules that every candidate must keep word for word."""
        return [rule for rule in rules_of(original) if not any(names_rule(words, rule) for words in self.free)]

    @field_validator("keep", "free", mode="before")
    @classmethod
    def _one_or_several(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @field_validator("recipes", mode="before")
    @classmethod
    def _switch_or_names(cls, given: Any) -> Any:
        """An experiment file gives every value as text, `true` too."""
        is_name = isinstance(given, str) and given.lower() not in ("true", "false", "yes", "no", "on", "off")
        return [given] if is_name else given

    @field_validator("recipes")
    @classmethod
    def _known(cls, given: bool | list[str]) -> bool | list[str]:
        usable = [key for key, recipe in recipes().items() if not recipe.rewrite]
        for key in given if isinstance(given, list) else ():
            if key not in usable:
                raise ValueError(f"There is no recipe “{key}” for a search. Give true, or some of {listing(usable)}.")
        return given


def names_rule(words: str, rule: str) -> bool:
    return " ".join(words.casefold().split()) in rule.casefold()


class Sealing(Strict):
    """Of a run on items that a search kept back."""

    candidates: int
    searches: int = 1  # on this data so far, which share the 5%
    dropped: list[str] = []  # the parts that a trimmed prompt lacks

    @property
    def origin(self) -> str:
        if self.candidates == 1:
            return "This wording was chosen on other items. These were kept back from it, for this one test."
        return (
            f"A search chose this wording among {count(self.candidates, 'candidate')}, on other items. "
            "These were kept back from it, for this one test."
        )

    @property
    def notes(self) -> list[str]:
        return [seen_before(self.searches), self.origin] if self.searches > 1 else [self.origin]


def seen_before(searches: int) -> str:
    return (
        f"This is search {searches} on this data, so the sealed items that test its winner were seen before. To keep "
        f"luck from winning in the end, it asks for stronger evidence: p must be below "
        f"{level_of_try(searches):.2g}. Fresh items would give a surer answer."
    )
