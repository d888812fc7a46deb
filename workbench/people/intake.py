"""Gathers people's answers from many sources, and keeps count of those that cannot be used."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from workbench.datasets import Table
from workbench.people.codes import Code, codes_in
from workbench.people.foreword import Foreword, Particulars, Person


@dataclass(kw_only=True)
class Intake:
    """Each list holds the names of sources. A subclass reads the answers to its own task."""

    people: dict[str, Person] = field(default_factory=dict)  # those who are new, or have new answers
    doubles: list[str] = field(default_factory=list)
    incomplete: list[str] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    cut_short: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        raise NotImplementedError

    @property
    def foreword(self) -> Foreword:
        raise NotImplementedError

    @property
    def problems(self) -> Mapping[str, list[str]]:
        """By what to say of them."""
        return {
            "Sent twice, and counted once": self.doubles,
            "Not added, since the answers on consent or attention are missing; ask for the whole code": self.cut_short,
        }

    def read_codes(self, text: str, source: str) -> bool:
        """Whether there was any."""
        codes = codes_in(text)
        for code in codes:
            if code.mark != self.mark:
                self.foreign.append(source)
            elif code.particulars is None and self.foreword.can_exclude:
                self.cut_short.append(source)
            else:
                self._add_code(code, source)
        return bool(codes)

    def read_table(self, table: Table, source: str) -> None:
        """A table may hold codes in any of its cells."""
        if not self.read_codes(" ; ".join(cell for row in (table.columns, *table.rows) for cell in row), source):
            self._read_cells(table, source)

    def _person(self, particulars: Particulars | None) -> Person:
        """No particulars come from the window, which has no foreword. Those of an excluded person are not kept."""
        if particulars is None:
            return Person()
        excluded = self.foreword.exclusion(particulars)
        return Person(excluded=excluded, about={} if excluded else self.foreword.kept_of(particulars))

    def _add_code(self, code: Code, source: str) -> None:
        raise NotImplementedError

    def _read_cells(self, table: Table, source: str) -> None:
        """Raises a UserError if the table is not one of answers."""
        raise NotImplementedError
