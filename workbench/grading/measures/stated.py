"""Measures of what a reply states, where no answer is the right one."""

import functools
from collections.abc import Collection, Sequence

from workbench.analysis.values import SHARE, STATED, Direction, Scale
from workbench.chat import Finish
from workbench.grading.case import Case
from workbench.grading.fields import Texts
from workbench.grading.measure import Measure, MeasureError
from workbench.grading.prose.numerals import spell
from workbench.grading.readers.stages import read_in_stages
from workbench.grading.readers.stated import CategoryReader, currency_of, read_amount
from workbench.grading.scores import Basis, Score
from workbench.system import limits
from workbench.system.text.phrases import listing, unused_name

_LARGEST = 1e15  # beyond it, sums of scores lose their digits


class StatedNumber(Measure):
    """The score is the number that the reply gives. A reply with none has no score."""

    title = "Which number it gives"
    usual_direction = Direction.NEITHER
    reads_the_item = True

    name: str = "Number"
    kind: str = "stated_number"

    @property
    def score_scale(self) -> Scale:
        return STATED

    @property
    def meaning(self) -> str:
        return "The number that the reply gives, in its own unit."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        question = next(iter(case.item.texts), "")
        find = functools.partial(read_amount, question=question)
        reading = read_in_stages(case.text, question, case.finish == Finish.LENGTH, find)
        if reading is None or abs(reading.value.value) > _LARGEST:
            return Score("unrated", None, "it gives no one number")
        number = reading.value.value
        parsed = currency_of(case.text, number) + spell(number)
        return Score("rated", float(number), parsed, Basis.UNSURE if reading.is_unsure else None)

    def spell(self, value: float) -> str:
        return f"{value:,.12g}"

    def explain(self, parsed: str) -> str:
        return "" if parsed[-1].isdigit() else parsed


class Category(Measure):
    """A reply chooses one of the categories, or none. It is scored and reported as one share for each."""

    title = "Which category it chooses"
    usual_direction = Direction.NEITHER
    reads_the_item = True

    name: str = "Choice"
    kind: str = "category"
    categories: Texts = []

    @property
    def score_scale(self) -> Scale:
        return SHARE

    @property
    def meaning(self) -> str:
        named = listing((f"“{name}”" for name in self.categories), "or") or "some categories"
        return f"Which of {named} the reply chooses. One that chooses none counts as “{self.no_choice}”."

    @property
    def no_choice(self) -> str:
        """The category of the replies that choose none."""
        return "no choice" if "none" in map(str.casefold, self.categories) else unused_name("none", self.categories)

    @property
    def parts(self) -> list[Measure]:
        """A side that the user calls better is that of the first category's share."""
        shares: list[Measure] = []
        for category in dict.fromkeys([*self.categories, self.no_choice]):
            own = {"name": f"{self.name}: {category}", "category": category, "better": None if shares else self.better}
            shares.append(Share.model_validate(self.model_dump() | own))
        return shares

    def check(self, fields: Collection[str]) -> None:
        spellings = [name.casefold() for name in self.categories]
        if len(spellings) < 2:
            raise MeasureError("It needs at least two categories. Write one on each line.")
        if len(spellings) > limits.CATEGORIES:
            raise MeasureError(f"It has {len(spellings):,} categories, above the limit of {limits.CATEGORIES}.")
        for name in self.categories:
            if spellings.count(name.casefold()) > 1:
                raise MeasureError(f"It has the category “{name}” twice. Remove one.")
        if self.must_pass:
            raise MeasureError("A reply chooses a category, and neither passes nor fails. Do not make it a rule.")

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        """What it chose, with no number. The shares have those."""
        find = _reader(tuple(self.categories)).read
        reading = read_in_stages(case.text, next(iter(case.item.texts), ""), case.finish == Finish.LENGTH, find)
        if reading is None:
            return Score("unrated", None, self.no_choice)
        return Score("unrated", None, reading.value, Basis.UNSURE if reading.is_unsure else None)


class Share(Category):
    """The score is 1 if the reply chooses this one of the categories. What was read is the one that it chose."""

    title = ""

    category: str

    @property
    def meaning(self) -> str:
        return f"The reply chooses {'no category' if self.category == self.no_choice else f'“{self.category}”'}."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        choice = super().read(case, judgments)
        return choice._replace(status="rated", value=float(choice.parsed == self.category))

    def spell(self, value: float) -> str:
        return "yes" if value else "no"

    def explain(self, parsed: str) -> str:
        return ""


@functools.lru_cache(maxsize=limits.MEASURES)
def _reader(categories: tuple[str, ...]) -> CategoryReader:
    return CategoryReader(categories)
