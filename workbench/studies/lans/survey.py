"""The ranking survey: what people are shown, and the ranks that they gave."""

import hashlib

from workbench.people.codes import new_mark
from workbench.people.foreword import Foreword, Person
from workbench.people.pages import page
from workbench.store import Shelf, Workspace
from workbench.system.records import Record

LETTERS = "ABCDE"

Ranks = list[int]  # for each letter, the rank that it was given: 1 is the most polite


class Survey(Record):
    """One ladder's questions for people, and the answers that have come back."""

    ladder: int
    mark: str  # tells this survey's answers from another's
    questions: list[list[str]]  # each one's wordings, from very impolite to very polite
    answers: dict[str, dict[int, Ranks]] = {}  # by person, then by question
    foreword: Foreword = Foreword()
    people: dict[str, Person] = {}  # the excluded too, who have no answers

    @classmethod
    def of(cls, ladder: int, questions: list[list[str]]) -> "Survey":
        return cls(ladder=ladder, mark=new_mark(), questions=questions)

    def levels(self, question: int) -> list[int]:
        """The level behind each letter. The order comes from a hash, and so gives nothing away."""
        texts = self.questions[question]
        return sorted(range(len(texts)), key=lambda level: hashlib.sha256((self.mark + texts[level]).encode()).digest())

    def shown(self, question: int) -> list[str]:
        return [self.questions[question][level] for level in self.levels(question)]

    def rankings(self, question: int | None = None) -> list[list[int]]:
        """For the analysis: the rank given to each level, where 0 is the least polite."""
        rankings = []
        for answers in self.answers.values():
            for number, ranks in answers.items():
                if question in (None, number):
                    levels = self.levels(number)
                    rankings.append([len(ranks) - ranks[levels.index(level)] for level in range(len(ranks))])
        return rankings

    def page(self) -> str:
        shown = [self.shown(number) for number in range(len(self.questions))]
        return page("survey.html", self.mark, self.foreword, questions=shown)

    def form_rows(self) -> list[tuple[str, str]]:
        """For a forms tool: each field's title, and the wording to show with it."""
        foreword = self.foreword
        rows = [("Consent", f"{foreword.consent} (Yes, No)")] if foreword.consent else []
        titled = [(f"About you {number}", question) for number, question in enumerate(foreword.questions, 1)]
        titled += [("Attention", foreword.check)] if foreword.check else []
        rows += (
            (title, f"{question.text} ({', '.join(question.options)})".removesuffix(" ()"))
            for title, question in titled
        )
        for number in range(len(self.questions)):
            rows += (
                (f"Q{number + 1} {letter}", text) for letter, text in zip(LETTERS, self.shown(number), strict=True)
            )
        return rows


def surveys(workspace: Workspace) -> Shelf[Survey]:
    return Shelf(workspace.connection, "surveys", Survey)
