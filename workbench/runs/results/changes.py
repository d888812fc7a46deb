"""Each prompt of a run against itself in earlier runs: in the last one, and in the first, which shows a slow drift."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from workbench.analysis.values import Comparison
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.experiments.plan.counterparts import (
    Content,
    Counterpart,
    FinishedRuns,
    Subject,
    comparable,
    has_own_items,
    items_by_content,
    last_and_first,
    same_measure,
    shared_positions,
)
from workbench.grading import ScoreKey
from workbench.store import Run, Workspace
from workbench.store.runs.lookup import Trial, TrialFilter

if TYPE_CHECKING:
    import pandas as pd

    from workbench.analysis.drift import ScoreShift

_YEAR_SECONDS = 365 * 86_400
_A_DRAW = 0.5

Tables = tuple["pd.DataFrame", list["pd.DataFrame"]]  # of a run, as `TrialFrames.whole` gives them


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """How one subject's scores on one measure differ from those of an earlier run."""

    now: Subject
    before: Counterpart
    rated: RatedMeasure
    shift: "ScoreShift"
    positions: Mapping[int, int]  # by each shared item's position now, the one that it had
    is_since_last: bool  # else it is since the first run, and there were others between
    when: float  # the earlier replies came
    served_before: tuple[str, ...]  # the names that the provider gave for the model
    served_now: tuple[str, ...]
    missing: int  # items that had a score, and have none now
    is_graded_otherwise: bool  # by a judge on another day, or by other rules for reading
    repeated: frozenset[int]  # the items whose replies are word for word the same
    rejudged: ScoreKey | None = None  # of the scores that the earlier replies got beside the new ones
    judges_shift: "ScoreShift | None" = None  # from the scores that those replies once got, to these

    @property
    def comparison(self) -> Comparison:
        return self.shift.comparison

    @property
    def is_clear(self) -> bool:
        return self.comparison.found

    @property
    def is_worse(self) -> bool:
        return self.is_clear and self.shift.gain < 0

    @property
    def has_another_model(self) -> bool:
        return not self.before.is_same_model or (bool(self.served_now) and self.served_before != self.served_now)

    @property
    def moved(self) -> tuple[int, ...]:
        """The items whose score changed, those that went the way of the whole first."""
        shift = self.shift
        return shift.risen + shift.fallen if (self.comparison.difference or 0) > 0 else shift.fallen + shift.risen

    @property
    def is_the_graders(self) -> bool:
        """Whether most of it comes from replies that are the same as before, and were scored otherwise."""
        net = len(self.shift.risen) - len(self.shift.fallen)
        of_repeated = len(self.repeated.intersection(self.shift.risen)) - len(self.repeated & set(self.shift.fallen))
        return not self.rejudged and net != 0 and of_repeated / net > 0.5

    @property
    def may_be_the_graders(self) -> bool:
        return self.is_graded_otherwise or self.is_the_graders

    @property
    def has_the_judge_moved(self) -> bool:
        """Whether the earlier replies clearly get other scores than they once did."""
        return self.judges_shift is not None and self.judges_shift.comparison.found

    def measures_to_show(self, subject: Subject) -> list[RatedMeasure]:
        """With its reply before or now. A judge's pick against any third reply would be read as one between these."""
        plan = subject.plan
        if not self.rated.measure.against_baseline:
            return list(filter(None, [same_measure(self.rated, plan)]))
        own = [rated for rated in plan.rated_measures if not rated.measure.against_baseline]
        return [self.rated, *own] if subject is self.now else own


def changes_in(workspace: Workspace, run: Run, plan: Plan, tables: Tables) -> list[Change]:
    """A check is compared with the closest that there is. Any other run only where prompt and model are the same."""
    if run.state != "done" or not has_own_items(plan):
        return []
    finished = FinishedRuns(workspace, before=run.id)
    scores = _StoredScores(workspace, {run.id: tables})
    changes: list[Change] = []
    number = 1
    for variant in plan.asked_numbers:
        for model in range(len(plan.models)):
            now = Subject(run, plan, variant, model)
            found = finished.counterparts(plan, variant, model)
            found = [before for before in found if plan.is_recheck or before.is_unchanged]
            changes += _Comparer(scores, now, found).changes()
            checks = [before for before in found if before.is_unchanged][:-1]  # the first was compared with nothing
            number = max(number, 1 + sum(run.created - before.run.created < _YEAR_SECONDS for before in checks))
    if not changes:
        return []
    from workbench.analysis.drift import corrected_shifts

    shifts = corrected_shifts([change.shift for change in changes], number)
    of_judges = iter(corrected_shifts([change.judges_shift for change in changes if change.judges_shift], number))
    corrected = []
    for change, shift in zip(changes, shifts, strict=True):
        corrected.append(replace(change, shift=shift, judges_shift=next(of_judges) if change.judges_shift else None))
    return corrected


