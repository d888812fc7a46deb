"""The end of a trim as the JSON of `trim`."""

from typing import Any

from workbench.reports.exports.search_json import outcome_json
from workbench.reports.text.studies.trimmed_prompt import trim_outcome
from workbench.runs.results import Results
from workbench.studies.search import Books, Search
from workbench.studies.trim import PartFindings
from workbench.studies.trim.proof import saved_on_a_thousand


def trim_json(search: Search, findings: PartFindings, test: Results | None, books: Books) -> dict[str, Any]:
    """Its keys are a public interface. Its prompt is the whole one, unless the shorter one proved no worse."""
    trim = search.trim
    assert trim
    parts = []
    for part in findings.parts:
        breaks = {breaks.measure: breaks.without.failed for breaks in part.breaks}
        for effect in part.effects:
            worth = effect.worth
            parts.append(
                {
                    "text": trim.parts[part.number].text,
                    "measure": effect.setting.measure,
                    "difference": worth and worth.difference,
                    "low": worth and worth.interval.low,
                    "high": worth and worth.interval.high,
                    "p_adjusted": effect.p_adjusted,
                    "verdict": effect.mark.value,
                    "broken": breaks.get(effect.setting.measure),
                    "removed": part.number in trim.removed,
                }
            )
    outcome = trim_outcome(search, findings, test)
    best = search.winner.variant if search.winner and outcome.found else search.original
    return {
        "parts": parts,
        **outcome_json(search, outcome, test, books),
        "best": best.name,
        "system": best.template.system,
        "template": best.template.user,
        "margin": search.plan.smallest_difference,
        "saved": saved_on_a_thousand(test) if test and outcome.found else None,
    }
