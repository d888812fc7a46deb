"""What a page asks of a person besides its task: consent, a few questions about them, and an attention check."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from workbench.system.errors import UserError
from workbench.system.records import Record
from workbench.system.text.phrases import count, listing

Exclusion = Literal["consent", "attention", "removed"]
WHY_EXCLUDED: dict[Exclusion, str] = {
    "consent": "gave no consent",
    "attention": "failed the attention check",
    "removed": "removed by the experimenter",
}
_LONGEST_ANSWER = 100


class ForewordQuestion(Record):
    """A question about the person, with the answers to choose from."""

    text: str
    options: list[str] = []  # with none, the answer is typed


class Particulars(Record):
    """One person's answers to the foreword."""

    consents: bool = False
    answers: list[str] = []
    check: str = ""
    name: str = ""  # or a code, if the page or the sheet asked for one


class Foreword(Record):
    """The consent, the questions and the attention check that go with a task."""

    consent: str = ""
    questions: list[ForewordQuestion] = []
    check: ForewordQuestion | None = None
    right_answer: str = ""  # to the check. It is in no file that goes out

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
    """Only a name that was asked for tells who they are, and that is for the window alone."""

    name: str = ""
    excluded: Exclusion | None = None
    about: dict[str, str] = {}  # by question


class AnswerCount(NamedTuple):
    """How many people answered a question in one way."""

    question: str
    answer: str
    people: int


def exclusions_in_words(people: Iterable[Person]) -> str:
    """A sentence, or nothing if nobody was excluded."""
    reasons = Counter(person.excluded for person in people if person.excluded)
    if not reasons:
        return ""
    why = listing(f"{number:,} {WHY_EXCLUDED[reason]}" for reason, number in reasons.items())
    return f"{count(reasons.total(), 'person was', 'people were')} excluded: {why}."


def tallies(foreword: Foreword, people: Iterable[Person]) -> list[AnswerCount]:
    """Of those who count. They may go into any report, since they hold no word that a person typed."""
    options = {question.text: question.options for question in foreword.questions}
    found = Counter[tuple[str, str]]()
    for question, answer in _answers_of(people):
        offered = options.get(question, [])
        if not answer:
            shown = "(no answer)"
        else:
            shown = _option_for(answer, offered) or ("(another answer)" if offered else "(answered)")
        found[question, shown] += 1
    return [AnswerCount(question, shown, number) for (question, shown), number in sorted(found.items())]


def own_words(foreword: Foreword, people: Iterable[Person]) -> str:
    """What people typed about themselves, a line for each question. It is for the window alone, and for no file."""
    options = {question.text: question.options for question in foreword.questions}
    typed: dict[str, list[str]] = {}
    for question, answer in _answers_of(people):
        if answer and not _option_for(answer, options.get(question, [])):
            typed.setdefault(question, []).append(answer)
    lines = [f"{question} {'; '.join(sorted(answers))}" for question, answers in typed.items()]
    return "\n".join(["In their own words, which no report shows:", *lines]) if lines else ""


def _answers_of(people: Iterable[Person]) -> Iterator[tuple[str, str]]:
    for person in people:
        if not person.excluded:
            yield from person.about.items()


def _option_for(answer: str, options: Iterable[str]) -> str | None:
    """A spreadsheet lets people type anything, even where there are options."""
    for option in options:
        if _plain(option[:_LONGEST_ANSWER]) == _plain(answer):
            return option
    return None


def _plain(answer: str) -> str:
    return answer.strip(" .\"'“”").casefold()
