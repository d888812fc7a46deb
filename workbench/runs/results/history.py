"""A prompt's scores on each check, run after run, with what else changed between the runs."""

import itertools
import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from workbench.analysis.values import Scale
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.experiments.plan.clusters import shown_columns
from workbench.experiments.plan.counterparts import Subject
from workbench.experiments.plan.earlier_runs import content_of
from workbench.grading import Check, Measure
from workbench.runs.prompt_links import PromptRun, runs_of_prompt
from workbench.runs.results.judge_drift import Judgments, judgments_of
from workbench.runs.results.stored_trials import counted
from workbench.store import Workspace
from workbench.system.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

_MOST_RUNS = 60
_FEW_INPUTS = 0.02  # of them all; so few others cannot move a share by more than two points


class Shift(Enum):
    """What, besides the wording, differs from the occasion before."""

    MODEL = auto()  # another was chosen
    SERVED_MODEL = auto()  # the same was chosen, and its provider reported another name
    INPUTS = auto()
    SETUP = auto()  # values, documents, tools, follow-ups or the model's settings


@dataclass(frozen=True, slots=True)
class Occasion:
    """One version, as one model answered it in one run."""

    run: int
    run_name: str
    when: float
    version: int
    model: str
    served: tuple[str, ...]
    inputs: int
    shifts: tuple[Shift, ...] = ()
    was_taken: bool = True  # else it was only ever tried as another version's rewrite


@dataclass(frozen=True, slots=True)
class CheckScore:
    """A check's mean on one occasion. For one that is passed or failed, it is the share that passed."""

    value: float
    replies: int
    is_redefined: bool = False  # its wording or its judge has changed since its score before


@dataclass(frozen=True, slots=True)
class CheckHistory:
    """One check, under its latest name."""

    name: str
    scale: Scale
    is_pass_rate: bool
    scores: dict[int, CheckScore]  # by the occasion's place

    @property
    def latest(self) -> CheckScore:
        return self.scores[max(self.scores)]

    @property
    def never_failed(self) -> bool:
        return self.is_pass_rate and all(score.value == 1 for score in self.scores.values())


@dataclass(frozen=True, slots=True)
class History:
    """The oldest occasion is first, and so is the check that the version in use last failed most."""

    occasions: list[Occasion]
    checks: list[CheckHistory]
    has_preferences: bool  # which compare two prompts, and so are left out


@dataclass(slots=True)
class _Measured:
    occasion: Occasion
    model: object
    inputs: frozenset[int]
    setup: object
    scores: list[tuple[RatedMeasure, Scale, CheckScore]] = field(default_factory=list)
    judgments: dict[str, Judgments] = field(default_factory=dict)  # by the name of each measure that has a judge


def history_of(workspace: Workspace, prompt: int, progress: Progress) -> History:
    """Of its finished runs."""
    finished = (asked for asked in runs_of_prompt(workspace, prompt) if asked.run.state == "done")
    runs = list(itertools.islice(finished, _MOST_RUNS))
    runs.sort(key=lambda asked: (asked.run.created, asked.run.id))
    measured: list[_Measured] = []
    for done, asked in enumerate(runs):
        progress.report("Reading its runs", done, len(runs))
        measured += _measured_in(workspace, asked)
    occasions = [own.occasion for own in measured[:1]]
    for before, now in itertools.pairwise(measured):
        occasions.append(replace(now.occasion, shifts=_shifts(before, now)))
    paired = [asked.plan for asked in runs if asked.plan.against or not asked.plan.tests_one_prompt]
    has_preferences = any(measure.against_baseline for plan in paired for measure in plan.measures)
    in_use = workspace.templates.number_in_use(prompt)
    taken = {in_use, *(asked.versions[min(asked.versions)].number for asked in runs)}
    occasions = [replace(occasion, was_taken=occasion.version in taken) for occasion in occasions]
    own_places = [place for place, occasion in enumerate(occasions) if occasion.version == in_use]
    place = max(own_places, default=len(occasions) - 1)
    return History(occasions, sorted(_checks(measured), key=partial(_rank, place)), has_preferences)


def _rank(place: int, check: CheckHistory) -> tuple[bool, bool, float]:
    """By that occasion: the checks that it had, the pass rates among them, and the lowest of those."""
    score = check.scores.get(place, check.latest)
    return place not in check.scores, not check.is_pass_rate, score.value if check.is_pass_rate else 0