def replies_behind(workspace: Workspace, change: Change, position: int) -> list[list[Trial]]:
    """The turns of an item's conversation before and now: of its repeats, the two whose scores lie furthest apart."""
    rises = position in change.shift.risen
    now = _last_turns(workspace, change, change.now, position)
    before = _last_turns(workspace, change, change.before, change.positions[position])
    if change.rejudged:  # the earlier reply is shown with the score that was counted
        again = {trial.repeat: trial.score(change.rejudged) for trial in now}
        key = _key_in(change, change.before)
        before = [replace(trial, scores={key: again[trial.repeat]}) for trial in before if trial.repeat in again]
    sides = []
    for subject, trials in ((change.before, before), (change.now, now)):
        scored = {trial.score(_key_in(change, subject)).value or 0: trial for trial in reversed(trials)}
        chosen = scored[max(scored) if rises == (subject is change.now) else min(scored)]
        *earlier_turns, _ = workspace.reading.conversation(subject.run.id, chosen)
        sides.append([*earlier_turns, chosen])
    return sides


def _key_in(change: Change, subject: Subject) -> ScoreKey:
    return (same_measure(change.rated, subject.plan) or subject.plan.main).key


def _last_turns(workspace: Workspace, change: Change, subject: Subject, position: int) -> list[Trial]:
    wanted = TrialFilter(subject.variant, subject.model, positions=(position,), last_turn_only=True)
    return workspace.reading.get(workspace.reading.matching(subject.run.id, _key_in(change, subject), wanted))


class _StoredScores:
    """Reads each run once."""

    def __init__(self, workspace: Workspace, read: dict[int, Tables]) -> None:
        self._workspace = workspace
        self._items: dict[object, dict[Content, int]] = {}
        self._read = read

    def items(self, subject: Subject) -> dict[Content, int]:
        key = subject.run.id, frozenset(subject.plan.variants[subject.variant].fields)
        if key not in self._items:
            items = self._workspace.runs.frozen_items(subject.run.id)
            self._items[key] = items_by_content(items, subject.plan, subject.variant)
        return self._items[key]

    def of(self, subject: Subject, rated: RatedMeasure) -> "pd.DataFrame":
        from workbench.analysis.stats.samples import last_turns

        keys = [rated.key for rated in subject.plan.rated_measures]
        if subject.run.id not in self._read:
            self._read[subject.run.id] = self._workspace.frames.whole(subject.run.id, keys)
        facts, scores = self._read[subject.run.id]
        own = scores[keys.index(rated.key)]
        trials = facts.assign(score=own["score"], corrected=own["corrected"])
        trials = trials[(trials["variant"] == subject.variant) & (trials["model"] == subject.model)]
        return last_turns(trials) if subject.plan.last_turn_only else trials

    def column(self, subject: Subject, key: ScoreKey) -> "pd.Series[float]":
        """The scores under that key, row for row with the run's trials."""
        return self._workspace.frames.scores(subject.run.id, key)["score"]


