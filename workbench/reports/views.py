"""The views of the Results screen. Each answers one question of a user's, with the sections that fit the run."""

from dataclasses import dataclass

from workbench.reports import sections
from workbench.reports.sections import Section
from workbench.runs.results import Results
from workbench.runs.results.failing import measures_that_can_fail


@dataclass(frozen=True, slots=True)
class View:
    """One question of a user's, and the sections that may answer it."""

    name: str
    question: str
    sections: tuple[Section, ...] = ()

    def sections_for(self, results: Results) -> list[Section]:
        return [section for section in self.sections if section.applies(results)]


FINDING = View("Finding", "What came out?", (sections.MAIN_CHARTS,))
REPLIES = View("Replies", "What did the model say?")
FAILURES = View("Failures", "Why do replies fail?")
BREAKDOWN = View(
    "Breakdown",
    "Where do they differ?",
    (
        sections.BY_COLUMN,
        sections.BY_TURN,
        sections.WORDINGS,
        sections.DISTRIBUTION,
        sections.OUTCOMES,
        sections.CONFUSION,
        sections.POLITENESS,
    ),
)
TRUST = View(
    "Can I trust it?",
    "How each check went",
    (sections.TONES, sections.PARTNER, sections.PEOPLE, sections.LENGTH, sections.JUDGES),
)
COST = View("Cost", "Money, time and length", (sections.AVERAGES,))
TABLES = View(
    "Tables",
    "The exact figures",
    (sections.TABLES, sections.WIN_RATES, sections.P_VALUES, sections.PERMUTATIONS, sections.RAKOVAN),
)
VIEWS = (FINDING, REPLIES, FAILURES, BREAKDOWN, TRUST, COST, TABLES)


def views_for(results: Results) -> list[View]:
    """Another tool's table has no replies and no costs, and a view with nothing to show has no tab."""
    views = [
        view for view in VIEWS if view is TRUST or view.sections_for(results) or (results.run and not view.sections)
    ]
    return [view for view in views if view is not FAILURES or measures_that_can_fail(results)]
