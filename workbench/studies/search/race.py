"""The steps of a search for a better wording."""

import math
from collections.abc import Mapping

from workbench.providers import Ledger, Outcome
from workbench.runs.errands import BudgetSpent, Errand, with_room
from workbench.runs.money.adjustments import with_present_pace
from workbench.runs.results import Results, results_of_run
from workbench.studies.search.budget_shares import left_for_the_race, with_costs
from workbench.studies.search.course import Course, Stopped
from workbench.studies.search.guard import Guard
from workbench.studies.search.plans import plan_of_round
from workbench.studies.search.schedule import RaceRound, best_first, rounds
from workbench.studies.search.search import Fate, Search
from workbench.studies.search.standings import gains_of, halved, judged
from workbench.studies.search.writer import Brief, briefs, candidate_in
from workbench.system.errors import UserError
from workbench.system.text.phrases import count

_ITEMS_TO_PRICE = 6
_TEMPERATURE = 0.9
_UNSCORED = (
    "No reply of this round could be scored. Resume to try again, or start a new search with another model or judge."
)
_TOO_POOR = "The budget ran out before any candidate had a score. Raise it to go on."


class Race(Course):
    """Races the candidates, and has the writer add to them."""

    def _step(self) -> None:
        """While the writer is at work, all race on the first round's items and none is dropped."""
        search = self._search
        has_news = not search.last_round_run or any(not search.candidates[place].items for place in search.racing)
        if search.to_write and not has_news:
            self._write()
        elif len(search.racing) <= 1 and not search.to_write:
            self._end(search)
        elif search.plan.budget is not None and search.set_aside.spent and search.priced != search.entered:
            self._price()
        else:
            self._race()

    def _price(self) -> None:
        """A few items first: a candidate with long replies must not use up what its own test will cost."""
        results = self._ask_round(min(_ITEMS_TO_PRICE, self._rounds[0].items), "Measuring the cost")
        search = with_costs(self._workspace, self._search, results)
        with self._workspace.connection.writing():
            self._discard(search.round_run)
            self._save(search.but(round_run=None, priced=search.entered))

    def _race(self) -> None:
        rounds = self._rounds
        done = self._search.rounds_done
        results = self._ask_round(rounds[done].items, f"Round {done + 1} of {len(rounds)}")
        assert results.run
        is_cut_short = results.run.state == "budget"
        if not is_cut_short and not any(
            comparison.n for comparison in results.analysis.comparisons or results.analysis.cells
        ):
            self._workspace.trials.retry_failed(results.run.id)
            raise Stopped(_UNSCORED)
        search = judged(self._search, results.decisions, is_cut_short)
        if not search.to_write and not is_cut_short:
            search = halved(search, rounds)
        search = with_costs(self._workspace, search, results)
        is_too_poor = is_cut_short and not gains_of(search) and bool(search.racing or search.to_write)
        with self._workspace.connection.writing():
            self._discard(search.last_round_run)
            search = search.but(round_run=None, last_round_run=search.round_run)
            if is_too_poor:
                self._discard(search.last_round_run)
                self._save(search.but(last_round_run=None, priced=None))
            elif is_cut_short:
                self._end(search.but(is_cut_short=True))
            else:
                self._save(search)
        if is_too_poor:
            raise Stopped(_TOO_POOR)

    @property
    def _rounds(self) -> list[RaceRound]:
        return rounds(self._search.places, len(self._search.open))

    def _ask_round(self, items: int, title: str) -> Results:
        search = self._search
        plan = plan_of_round(search, items).but(**left_for_the_race(search))
        who = count(len(search.racing), "candidate") if search.racing else "your prompt"
        run = self._ask(plan, search.open[:items], f"{title}: {who} on {count(items, 'input')}")
        return results_of_run(self._workspace, run.id)

    def _write(self) -> None:
        search = self._search
        wanted, *later = search.to_write
        asked = briefs(self._workspace, search, wanted)
        is_cut_short = False
        try:
            outcomes: Mapping[object, Outcome] = dict(enumerate(self._ask_writer(asked)))
        except BudgetSpent as spent:
            outcomes = spent.outcomes
            is_cut_short = True
        replies = [(brief, outcomes[place].reply) for place, brief in enumerate(asked) if place in outcomes]
        guard = Guard(search.original.template, search.settings, self._usable, [*search.open, *search.sealed])
        candidates = list(search.candidates)
        for brief, reply in replies:
            if reply:
                candidates.append(candidate_in(reply, brief, search.but(candidates=candidates), guard))
        if candidates == search.candidates and not is_cut_short:
            raise Stopped(f"The writer gave no reply. {outcomes[0].failure}")
        written = self._search.but(candidates=candidates, to_write=[] if is_cut_short else later)
        if is_cut_short and not written.racing:
            raise Stopped(_TOO_POOR)
        self._save(written.but(is_cut_short=is_cut_short))

    def _ask_writer(self, asked: list[Brief]) -> list[Outcome]:
        """Their worst case is booked first, so that a kill in the middle cannot lose sight of it."""
        search = self._search
        assert search.settings.writer
        longest = max(brief.prompt.tokens for brief in asked)
        writer = with_room(with_present_pace(self._workspace, search.settings.writer, search.created), longest)
        first = len(search.candidates) + 1
        prompts = [brief.prompt for brief in asked]
        errand = Errand(writer, prompts, temperature=_TEMPERATURE, draws=range(first, first + len(asked)))
        ledger = Ledger(**left_for_the_race(search))
        worst = errand.price
        most_cost = worst.most_cost if ledger.budget is None else min(worst.most_cost, ledger.budget)
        most_calls = worst.calls if ledger.max_calls is None else min(worst.calls, ledger.max_calls)
        self._save(search.but(books=search.books.plus(0, most_cost, most_calls)))
        progress = self._part("The writer reads the failures")
        try:
            return errand.ask(self._workspace, self._services, progress, ledger)
        except BudgetSpent:
            raise
        except UserError as error:
            raise Stopped(str(error)) from error
        finally:
            self._save(search.but(books=search.books.plus(ledger.spent, ledger.unconfirmed, ledger.calls)))

    def _end(self, search: Search) -> None:
        """The leader wins, even if it trails the original: only the test may say which of the two is better."""
        for rank, place in enumerate(best_first(dict.fromkeys(search.racing, -math.inf) | gains_of(search))):
            search = search.with_candidate(place, fate=Fate.DROPPED if rank else Fate.WON)
        with self._workspace.connection.writing():
            self._discard(search.last_round_run)
            self._save(search.but(is_race_over=True, to_write=[], last_round_run=None))

    def _discard(self, run: int | None) -> None:
        if run:
            self._workspace.runs.discard(run)