class _Comparer:
    """Of one subject with its counterparts."""

    def __init__(self, scores: _StoredScores, now: Subject, found: Sequence[Counterpart]) -> None:
        self._scores = scores
        self._now = now
        self._found = found
        self._shared = {before: shared_positions(scores.items(now), scores.items(before)) for before in found}

    def changes(self) -> Iterator[Change]:
        plan = self._now.plan
        sharing = comparable(self._shared)
        for rated in plan.rated_measures:
            if rated.is_second_opinion or rated.is_lead or rated.measure.by_people:
                continue
            if rated.measure.against_baseline:
                earlier = [before for before in self._found if plan.against and before.run.id == plan.against.run]
                last = sharing[:1]
            else:
                earlier = last_and_first(rated, sharing)
                last = earlier[:1]
                # Runs may have been finished or deleted since the launch chose whose replies to judge again.
                earlier = [before for before in sharing if self._rejudged(rated, before)] or earlier
            for before in earlier:
                change = self._change(rated, before, is_since_last=before in last)
                if change:
                    yield change

    def _change(self, rated: RatedMeasure, before: Counterpart, *, is_since_last: bool) -> Change | None:
        from workbench.analysis.drift import shift_of

        now = self._now
        positions = self._shared[before]
        theirs = same_measure(rated, before.plan)
        new = self._scores.of(now, rated)
        old = self._scores.of(before, theirs or before.plan.main)
        if rated.measure.against_baseline:  # the new replies were judged against these very ones
            old = old.assign(score=_A_DRAW, corrected=False)[old["answered"].notna()]
        old = old.assign(item=old["item"].map({then: position for position, then in positions.items()}))
        rejudged = self._rejudged(rated, before)
        if rejudged:
            new = new.assign(again=self._scores.column(now, rejudged))
        pairs = _paired(new, old.dropna(subset=["item", "score"]), by_repeat=bool(now.plan.fixed_items))
        if pairs.empty:
            return None
        judges_shift = None
        if rejudged:
            judges_shift = shift_of(pairs.assign(now=pairs["again"]), now.plan.setting(rated))
            pairs = pairs.assign(before=pairs["again"], now=pairs["now"].where(pairs["again"].notna()))
        scored = pairs.dropna(subset="now")
        is_same_reply = (scored["checksum"] == scored["checksum_before"]).groupby(scored["position"]).all()
        shift = shift_of(pairs, now.plan.setting(rated))
        position_of = dict(zip(scored["item"], map(int, scored["position"]), strict=True))
        risen, fallen = (tuple(position_of[item] for item in items) for items in (shift.risen, shift.fallen))
        return Change(
            now=now,
            before=before,
            rated=rated,
            shift=replace(shift, risen=risen, fallen=fallen),
            positions=positions,
            is_since_last=is_since_last,
            when=min(before.run.created, old["answered"].max()),
            served_before=_served(old),
            served_now=_served(new),
            missing=pairs["item"].nunique() - scored["item"].nunique(),
            is_graded_otherwise=not rejudged and _is_graded_apart(rated, now, before),
            repeated=frozenset(map(int, is_same_reply.index[is_same_reply])),
            rejudged=rejudged,
            judges_shift=judges_shift,
        )

    def _rejudged(self, rated: RatedMeasure, before: Counterpart) -> ScoreKey | None:
        now = self._now
        for rejudging in now.plan.rejudgings_of(rated, now.model, now.variant):
            if rejudging.earlier.run == before.run.id:
                return rejudging.key_of(rated)
        return None


def _is_graded_apart(rated: RatedMeasure, now: Subject, before: Subject) -> bool:
    """By their stored scores. A judge can change behind its name, as any model can."""
    if rated.measure.against_baseline:
        return False
    return bool(rated.judge) or now.plan.readers != before.plan.readers


def _paired(new: "pd.DataFrame", old: "pd.DataFrame", *, by_repeat: bool) -> "pd.DataFrame":
    """A reply that was reused is no news. A grade that the user corrected on one side would pass for a change."""
    keys = ["item", "turn", "repeat"] if by_repeat else ["item", "turn"]
    summary = {"score": "mean", "answered": "max", "corrected": "any", "reply_checksum": "sum"}
    sides = []
    for trials in (new, old.astype({"item": "int32"})):
        ties = {"cluster": "first"} if trials is new and "cluster" in new and not by_repeat else {}
        again = {"again": "mean"} if "again" in trials else {}
        sides.append(trials.groupby(keys).agg(summary | ties | again).rename(columns={"reply_checksum": "checksum"}))
    pairs = sides[0].join(sides[1].add_suffix("_before"), how="inner").reset_index()
    pairs = pairs[~(pairs["answered"] <= pairs["answered_before"]) & ~pairs["corrected"] & ~pairs["corrected_before"]]
    pairs = pairs.rename(columns={"score": "now", "score_before": "before"}).assign(position=pairs["item"])
    return pairs.assign(item=pairs.groupby(["item", "repeat"]).ngroup()) if by_repeat else pairs


def _served(trials: "pd.DataFrame") -> tuple[str, ...]:
    return tuple(sorted(map(str, trials["served_model"].dropna().unique())))
