"""A check on the language that a reply is in."""

import re
from collections.abc import Collection, Sequence

from pydantic import AliasChoices, Field, field_validator

from workbench.grading.case import Case
from workbench.grading.measure import Demand, MeasureError
from workbench.grading.prose.as_shown import as_shown
from workbench.grading.scores import Score
from workbench.politeness.language import known_codes, likely_codes

SAME = "same"
_NO_PROSE = re.compile(r"```.*?```|https?://\S+", re.DOTALL)
_SAMPLE = 20_000  # characters


class InLanguage(Demand):
    """A reply passes if it is in the given language, or in that of its input."""

    title = "Is in the right language"
    reads_the_item = True

    name: str = "Right language"
    kind: str = "language"
    text: str = Field(default=SAME, validation_alias=AliasChoices("text", "language"))

    @field_validator("text", mode="before")
    @classmethod
    def _as_a_code(cls, given: object) -> object:
        if given is False:  # as YAML reads Norwegian's code
            return "no"
        return re.split("[-_]", given.strip().lower())[0] if isinstance(given, str) else given

    @property
    def meaning(self) -> str:
        which = "the language of the input" if self.text == SAME else f"the language with the code “{self.text}”"
        return f"The reply is in {which}."

    def check(self, fields: Collection[str]) -> None:
        if self.text == SAME and not fields:
            raise MeasureError("There are no inputs to take the language from. Choose your data, or name a language.")
        if self.text != SAME and self.text not in known_codes():
            raise MeasureError(f"No language has the code “{self.text}”. Give one such as en, de or zh, or “same”.")

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        wanted = [self.text]
        if self.text == SAME:
            own_turns = case.item.texts[: len(case.replies) - bool(case.follow_up)]
            wanted = _codes("\n".join(own_turns[-1:]))
        found = _codes(case.text)
        if not wanted or not found:
            return Score("unrated", None, f"the {'reply' if wanted else 'input'} is too short to tell its language")
        return self.score(not set(wanted).isdisjoint(found), f"in “{found[0]}”")


def _codes(text: str) -> list[str]:
    return likely_codes(as_shown(_NO_PROSE.sub(" ", text[:_SAMPLE])))
