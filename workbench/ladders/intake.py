"""Reads the answers that people send back from the ranking survey."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.datasets import Table
from workbench.ladders.survey import LETTERS, Ranks, Survey
from workbench.system.errors import UserError

_CODE = re.compile(r"TB-([0-9a-f]{6})-([0-9a-z]{6})-([0-9-]*)", re.IGNORECASE)
_COLUMN = re.compile(r"(?:^|\b)(?:q|question)[ _]?(\d+)\b.*?(?<![a-z'])([A-E])(?![a-z'])", re.IGNORECASE | re.DOTALL)


@dataclass(slots=True)
class Intake:
    """Gathers answers from many sources, and keeps count of those that cannot be used."""

    survey: Survey
    answers: dict[str, dict[int, Ranks]] = field(default_factory=dict)
    doubles: list[str] = field(default_factory=list)
    incomplete: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)

    def read_codes(self, text: str, source: str) -> bool:
        """Whether there was any."""
        codes = _CODE.findall(re.sub(r"(?<=[-\d])\s+(?=-|\d{5})|(?<=-)\s+", "", text))  # mail breaks long lines
        for mark, person, ranks in codes:
            if mark.lower() == self.survey.mark:
                self.add(person.lower(), [[int(rank) for rank in part] for part in ranks.strip("-").split("-")], source)
            else:
                self.foreign.append(source)
        return bool(codes)

    def read_table(self, table: Table, source: str) -> None:
        """A person in each row: with a code in any cell, or with a rank under each title such as "Q1 A"."""
        places = {
            (int(found[1]) - 1, found[2].upper()): place
            for place, name in enumerate(table.columns)
            if (found := _COLUMN.search(name))
        }
        if self.read_codes(" ; ".join(cell for row in (table.columns, *table.rows) for cell in row), source):
            return
        if not places:
            raise UserError(f"{source} has no answer codes, and no columns with titles such as “Q1 A”.")
        who = next(
            (
                place
                for place, name in enumerate(table.columns)
                if re.search(r"mail|name|respondent|\bid\b", name, re.I)
            ),
            None,
        )
        for number, row in enumerate(table.rows, 1):
            cells = [
                [row[places[q, x]] if (q, x) in places else "" for x in LETTERS]
                for q in range(len(self.survey.questions))
            ]
            ranks = [[int(found[0]) if (found := re.search(r"\d", cell)) else 0 for cell in own] for own in cells]
            # Only a hash is kept. Without a name, people who agree must not be taken for doubles of each other.
            identity = row[who].strip().casefold() if who is not None and row[who].strip() else f"{number} {row}"
            self.add(hashlib.sha256(identity.encode()).hexdigest()[:10], ranks, f"{source}, row {number}")

    def add(self, person: str, ranks: Sequence[Ranks], source: str) -> None:
        """A question counts if each rank was used once."""
        whole = {q: own for q, own in enumerate(ranks[: len(self.survey.questions)]) if sorted(own) == [1, 2, 3, 4, 5]}
        if person in self.answers or person in self.survey.answers:
            self.doubles.append(source)
            return
        if len(whole) < len(self.survey.questions):
            self.incomplete.append(source)
        if whole:
            self.answers[person] = whole

    def result(self) -> Survey:
        return self.survey.model_copy(update={"answers": self.survey.answers | self.answers})
