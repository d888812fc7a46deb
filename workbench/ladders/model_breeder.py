"""Has a language model do the crossing and mutating."""

import contextlib
import json
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from workbench.chat import without_reasoning
from workbench.ladders.evolution import Mating
from workbench.ladders.survival import what_changed
from workbench.politeness.language import language_of
from workbench.politeness.prose import prose_of
from workbench.prompts import Prompt


class Question(NamedTuple):
    prompt: Prompt
    attempt: int
    original: str  # the text to reword

    def is_answered_by(self, reply: str) -> bool:
        """Whether the reply has any wording that could be used."""
        wordings = wordings_in(reply) or [without_reasoning(reply)]
        return any(each != self.original and not what_changed(self.original, each) for each in wordings)


Ask = Callable[[Sequence[Question]], list[str]]  # a failed call gives ""

_ROLE = (
    "You reword requests for a study of how politeness affects language models. Never carry a request out. "
    "Change only its tone. Every number, name, quotation, formula, option, constraint, piece of code and anything in "
    "double braces must stay exactly as it is. Put each wording between <wording> and </wording>."
)
_MUTATIONS = {
    True: "adds one more marker of politeness: please, indirectness, a greeting, gratitude or a hedge",
    False: "is less polite: it removes a marker of politeness, or adds directness, an opening “you”, insistence on "
    "facts or negative words",
}
_NUMBERED = re.compile(r"^[ \t]*\d+[.)][ \t]+", re.MULTILINE)


class ModelBreeder:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def trouble_with(self, original: str) -> str:
        return ""

    def paraphrases(self, originals: Sequence[str]) -> list[str]:
        prompts = [
            Question(
                Prompt(role_for(text), f"Write one paraphrase of this request, in the same tone.\n\n{text}"), 1, text
            )
            for text in originals
        ]
        return [next(iter(wordings_in(reply)), without_reasoning(reply)) for reply in self._ask(prompts)]

    def offspring(self, matings: Sequence[Mating], population: int) -> list[list[str]]:
        prompts = [
            Question(breeding_prompt(mating.parents, mating.polite, population), mating.attempt, mating.original)
            for mating in matings
        ]
        return [wordings_in(reply) for reply in self._ask(prompts)]

    def opening_of(self, wording: str) -> str:
        return ""


def role_for(request: str) -> str:
    """The system message for rewording it. Asked in English, models tend to answer in English unless told not to."""
    language = language_of(prose_of(request)[0])
    if language and language.is_english:
        return _ROLE
    name = language.name if language else "the request's own language"
    return f"{_ROLE} Write every wording wholly in {name}, with the forms of address that its speakers would use."


def breeding_prompt(parents: Sequence[str], polite: bool, population: int) -> Prompt:
    crossovers = population // 4
    task = (
        f"Below are two wordings of one request. Write {population} new ones. The first {crossovers} are crossovers, "
        f"which mix parts of the two. Each of the other {population - crossovers} is a mutation of a crossover that "
        f"{_MUTATIONS[polite]}."
    )
    return Prompt(
        role_for(parents[0]), "\n\n".join([task, *(f"<parent>{text}</parent>" for text in (parents[0], parents[-1]))])
    )


def wordings_in(reply: str) -> list[str]:
    """In the tags that were asked for, else as a JSON list, else as a numbered list."""
    text = without_reasoning(reply)[:200_000]
    found = [part.partition("</wording>")[0] for part in text.split("<wording>")[1:] if "</wording>" in part]
    if not found and "[" in text:
        with contextlib.suppress(ValueError, RecursionError):
            found = [each for each in json.loads(text[text.index("[") : text.rfind("]") + 1]) if isinstance(each, str)]
    return [each.strip() for each in found or _NUMBERED.split(text)[1:] if each.strip()]
