"""Takes a stored trim to the launch of its test."""

from workbench.prompts.parts import without_parts
from workbench.studies.search.budget_shares import left_for_the_race
from workbench.studies.search.course import Course, Stopped
from workbench.studies.search.search import Candidate, Fate, Origin
from workbench.studies.trim.findings import PartFindings
from workbench.studies.trim.marks import PartMark
from workbench.studies.trim.plans import plan_of_omissions, wordings_of
from workbench.system.text.phrases import count, unused_name

_TOO_POOR = "The budget ran out, but for what is set aside to test a shorter prompt. Raise it to go on."
_UNSCORED = "Too few replies could be scored. Resume to try again, or start anew with another model or judge."


class Trimmer(Course):
    """Its one step asks the open items with parts left out, and makes the shorter prompt of what that shows."""

    def _step(self) -> None:
        search = self._search
        trim = search.trim
        assert trim
        plan = plan_of_omissions(search).but(**left_for_the_race(search))
        title = f"Trying {count(len(trim.tested), 'part')} on {count(len(search.open), 'input')}"
        run = self._ask(plan, search.open, title, wordings_of(search))
        if run.state == "budget":
            raise Stopped(_TOO_POOR)
        findings = PartFindings(self._workspace, self._search)
        if findings.shows_nothing:
            self._workspace.trials.retry_failed(run.id)
            raise Stopped(_UNSCORED)
        removed = []
        for part in findings.parts:
            if part.can_go and not trim.is_protected(part.number, hurts=part.mark is PartMark.HURTS):
                removed.append(part.number)
        candidates = []
        if removed and search.sealed:
            shorter = search.original.but(
                name=unused_name("Trimmed version", [search.original.name]),
                template=without_parts(search.original.template, trim.parts, removed),
            )
            candidates.append(Candidate(variant=shorter, origin=Origin.OWN, fate=Fate.WON))
        self._save(
            search.but(
                trim=trim.but(removed=removed if candidates else []),
                candidates=candidates,
                books=search.books.plus(run.spent, run.unconfirmed, run.calls),
                round_run=None,
                last_round_run=run.id,
                is_race_over=True,
            )
        )
