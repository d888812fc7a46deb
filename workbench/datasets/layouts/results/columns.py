"""Which columns of another tool's table hold what, and how its numbers are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.datasets.written_numbers import DecimalMark
from workbench.system.errors import UserError
from workbench.system.text.phrases import first_few, listing

NEEDED = ("item", "variant", "score")
OPTIONAL = ("model", "repeat", "turn", "group", "status", "served_model", "wording", "cluster", "human")
BY_PREFIX = "by_"  # of the column that was planned to change the effect
FACTOR_PREFIX = "factor_"  # of our own exports' columns
SCORE_PREFIX = "score_"  # of a column that holds a named measure


@dataclass(frozen=True, slots=True)
class TrialLayout:
    """What the user has said of the table. The rest is found by its usual name, or from the cells."""

    columns: Mapping[str, str] = field(default_factory=dict)  # the table's own name, under ours
    decimal: DecimalMark | None = None
    factors: Sequence[str] = ()  # the columns that hold them
    guesses_clusters: bool = True  # if no column is named as the cluster

    def column(self, role: str) -> str:
        return self.columns.get(role, role)


class UnclearTable(UserError):
    """The table can be read once the user gives a `TrialLayout`."""

    def __init__(self, text: str, columns: Sequence[str]) -> None:
        super().__init__(text)
        self.columns = list(columns)


class UnclearNumbers(UnclearTable):
    """It is the decimal mark that the user must give."""


def holds_scores(column: str) -> bool:
    return column.strip().casefold() == "score" or column.startswith(SCORE_PREFIX)


def places_by_name(columns: Sequence[str]) -> dict[str, int]:
    """By each name in small letters, the place of the first column that has it."""
    return {name.strip().casefold(): place for place, name in reversed(list(enumerate(columns)))}


def place_of(name: str, columns: Sequence[str]) -> int | None:
    """Of the column or the measure that the user means. A measure answers to its name without the brackets too."""
    if name in columns:
        return columns.index(name)
    spelt = places_by_name(columns)
    wanted = name.strip().casefold()
    for candidate in (wanted, SCORE_PREFIX + wanted):
        if candidate in spelt:
            return spelt[candidate]
    measures = [place for column, place in spelt.items() if column.startswith(f"{SCORE_PREFIX}{wanted} (")]
    return min(measures, default=None)


def places_of(columns: Sequence[str], layout: TrialLayout, *, needs_variant: bool = True) -> dict[str, int]:
    """The place of each of our columns that the table has. Letter case does not count."""
    spelt = places_by_name(columns)
    its_columns = _its_columns(columns)
    given = {}
    for ours, theirs in layout.columns.items():
        if ours not in (*NEEDED, *OPTIONAL):
            raise UserError(f"A table of trials has no “{ours}”. Choose {listing([*NEEDED, *OPTIONAL], 'or')}.")
        place = place_of(theirs, columns)
        if place is None:
            raise UnclearTable(f"The table has no column “{theirs}”. {its_columns}", columns)
        given[ours] = place
    if len(set(given.values())) < len(given):
        raise UnclearTable("One column was named for two things. Give each a column of its own.", columns)
    usual = {name: spelt[name] for name in (*NEEDED, *OPTIONAL) if name in spelt and spelt[name] not in given.values()}
    places = usual | given
    measures = [place for place, name in enumerate(columns) if name.startswith(SCORE_PREFIX)]
    if "score" not in places and measures:
        places["score"] = measures[0]
    missing = [name for name in NEEDED if name not in places]
    if "variant" in missing and (layout.factors or not needs_variant):
        missing.remove("variant")
    if missing:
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
    spelt = places_by_name(columns)
    places = {}
    for name in layout.factors:
        place = spelt.get(name.casefold(), spelt.get(FACTOR_PREFIX + name.casefold()))
        if place is None:
            raise UserError(f"The table has no column “{name}” for a factor. {_its_columns(columns)}")
        places[columns[place].strip().removeprefix(FACTOR_PREFIX)] = place
    return places


def _its_columns(columns: Sequence[str]) -> str:
    return f"Its columns are {first_few(columns, 12)}."
