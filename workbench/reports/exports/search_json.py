"""The end of a search as the JSON of `improve`."""

from typing import Any

from workbench.reports.exports.results_json import challenges_of
from workbench.reports.text.studies.search_outcome import SearchOutcome
from workbench.runs.results import Results
from workbench.studies.search import Books, Search


def outcome_json(search: Search, outcome: SearchOutcome, test: Results | None, books: Books) -> dict[str, Any]:
    """Its keys are a public interface."""
    decision = test.decisions[0] if test and not test.provisional else None
    comparison = decision and decision.main.comparison
    interval = comparison and comparison.interval
    best = search.winner.variant if search.winner else search.original
    return {
        "best": best.name,
        "found": outcome.found,
        "n": comparison.n if comparison else 0,
        "difference": comparison and comparison.difference,
        "low": interval.low if interval else None,
        "high": interval.high if interval else None,
        "p": comparison and comparison.p,
        "p_adjusted": comparison and comparison.p_adjusted,
        "verdict": decision and decision.verdict.value,
        "headline": outcome.headline,
        "sentences": outcome.sentences,
        "challenges": challenges_of(test) if test and decision else [],
        "system": best.template.system,
        "template": best.template.user,
        "run": search.run,
        "calls": books.calls,
        "cost": books.spent,
        "warnings": outcome.cautions,
    }
