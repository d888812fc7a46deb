"""Reads the answers that people send back from the ranking survey."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.datasets import Table
from workbench.people.codes import Code, anonymous
from workbench.people.foreword import Foreword, Particulars
from workbench.people.intake import Intake
from workbench.people.respondents import respondents_in
from workbench.studies.lans.survey import LETTERS, Ranks, Survey
from workbench.system.errors import UserError

_COLUMN = re.compile(
    r"(?:^|\b)(?:q|question)[ _]?(\d{1,6})\b.*?(?<![a-z'])([A-E])(?![a-z'])", re.IGNORECASE | re.DOTALL
)
_LONGEST_TITLE = 5000  # characters; a form may put the whole question into it
_AGREES = re.compile(r"(?:y|yes|true|1|i agree|i consent|agree|ja|oui|sí)\b", re.IGNORECASE)


@dataclass
class SurveyIntake(Intake):
    """Gathers the codes and sheets that answer one survey."""

    survey: Survey
    answers: dict[str, dict[int, Ranks]] = field(default_factory=dict)

    @property
    def mark(self) -> str:
        return self.survey.mark

    @property
    def foreword(self) -> Foreword:
        return self.survey.foreword

    @property
    def problems(self) -> Mapping[str, list[str]]:
        return {
            **super().problems,
            "Incomplete, so only whole questions count": self.incomplete,
            "From another survey": self.foreign,
            "With no code and no columns such as “Q1 A”": self.unreadable,
        }

    def add(self, key: str, ranks: Sequence[Ranks], source: str, particulars: Particulars | None = None) -> None:
        """A question counts if each rank was used once."""
        whole = {q: own for q, own in enumerate(ranks[: len(self.survey.questions)]) if sorted(own) == [1, 2, 3, 4, 5]}
        if key in self.people or key in self.survey.people or key in self.survey.answers:
            self.doubles.append(source)
            return
        person = self._person(particulars)
        if person.excluded:
            self.people[key] = person
            return
        if len(whole) < len(self.survey.questions):
            self.incomplete.append(source)
        if whole:
            self.people[key] = person
            self.answers[key] = whole

    def result(self) -> Survey:
        survey = self.survey
        return survey.model_copy(
            update={"answers": survey.answers | self.answers, "people": survey.people | self.people}
        )

    def _add_code(self, code: Code, source: str) -> None:
        self.add(code.person, [[int(rank) for rank in part] for part in code.parts], source, code.particulars)

    def _read_cells(self, table: Table, source: str) -> None:
        """A person in each row, with a rank under each title such as "Q1 A"."""
        places = {}
        for place, name in enumerate(table.columns):
            title = _COLUMN.search(name[:_LONGEST_TITLE])
            if title:
                places[int(title[1]) - 1, title[2].upper()] = place
        if not places:
            raise UserError(f"{source} has no answer codes, and no columns with titles such as “Q1 A”.")
        needed = {"consent": self.foreword.consent, "attention": self.foreword.check}
        if any(wanted and _place_of(table, title) is None for title, wanted in needed.items()):
            self.cut_short.append(source)
            return
        respondents = respondents_in(table)
        for number, row in enumerate(table.rows, 1):
            ranks = []
            for question in range(len(self.survey.questions)):
                ranks.append([_rank_in(row, places.get((question, letter))) for letter in LETTERS])
            # Without a name, people who agree must not be taken for doubles of each other.
            identity = respondents[number - 1] or f"{number} {row}"
            self.add(anonymous(identity), ranks, f"{source}, row {number}", self._particulars(table, row))

    def _particulars(self, table: Table, row: Sequence[str]) -> Particulars:
        def under(title: str) -> str:
            place = _place_of(table, title)
            return "" if place is None else row[place].strip()

        answers = [under(f"about you {number}") for number in range(1, len(self.foreword.questions) + 1)]
        return Particulars(consents=bool(_AGREES.match(under("consent"))), answers=answers, check=under("attention"))


def _place_of(table: Table, title: str) -> int | None:
    return next((place for place, name in enumerate(table.columns) if re.match(rf"\s*{title}\b", name, re.I)), None)


def _rank_in(row: Sequence[str], place: int | None) -> int:
    """It is 0 where there is none."""
    digit = re.search(r"\d", "" if place is None else row[place])
    return int(digit[0]) if digit else 0
