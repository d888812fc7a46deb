"""What a page asks of a person besides its task: consent, a few questions about them, and an attention check."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from workbench.system.errors import UserError
from workbench.system.phrasing import count, listing
from workbench.system.records import Record

Exclusion = Literal["consent", "attention", "removed"]
_WHY: dict[Exclusion, str] = {
    "consent": "gave no consent",
    "attention": "failed the attention check",
    "removed": "removed by the experimenter",
}
_LONGEST_ANSWER = 100


class Question(Record):
    text: str
    options: list[str] = []  # with none, the answer is typed


class Particulars(Record):
    """One person's answers to the foreword."""

    consents: bool = False
    answers: list[str] = []
    check: str = ""


class Foreword(Record):
    consent: str = ""
    questions: list[Question] = []
    check: Question | None = None
    right_answer: str = ""  # to the check. It is in no file that goes out

    @property
    def is_empty(self) -> bool:
        return not (self.consent or self.questions or self.check)

    @property
    def can_exclude(self) -> bool:
        return bool(self.consent or self.check)

    def checked(self) -> "Foreword":
        if self.check and (len(self.check.options) < 2 or self.right_answer not in self.check.options):
            raise UserError("The attention check needs two answers or more to choose from, one of them the right one.")
        return self

    def exclusion(self, particulars: Particulars) -> Exclusion | None:
        if self.consent and not particulars.consents:
            return "consent"
        if self.check and _plain(particulars.check) != _plain(self.right_answer):
            return "attention"
        return None

    def kept_of(self, particulars: Particulars) -> dict[str, str]:
        """By question."""
        pairs = zip(self.questions, particulars.answers, strict=False)
        return {question.text: " ".join(answer.split())[:_LONGEST_ANSWER] for question, answer in pairs}


class Person(Record):
    """Nothing here tells who they are."""

    excluded: Exclusion | None = None
    about: dict[str, str] = {}  # by question


def why_excluded(reason: Exclusion) -> str:
    return _WHY[reason]


def exclusions_in_words(people: Iterable[Person]) -> str:
    """A sentence, or nothing if nobody was excluded."""
    reasons = Counter(person.excluded for person in people if person.excluded)
    if not reasons:
        return ""
    why = listing(f"{number:,} {_WHY[reason]}" for reason, number in reasons.items())
    return f"{count(reasons.total(), 'person was', 'people were')} excluded: {why}."


def tallies(people: Iterable[Person]) -> list[tuple[str, str, int]]:
    """Each question and answer, with how many of those who count gave it."""
    found = Counter(pair for person in people if not person.excluded for pair in person.about.items())
    return [(question, answer or "(no answer)", number) for (question, answer), number in sorted(found.items())]


def _plain(answer: str) -> str:
    return answer.strip(" .\"'“”").casefold()
