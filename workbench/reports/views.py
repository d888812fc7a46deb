"""The views of the Results screen. Each answers one question of a user's, with the sections that fit the run."""

from dataclasses import dataclass

from workbench.reports.sections import breakdown, cost, finding, tables, trust
from workbench.reports.sections.section import Section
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


FINDING = View("Finding", "What came out?", (finding.MAIN_CHARTS,))
REPLIES = View("Replies", "What did the model say?")
FAILURES = View("Failures", "Why do replies fail?")
BREAKDOWN = View(
    "Breakdown",
    "Where do they differ?",
    (
        breakdown.BY_COLUMN,
        breakdown.BY_TURN,
        breakdown.WORDINGS,
        breakdown.DISTRIBUTION,
        breakdown.OUTCOMES,
        breakdown.CONFUSION,
        breakdown.POLITENESS,
    ),
)
TRUST = View(
    "Can I trust it?",
    "How each check went",
    (trust.TONES, trust.PARTNER, trust.PEOPLE, trust.LENGTH, trust.JUDGES),
)
COST = View("Cost", "Money, time and length", (cost.AVERAGES,))
TABLES = View(
    "Tables",
    "The exact figures",
    (tables.TABLES, tables.WIN_RATES, tables.P_VALUES, tables.PERMUTATIONS, tables.RAKOVAN),
)
VIEWS = (FINDING, REPLIES, FAILURES, BREAKDOWN, TRUST, COST, TABLES)


def views_for(results: Results) -> list[View]:
    """Another tool's table has no replies and no costs, and a view with nothing to show has no tab."""
    views = [
        view for view in VIEWS if view is TRUST or view.sections_for(results) or (results.run and not view.sections)
    ]
    return [view for view in views if view is not FAILURES or measures_that_can_fail(results)]
