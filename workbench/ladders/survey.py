"""The ranking survey: what people are shown, and the ranks that they gave."""

import hashlib
import secrets

import jinja2

from workbench.system import paths
from workbench.system.records import Record

LETTERS = "ABCDE"

Ranks = list[int]  # for each letter, the rank that it was given: 1 is the most polite


class Survey(Record):
    ladder: int
    mark: str  # tells this survey's answers from another's
    questions: list[list[str]]  # each one's wordings, from very impolite to very polite
    answers: dict[str, dict[int, Ranks]] = {}  # by person, then by question

    @classmethod
    def of(cls, ladder: int, questions: list[list[str]]) -> "Survey":
        return cls(ladder=ladder, mark=secrets.token_hex(3), questions=questions)

    def levels(self, question: int) -> list[int]:
        """The level behind each letter. The order comes from a hash, and so gives nothing away."""
        texts = self.questions[question]
        return sorted(range(len(texts)), key=lambda level: hashlib.sha256((self.mark + texts[level]).encode()).digest())

    def shown(self, question: int) -> list[str]:
        return [self.questions[question][level] for level in self.levels(question)]

    def rankings(self, question: int | None = None) -> list[list[int]]:
        """For the analysis: the rank given to each level, where 0 is the least polite."""
        return [
            [len(ranks) - ranks[self.levels(number).index(level)] for level in range(len(ranks))]
            for own in self.answers.values()
            for number, ranks in own.items()
            if question in (None, number)
        ]

    def page(self) -> str:
        template = jinja2.Environment(autoescape=True).from_string(
            paths.resource("survey.html").read_text(encoding="utf-8")
        )
        return template.render(mark=self.mark, questions=[self.shown(number) for number in range(len(self.questions))])

    def form_rows(self) -> list[tuple[str, str]]:
        """For a forms tool: each field's title, and the wording to show with it."""
        return [
            (f"Q{number + 1} {letter}", text)
            for number in range(len(self.questions))
            for letter, text in zip(LETTERS, self.shown(number), strict=True)
        ]