def _measured_in(workspace: Workspace, asked: PromptRun) -> list[_Measured]:
    run = asked.run
    plan = asked.plan
    measures = [
        rated for rated in plan.rated_measures if not (rated.measure.against_baseline or rated.is_second_opinion)
    ]
    trials, scores = workspace.frames.whole(run.id, [rated.key for rated in measures or [plan.main]])
    trials = counted(trials, plan)
    first_places = {version.number: place for place, version in reversed(asked.versions.items())}
    contents = _contents(workspace, asked)
    trials = trials.assign(content=trials["item"].map(contents) if contents else trials["item"])
    inputs = frozenset(contents.values() or [hash((plan.source.digest, plan.items, plan.sample.seed))])
    found = []
    for (number, model), place in itertools.product(enumerate(plan.models), sorted(first_places.values())):
        own = trials[(trials["variant"] == place) & (trials["model"] == number) & trials["answered"].notna()]
        if own.empty:
            continue
        occasion = Occasion(
            run=run.id,
            run_name=run.name,
            when=float(own["answered"].max()) if own["reused"].all() else run.created,
            version=asked.versions[place].number,
            model=model.label,
            served=tuple(sorted(own["served_model"].dropna().unique())),
            inputs=own["item"].nunique(),
        )
        measured = _Measured(occasion, (model.address, model.model), inputs, _setup(plan, place, number))
        for rated, column in zip(measures, scores, strict=False):
            score = _score(rated.measure, column["score"].loc[own.index])
            if score:
                measured.scores.append((rated, plan.scale_of(rated), score))
            if score and rated.judge:
                scored = own.assign(score=column["score"], corrected=column["corrected"])
                subject = Subject(run, plan, place, number)
                measured.judgments[rated.name] = judgments_of(workspace, subject, rated, scored)
        found.append(measured)
    return found


def _contents(workspace: Workspace, asked: PromptRun) -> dict[int, int]:
    """By each item's position. It is empty where the run does not have its inputs."""
    source = asked.plan.source
    if not source.columns or source.is_left_out:
        return {}
    shown = shown_columns(asked.plan.variants[min(asked.versions)], source.columns, source.roles)
    items = workspace.runs.frozen_items(asked.run.id, asked.plan.items)
    return {item.position: content_of(item.cells, shown) for item in items}


def _setup(plan: Plan, place: int, model: int) -> object:
    variant = plan.variants[place]
    documents = [document.digest for document in plan.documents]
    settings = plan.models[model].temperature, plan.models[model].max_tokens
    user = plan.follow_ups_of(variant), variant.manner
    return plan.values | variant.values, documents, plan.options_of(variant), user, settings


def _score(measure: Measure, values: "pd.Series[float]") -> CheckScore | None:
    mean = float(values.mean())
    if math.isnan(mean):
        return None
    is_reversed = isinstance(measure, Check) and measure.failing_score == 1
    return CheckScore(1 - mean if is_reversed else mean, int(values.count()))


def _shifts(before: _Measured, now: _Measured) -> tuple[Shift, ...]:
    shifts = []
    if before.model != now.model:
        shifts.append(Shift.MODEL)
    elif before.occasion.served and now.occasion.served and before.occasion.served != now.occasion.served:
        shifts.append(Shift.SERVED_MODEL)
    if len(before.inputs ^ now.inputs) > _FEW_INPUTS * len(before.inputs | now.inputs):
        shifts.append(Shift.INPUTS)
    if before.setup != now.setup:
        shifts.append(Shift.SETUP)
    return tuple(shifts)


def _checks(measured: list[_Measured]) -> list[CheckHistory]:
    """A check is followed by what it asks, else by its name."""
    checks: list[CheckHistory] = []
    last_seen: list[RatedMeasure] = []  # of each
    since_gap: dict[int, list[Judgments]] = {}  # by row
    for place, own in enumerate(measured):
        for rated, scale, score in own.scores:
            is_pass_rate = isinstance(rated.measure, Check) and rated.measure.failing_score is not None
            free = [row for row, check in enumerate(checks) if place not in check.scores]
            same = [row for row in free if _definition(last_seen[row]) == _definition(rated)]
            named = [row for row in free if (checks[row].name, checks[row].scale) == (rated.name, scale)]
            row = next(iter([row for row in same if row in named] or same or named), None)
            judgments = [own.judgments[rated.name]] if rated.judge else []
            if row is None:
                since_gap[len(checks)] = judgments
                checks.append(CheckHistory(rated.name, scale, is_pass_rate, {place: score}))
                last_seen.append(rated)
                continue
            has_drifted = any(now.contradict(then) for now, then in itertools.product(judgments, since_gap[row]))
            is_redefined = row not in same or has_drifted
            since_gap[row] = judgments if is_redefined else since_gap[row] + judgments
            scores = checks[row].scores | {place: replace(score, is_redefined=is_redefined)}
            checks[row] = CheckHistory(rated.name, scale, is_pass_rate, scores)
            last_seen[row] = rated
    return checks


def _definition(rated: RatedMeasure) -> object:
    judge = rated.judge and (rated.judge.address, rated.judge.model)
    return rated.measure.model_dump(exclude={"name", "must_pass"}), judge
