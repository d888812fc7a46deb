"""Runs that format 1 left in every state. They were made by that release, against a stand-in for a provider.

runs/1.json has what that release exported of each. Neither file ever changes.
"""

import contextlib
import json
import shutil
import sqlite3
import stat
from pathlib import Path

import pytest

from tests.support.experiments import tonebench
from tests.support.stand_ins.judges import is_judging, panel
from tests.support.stand_ins.server import pupil
from tests.support.stored import scored_trials, statuses, undo_correction
from workbench.analysis.second_views.judged import agreement
from workbench.experiments.design import designs
from workbench.experiments.plan import plan_of
from workbench.grading.measure_kinds import kinds
from workbench.reports.exports.results_json import summary_json
from workbench.reports.exports.trial_table import export_trials
from workbench.runs import scoring_changes
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.store import Workspace
from workbench.store.file import backups
from workbench.store.migrations import format_2
from workbench.system.errors import UserError
from workbench.system.progress import Progress

FOLDER = Path(__file__).with_name("runs")
RECORD = json.loads((FOLDER / "1.json").read_text(encoding="utf-8"))
IDS = {name: run["document"]["run"] for name, run in RECORD["runs"].items()}


def edit(path, *statements):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(*statement)


@pytest.fixture
def path(tmp_path, server):
    """Still in format 1, with its models at this test's server."""
    copy = Path(shutil.copy(FOLDER / "1.tonebench", tmp_path))
    addresses = [RECORD["address"], server.address]
    edit(copy, *((f"UPDATE {table} SET body = replace(body, ?, ?)", addresses) for table in ("runs", "experiments")))
    return copy


@pytest.fixture
def upgraded(path):
    with Workspace(path) as workspace:
        yield workspace


def launch_again(workspace, services, name):
    design = next(each.body for each in designs(workspace).all() if each.name == name)
    id = launch(workspace, services, name, design.but(max_calls=None), Progress())
    assert (id, Runner(workspace, services, id, 5).run(Progress()).reason) == (IDS[name], "done")


@pytest.mark.parametrize("name", IDS)
def test_each_run_shows_the_same_trials_scores_and_notes(upgraded, tmp_path, name):
    was = RECORD["runs"][name]
    export_trials(upgraded, IDS[name], tmp_path / "t.jsonl", None, Progress())
    now = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [{key: trial[key] for key in was["trials"][0]} for trial in now] == was["trials"]
    document = summary_json(results_of_run(upgraded, IDS[name]))
    for key in ("cells", "comparisons"):
        assert document[key] == [pytest.approx(each) for each in was["document"][key]]
    assert all(document[key] == was["document"][key] for key in ("counts", "cost", "state"))
    notes = upgraded.runs.get(IDS[name]).notes
    assert [note.text for note in notes if note.kind != "reasons"] == was["notes"]
    assert [note.limit for note in notes if note.kind == "reasons"] == ([8192] if name == "Corrected" else [])


@pytest.mark.parametrize("name", ["Finished", "Corrected", "Stopped early", "Judged", "Judged again"])
def test_a_finished_run_calls_nothing(upgraded, services, server, name):
    launch_again(upgraded, services, name)
    assert not server.seen


def test_a_half_finished_run_asks_only_what_it_owes(upgraded, services, server):
    server.answer = pupil
    owed = [each["prompt"] for each in RECORD["runs"]["Half-finished"]["trials"] if each["status"] == "pending"]
    launch_again(upgraded, services, "Half-finished")
    assert sorted(seen.text for seen in server.seen) == sorted(owed) and len(owed) == 7


def test_a_half_judged_run_asks_only_what_it_owes(upgraded, services, server):
    server.answer = panel
    launch_again(upgraded, services, "Half-judged")
    judging = [seen.text for seen in server.seen if is_judging(seen)]
    assert (len(server.seen) - len(judging), len(judging)) == (6, 13)
    assert all(text.count("Be brief.") == 1 and "Thanks" not in text for text in judging)


def test_a_failed_judgment_is_retried_without_buying_its_reply_again(upgraded, services, server):
    server.answer = panel
    upgraded.trials.retry_failed(IDS["Judged"])
    launch_again(upgraded, services, "Judged")
    assert sorted(map(is_judging, server.seen)) == [False] * 2 + [True] * 4
    assert statuses(upgraded, IDS["Judged"]) == {"rated": 14, "unrated": 2}


def test_a_run_that_was_judged_again_keeps_both_judges(upgraded):
    lenient, strict = results_of_run(upgraded, IDS["Judged again"]).measures
    found = agreement(strict.trials["score"], lenient.trials["score"])
    assert (strict.name, found.pairs, found.difference) == ("Rating by strict", 10, 1)


def test_a_correction_can_still_be_undone(upgraded):
    for trial in scored_trials(upgraded, IDS["Corrected"]):
        if trial.corrected:
            undo_correction(upgraded, IDS["Corrected"], trial.id)
    trials = scored_trials(upgraded, IDS["Corrected"])
    assert all(trial.score == (trial.parsed == trial.target) and not trial.corrected for trial in trials)


def test_an_old_run_takes_a_measure_that_reads_a_column(upgraded):
    id = IDS["Half-finished"]
    plan = scoring_changes.with_measure(plan_of(upgraded.runs.get(id)), kinds()["contains"](text=["{{ answer }}"]))
    scoring_changes.rescore(upgraded, id, plan, Progress())
    accuracy, says = results_of_run(upgraded, id).measures
    assert says.counts == accuracy.counts and says.counts["correct"] == 4


def test_an_old_run_whose_data_has_changed_says_why_it_has_no_columns(path):
    edit(path, ["UPDATE datasets SET body = json_set(body, '$.digest', 'edited')"])
    with Workspace(path) as workspace, pytest.raises(UserError, match="no copy of its data's columns"):
        scoring_changes.with_measure(plan_of(workspace.runs.get(1)), kinds()["contains"](text=["{{ answer }}"]))


def test_it_is_exported_and_read_without_being_changed(path, tmp_path):
    before = path.read_bytes()
    assert tonebench("export", "--workspace", path, "--to", tmp_path / "t.csv", "--no-politeness").returncode == 0
    path.chmod(stat.S_IRUSR)
    with Workspace(path) as workspace:
        assert workspace.read_only and len(workspace.runs.all()) == len(IDS)
    assert path.read_bytes() == before


def test_an_upgrade_that_breaks_off_leaves_the_file_whole_and_a_backup(path, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(format_2, "_typed", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            Workspace(path)
    with Workspace(path) as workspace:
        assert statuses(workspace, IDS["Corrected"]) == {"correct": 8, "incorrect": 4}
    assert backups.backups_of(path)[0].reason == backups.UPGRADE
