"""Which columns of another tool's table hold what, and how its numbers are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from workbench.system.errors import UserError
from workbench.system.phrasing import listing

NEEDED = ("item", "variant", "score")
OPTIONAL = ("model", "repeat", "turn", "group", "status", "served_model", "wording", "cluster", "human")
FACTOR_PREFIX = "factor_"  # of our own exports' columns
_NAMED = 12

DecimalMark = Literal["point", "comma"]


@dataclass(frozen=True, slots=True)
class TrialLayout:
    """What the user has said of the table. The rest is found by its usual name, or from the cells."""

    columns: Mapping[str, str] = field(default_factory=dict)  # the table's own name, under ours
    decimal: DecimalMark | None = None
    factors: Sequence[str] = ()  # the columns that hold them
    guesses_clusters: bool = True  # if no column is named as the cluster


class UnclearTable(UserError):
    """The table can be read once the user gives a `TrialLayout`."""

    def __init__(self, text: str, columns: Sequence[str]) -> None:
        super().__init__(text)
        self.columns = list(columns)


class UnclearNumbers(UnclearTable):
    """It is the decimal mark that the user must give."""


def places_of(columns: Sequence[str], layout: TrialLayout) -> dict[str, int]:
    """The place of each of our columns that the table has. Letter case does not count."""
    spelt = {name.strip().casefold(): place for place, name in reversed(list(enumerate(columns)))}
    its_columns = _its_columns(columns)
    given = {}
    for ours, theirs in layout.columns.items():
        if ours not in (*NEEDED, *OPTIONAL):
            raise UserError(f"A table of trials has no “{ours}”. Choose {listing([*NEEDED, *OPTIONAL], 'or')}.")
        if theirs.strip().casefold() not in spelt:
            raise UnclearTable(f"The table has no column “{theirs}”. {its_columns}", columns)
        given[ours] = columns.index(theirs) if theirs in columns else spelt[theirs.strip().casefold()]
    if len(set(given.values())) < len(given):
        raise UnclearTable("One column was named for two things. Give each a column of its own.", columns)
    usual = {name: spelt[name] for name in (*NEEDED, *OPTIONAL) if name in spelt and spelt[name] not in given.values()}
    places = usual | given
    if missing := [name for name in NEEDED if name not in places and not (name == "variant" and layout.factors)]:
        verb = "is" if len(missing) == 1 else "are"
        raise UnclearTable(
            f"A table of trials needs the columns item, variant and score; {listing(missing)} {verb} missing. "
            f"{its_columns}",
            columns,
        )
    return places


def factor_places(columns: Sequence[str], layout: TrialLayout) -> dict[str, int]:
    """By its name, the place of each factor's column: those that the user named, else those of our own exports."""
    if not layout.factors:
        own = [(place, name) for place, name in enumerate(columns) if name.startswith(FACTOR_PREFIX)]
        return {name.removeprefix(FACTOR_PREFIX): place for place, name in own}
    spelt = {name.strip().casefold(): place for place, name in reversed(list(enumerate(columns)))}
    places = {}
    for name in layout.factors:
        place = spelt.get(name.casefold(), spelt.get(FACTOR_PREFIX + name.casefold()))
        if place is None:
            raise UserError(f"The table has no column “{name}” for a factor. {_its_columns(columns)}")
        places[columns[place].strip().removeprefix(FACTOR_PREFIX)] = place
    return places


def _its_columns(columns: Sequence[str]) -> str:
    return f"Its columns are {listing([*columns[:_NAMED], 'others'][: len(columns)])}."
