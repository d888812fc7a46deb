"""The candidates of a search in the order of their standing, in words."""

from dataclasses import dataclass

from workbench.studies.search import Candidate, Fate, Origin, Search
from workbench.system.text.phrases import count

_ORDER = (Fate.WON, Fate.RACING, Fate.DROPPED, Fate.DISQUALIFIED, Fate.REFUSED)
_LEAST_REACH = 0.1  # of the scale, so that small leads look small


@dataclass(frozen=True, slots=True)
class RaceRow:
    """One candidate as the list of the race shows it."""

    place: int  # among the search's candidates
    name: str
    standing: str
    source: str
    reach: float | None  # its lead, from -1 to 1, where 1 is the largest that is shown
    is_in: bool


def race_rows(search: Search) -> list[RaceRow]:
    setting = search.plan.setting(search.plan.main)
    gains = [None if candidate.lead is None else setting.gain(candidate.lead) for candidate in search.candidates]
    widest = max([_LEAST_REACH * setting.scale.span, *(abs(gain or 0) for gain in gains)])

    def rank(place: int) -> tuple[int, int, float]:
        candidate = search.candidates[place]
        return _ORDER.index(candidate.fate), -candidate.items * (candidate.fate is Fate.DROPPED), -(gains[place] or 0)

    rows = []
    for place in sorted(range(len(gains)), key=rank):
        candidate = search.candidates[place]
        gain = gains[place]
        reach = None if gain is None else gain / widest
        is_in = candidate.fate in (Fate.WON, Fate.RACING)
        rows.append(RaceRow(place, candidate.variant.name, _standing(candidate), _source(candidate), reach, is_in))
    return rows


def _standing(candidate: Candidate) -> str:
    items = count(candidate.items, "input")
    return {
        Fate.WON: "Best of the candidates, so it goes to the test",
        Fate.RACING: f"In the race, after {items}" if candidate.items else "In the race",
        Fate.DROPPED: f"Dropped after {items}",
        Fate.DISQUALIFIED: f"Out. {candidate.why}",
        Fate.REFUSED: f"Not tried. {candidate.why}",
    }[candidate.fate]


def _source(candidate: Candidate) -> str:
    return {
        Origin.OWN: "One of your own wordings.",
        Origin.RECIPE: f"A ready-made change. {candidate.reason}",
        Origin.WRITER: f"The writer's reason: {candidate.reason}" if candidate.reason else "The writer gave no reason.",
    }[candidate.origin]
