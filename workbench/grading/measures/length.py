"""Measures of a reply's length."""

from collections.abc import Collection, Sequence

from pydantic import Field

from workbench.analysis.values import Direction, Scale
from workbench.grading.case import Case
from workbench.grading.measure import ONLY_A_CALL, Demand, Measure, MeasureError
from workbench.grading.prose.as_shown import as_shown
from workbench.grading.prose.words import word_count
from workbench.grading.scores import Score
from workbench.system.text.phrases import count, listing


class Length(Demand):
    """A reply passes if its words and characters are within the limits."""

    title = "Keeps to a length"

    name: str = "Length"
    kind: str = "length"
    min_words: int | None = Field(default=None, ge=0)
    max_words: int | None = Field(default=None, ge=0)
    max_characters: int | None = Field(default=None, ge=0)

    @property
    def meaning(self) -> str:
        return f"The reply has {self._limits or 'a limited length'}."

    @property
    def suggested_name(self) -> str:
        return self._limits.capitalize() or super().suggested_name

    @property
    def _limits(self) -> str:
        limits = []
        if self.min_words is not None:
            limits.append(f"at least {count(self.min_words, 'word')}")
        if self.max_words is not None:
            limits.append(f"at most {count(self.max_words, 'word')}")
        if self.max_characters is not None:
            limits.append(f"at most {count(self.max_characters, 'character')}")
        return listing(limits)

    def check(self, fields: Collection[str]) -> None:
        if self.min_words is None and self.max_words is None and self.max_characters is None:
            raise MeasureError("It has no limit yet. Give a number of words or of characters.")
        if self.max_words is not None and (self.min_words or 0) > self.max_words:
            raise MeasureError("Its least number of words is above its greatest, so no reply could pass.")

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        text = as_shown(case.text)
        words = word_count(text)
        within = words >= (self.min_words or 0) and (self.max_words is None or words <= self.max_words)
        parsed = count(words, "word")
        if self.max_characters is not None:
            within = within and len(text) <= self.max_characters
            parsed += f", {count(len(text), 'character')}"
        return self.score(within, parsed)


class Words(Measure):
    """The score is the number of words that a reader sees."""

    title = "How many words it has"
    usual_direction = Direction.NEITHER

    name: str = "Words"
    kind: str = "words"

    @property
    def score_scale(self) -> Scale:
        return Scale(0, 1, unit="words", open_ended=True)

    @property
    def meaning(self) -> str:
        return "The number of words in the reply."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        if case.only_calls_tools:
            return ONLY_A_CALL
        return Score("rated", word_count(as_shown(case.text)))

    def spell(self, value: float) -> str:
        return count(round(value), "word")
