"""Changes to how a run's replies are scored. None buys a reply again."""

from workbench.experiments.plan import OtherJudge, Plan, RatedMeasure, plan_of, save_plan
from workbench.experiments.plan.freeze import check_measures
from workbench.grading import Check, Measure, ScoreKey
from workbench.grading.accuracy import READERS
from workbench.grading.rating import Judging
from workbench.providers import Judge, Model
from workbench.runs.earlier_replies import EarlierReplies
from workbench.runs.item_reader import item_reader
from workbench.runs.pipeline import Pipeline
from workbench.store import Workspace
from workbench.store.runs.lookup import Trial
from workbench.store.runs.scores import NewScore
from workbench.store.runs.trials import Changes, Place
from workbench.system.errors import UserError
from workbench.system.progress import Progress

_TRIALS_AT_ONCE = 200


def with_measure(plan: Plan, measure: Measure, in_place_of: str | None = None, judge: Model | None = None) -> Plan:
    """`judge` becomes the run's, if it has none and the measure needs one."""
    if judge and measure.judge_calls and not plan.judge:
        plan = plan.but(judge=Judge.of(judge))
    measures = [measure if earlier.name == in_place_of else earlier for earlier in plan.measures]
    if in_place_of is None:
        measures.append(measure)
    late = [name for name in plan.late_measures if name != in_place_of]
    main = measure.name if plan.main_name == in_place_of else plan.main_measure
    leads = [measure.name if name == in_place_of else name for name in plan.leads]
    changed = plan.but(measures=measures, late_measures=[*late, measure.name], main_measure=main, leads=leads)
    check_measures(changed)
    return changed


def with_other_judge(plan: Plan, judge: Model, judging: Judging) -> Plan:
    """It scores every measure that the first judge does."""
    judged = [measure.name for measure in plan.all_measures() if measure.judge_calls]
    other = OtherJudge(judge=Judge.of(judge), judging=judging, measures=judged)
    return plan.but(other_judges=[*plan.other_judges, other])


def without(plan: Plan, rated: RatedMeasure) -> Plan:
    """Less one row of its results: a measure with all its raters, or a later judge's scores on one."""
    if rated.source == plan.main.source and not rated.is_second_opinion:
        raise UserError("The main measure carries the finding, so it cannot be removed.")
    name = rated.source.name
    others = []
    for number, other in enumerate(plan.other_judges, 2):  # each keeps its place, which is its number as a rater
        if not rated.is_second_opinion or number == rated.key.rater.number:
            other = other.model_copy(update={"measures": [measure for measure in other.measures if measure != name]})
        others.append(other)
    if rated.is_second_opinion:
        return plan.but(other_judges=others)
    measures = [measure for measure in plan.measures if measure.name != name]
    return plan.but(other_judges=others, measures=measures)


def change_scoring(workspace: Workspace, run: int, plan: Plan) -> None:
    """Give the run this plan. Scores that no longer hold are dropped, and those that it lacks become pending.

    It is one transaction, so a run is never scored in two ways. Corrections stay while their measure has its name.
    """
    plan.check_limits()
    before = {rated.key: rated.measure for rated in plan_of(workspace.runs.get(run)).rated_measures}
    after = {rated.key: rated.measure for rated in plan.rated_measures}
    names = {key.measure for key in after}
    with workspace.connection.writing():
        save_plan(workspace, run, plan)
        for key, measure in before.items():
            if key not in after or not measure.scores_as(after[key]):
                workspace.scores.remove_all(run, key)
            if key.measure not in names:
                workspace.scores.remove_all(run, key.of_correction)
        if before != after:
            _reopen(workspace, run)


def score_stored(workspace: Workspace, run: int, progress: Progress) -> None:
    """Work out every pending score that needs no call. If this is cancelled, resuming the run does the rest."""
    plan = plan_of(workspace.runs.get(run))
    total = workspace.trials.states(run)["pending"]
    rounds_at_once = max(1, _TRIALS_AT_ONCE // len(plan.variants))
    earlier = EarlierReplies(workspace, run, plan)
    done = 0
    for models in plan.model_groups:
        reached = None
        while places := workspace.trials.pending_places(run, models, reached, rounds_at_once):
            progress.report("Scoring the stored replies", done, total)
            rounds = workspace.trials.rounds(run, models, places, item_reader(workspace, plan))
            earlier.add_to(rounds)
            pipeline = Pipeline(plan)
            pipeline.admit(rounds)
            workspace.trials.save(run, pipeline.changes)
            done += len(pipeline.changes.states)
            reached = places[-1]
    if not workspace.trials.states(run)["pending"]:
        workspace.runs.set_state(run, "done")


def rescore(workspace: Workspace, run: int, plan: Plan, progress: Progress) -> None:
    change_scoring(workspace, run, plan)
    score_stored(workspace, run, progress)


def correct(workspace: Workspace, trial: Trial, check: Check, key: ScoreKey, holds: bool) -> None:
    """The experimenter's own score, which counts in place of the grader's."""
    workspace.scores.add([NewScore(trial.id, key.of_correction, check.score(holds))])


def undo_correction(workspace: Workspace, run: int, trial: Trial, key: ScoreKey) -> None:
    """A correction from format 1 has no grade under it, so the grader is asked for one."""
    plan = plan_of(workspace.runs.get(run))
    plan.check_has_texts()
    models = next(group for group in plan.model_groups if trial.model in group)
    [round] = workspace.trials.rounds(run, models, [Place(trial.position, trial.repeat)], item_reader(workspace, plan))
    round.conversations[trial.model, trial.variant][trial.turn - 1].state = "pending"
    pipeline = Pipeline(plan)
    pipeline.admit([round])
    with workspace.connection.writing():
        workspace.scores.remove(trial.id, key.of_correction)
        workspace.trials.save(run, Changes(scores=pipeline.changes.scores))


def read_again(workspace: Workspace, run: int, plan: Plan, progress: Progress) -> None:
    """Have today's rules read the replies for every fixed rule, and the judge's ratings for the task's own measure."""
    own = plan.own_measure(plan.labels)
    with workspace.connection.writing():
        change_scoring(workspace, run, plan.but(readers=READERS))
        for rated in plan.rated_measures:
            if not rated.is_second_opinion and (rated.measure == own or not rated.judge):
                workspace.scores.remove_readings(run, rated.key)
        _reopen(workspace, run)
    score_stored(workspace, run, progress)


def _reopen(workspace: Workspace, run: int) -> None:
    workspace.trials.reopen_answered(run)
    if workspace.runs.get(run).state == "done":
        workspace.runs.set_state(run, "paused")
