"""What a round's scores do to the candidates."""

from collections.abc import Sequence

from workbench.analysis.claims import PairClaim, Verdict
from workbench.studies.search.schedule import RaceRound, best_first
from workbench.studies.search.search import Fate, Search

_LEAST_SCORED = 0.5  # of the items that the best-served candidate has a score on


def gains_of(search: Search) -> dict[int, float]:
    """By place, for those that are racing and have a score. Above zero is better than the original."""
    setting = search.plan.setting(search.plan.main)
    leads = {place: search.candidates[place].lead for place in search.racing}
    return {place: setting.gain(lead) for place, lead in leads.items() if lead is not None}


def judged(search: Search, decisions: Sequence[PairClaim], is_cut_short: bool) -> Search:
    """`decisions` are the round's, one for each candidate that is racing."""
    most = max((decision.main.comparison.n for decision in decisions), default=0)
    for place, decision in zip(search.racing, decisions, strict=True):
        comparison = decision.main.comparison
        is_scored = comparison.n >= max(1, _LEAST_SCORED * most)
        if is_scored:
            search = search.with_candidate(place, items=comparison.n, lead=comparison.difference)
        if decision.verdict is Verdict.BREAKS_A_RULE:
            why = f"It fails “{decision.deciding[0].measure}” clearly more often than the original."
            search = search.with_candidate(place, fate=Fate.DISQUALIFIED, why=why)
        elif not is_scored and not is_cut_short:
            search = search.with_candidate(place, fate=Fate.DISQUALIFIED, why="Too few of its replies got a score.")
    return search


def halved(search: Search, planned: Sequence[RaceRound]) -> Search:
    done = search.rounds_done + 1
    ranked = best_first(gains_of(search))
    staying = planned[done].candidates if done < len(planned) else 1
    for place in ranked[staying:]:
        search = search.with_candidate(place, fate=Fate.DROPPED)
    return search.but(rounds_done=done)
