"""Has a language model do the crossing and mutating."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbench.assistants.rewrites import role_for
from workbench.chat import Conversation
from workbench.chat.tagged import text_in, texts_in
from workbench.ladders.survival import what_changed
from workbench.studies.lans.evolution import Mating


@dataclass(frozen=True, slots=True)
class Order:
    """One call for wordings of a text."""

    prompt: Conversation
    attempt: int
    original: str  # the text to reword

    def is_answered_by(self, reply: str) -> bool:
        """Whether the reply has any wording that could be used."""
        wordings = texts_in(reply, "wording") or [text_in(reply, "wording")]
        return any(text != self.original and not what_changed(self.original, text) for text in wordings)


Ask = Callable[[Sequence[Order]], list[str]]  # a failed call gives ""

_MUTATIONS = {
    True: "adds one more marker of politeness: please, indirectness, a greeting, gratitude or a hedge",
    False: "is less polite: it removes a marker of politeness, or adds directness, an opening “you”, insistence on "
    "facts or negative words",
}


class ModelBreeder:
    """A `Breeder` that gets its wordings from a model."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def trouble_with(self, original: str) -> str:
        return ""

    def paraphrases(self, originals: Sequence[str]) -> list[str]:
        orders = []
        for text in originals:
            prompt = Conversation.of(
                f"Write one paraphrase of this request, in the same tone.\n\n{text}", system=role_for(text)
            )
            orders.append(Order(prompt, 1, text))
        return [text_in(reply, "wording") for reply in self._ask(orders)]

    def offspring(self, matings: Sequence[Mating], population: int) -> list[list[str]]:
        orders = []
        for mating in matings:
            prompt = breeding_prompt(mating.parents, mating.polite, population)
            orders.append(Order(prompt, mating.attempt, mating.original))
        return [texts_in(reply, "wording") for reply in self._ask(orders)]

    def opening_of(self, wording: str) -> str:
        return ""


def breeding_prompt(parents: Sequence[str], polite: bool, population: int) -> Conversation:
    crossovers = population // 4
    task = (
        f"Below are two wordings of one request. Write {population} new ones. The first {crossovers} are crossovers, "
        f"which mix parts of the two. Each of the other {population - crossovers} is a mutation of a crossover that "
        f"{_MUTATIONS[polite]}."
    )
    return Conversation.of(
        f"{task}\n\n<parent>{parents[0]}</parent>\n\n<parent>{parents[-1]}</parent>", system=role_for(parents[0])
    )
