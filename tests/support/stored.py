"""What a run has stored, as its main measure sees it."""

from collections import Counter
from dataclasses import fields
from types import SimpleNamespace

from workbench.experiments.plan import plan_of
from workbench.runs import scoring_changes


def main_of(workspace, run):
    return plan_of(workspace.runs.get(run)).main


def scored_trials(workspace, run):
    key = main_of(workspace, run).key
    found = []
    for trial in workspace.reading.all(run):
        score = trial.score(key)
        names = [each.name for each in fields(trial) if each.name not in {"scores", "unfold"}]
        facts = {name: getattr(trial, name) for name in (*names, "system", "user")}
        facts |= {"prompt": trial.prompt, "status": score.status, "score": score.value, "parsed": score.parsed}
        facts |= {
            "corrected": score.corrected,
            "failure": score.failure,
            "judge_cost": score.cost,
            "basis": score.basis,
        }
        found.append(SimpleNamespace(**facts, judgment=next(iter(score.judgments), None)))
    return found


def statuses(workspace, run):
    return Counter(trial.status for trial in scored_trials(workspace, run))


def correct_grade(workspace, run, id, right):
    main = main_of(workspace, run)
    scoring_changes.correct(workspace, workspace.reading.get([id])[0], main.measure, main.key, right)


def undo_correction(workspace, run, id):
    scoring_changes.undo_correction(workspace, run, workspace.reading.get([id])[0], main_of(workspace, run).key)


def judge_again(workspace, run, judge, judging):
    plan = scoring_changes.with_other_judge(plan_of(workspace.runs.get(run)), judge, judging)
    scoring_changes.change_scoring(workspace, run, plan)
