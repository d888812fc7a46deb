"""Reads the ratings that people send back to a panel."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from workbench.datasets import Table
from workbench.people.codes import Code, anonymous
from workbench.people.foreword import Foreword, Particulars
from workbench.people.intake import Intake
from workbench.people.panel import Panel
from workbench.studies.raters.rating_sheet import option_in, read_sheet
from workbench.system.text.phrases import count

Options = dict[int, int]  # by card

_LONGEST_NAME = 60


@dataclass
class RatingIntake(Intake):
    """Gathers the codes and sheets that answer one panel."""

    panel: Panel
    earlier: Mapping[str, Options]  # by person
    options: dict[str, Options] = field(default_factory=dict)  # the new ones
    copies: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return self.panel.mark

    @property
    def foreword(self) -> Foreword:
        return self.panel.foreword

    @property
    def problems(self) -> Mapping[str, list[str]]:
        return {
            **super().problems,
            "The same as another sheet with no name, and counted once; if it is another person's, "
            "type a name into it and add it again": self.copies,
            "Only partly answered, and counted as far as that goes": self.incomplete,
            "From another run or another sample": self.foreign,
            "With no code and no filled-in column “Your answer”": self.unreadable,
        }

    def _add_code(self, code: Code, source: str) -> None:
        """Each card has the same number of digits: its option's place from 1, or 0 for none."""
        known = len(self.panel.asking.options)
        width = len(str(known))
        digits = "".join(code.parts)
        places = [int(digits[start : start + width]) for start in range(0, len(digits) - width + 1, width)]
        options = {card: place - 1 for card, place in enumerate(places) if 0 < place <= known}
        name = _name_in(code.particulars).casefold()
        self._add(anonymous(self.panel.secret + name) if name else code.person, options, code.particulars, source, 0)

    def _read_cells(self, table: Table, source: str) -> None:
        sheet = read_sheet(table, len(self.foreword.questions), source)
        if sheet.marks != {self.mark}:
            self.foreign.append(source)
            return
        read = {card: option_in(typed, self.panel.asking) for card, typed in sheet.answers.items()}
        options = {card: option for card, option in read.items() if option is not None}
        # Without a name, only what was typed tells people apart. A file's name does not, since a copy has another.
        name = _name_in(sheet.particulars).casefold()
        identity = name or f"{sorted(sheet.answers.items())} {sheet.particulars.model_dump_json(exclude={'name'})}"
        key = anonymous(self.panel.secret + identity)
        if not name and (key in self.people or key in self.panel.people):
            self.copies.append(source)
            return
        self._add(key, options, sheet.particulars, source, len(read) - len(options))

    def _add(self, key: str, options: Options, particulars: Particulars | None, source: str, unclear: int) -> None:
        """Someone who sends more later has those added. An answer that they gave before stands."""
        cards = len(self.panel.cards)
        options = {card: option for card, option in options.items() if 0 <= card < cards}
        known = self.people.get(key) or self.panel.people.get(key)
        before = {**self.earlier.get(key, {}), **self.options.get(key, {})}
        new = {card: option for card, option in options.items() if card not in before}
        person = known or self._person(particulars)
        if self.panel.keeps_names and not person.excluded:
            person = person.but(name=person.name or _name_in(particulars)[:_LONGEST_NAME])
        if known and (known.excluded or not new):
            self.doubles.append(source)
            return
        if not options:
            self.unreadable.append(source)
            return
        self.people[key] = person
        if person.excluded:
            return
        self.options[key] = {**self.options.get(key, {}), **new}
        answered = len(before) + len(new)
        if answered < cards:
            odd = f", and {count(unclear, 'answer')} not understood" if unclear else ""
            self.incomplete.append(f"{source} ({answered:,} of {cards:,}{odd})")


def _name_in(particulars: Particulars | None) -> str:
    return particulars.name.strip() if particulars else ""
