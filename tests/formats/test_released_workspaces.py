"""A workspace saved by any release opens whole. Each NUMBER.tonebench here is from make/, and never changes."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.formats.contents import contents
from tests.support.scenarios.searching import expect, rivals, search_design
from tests.support.stored import scored_trials
from ui.window import SCREENS
from workbench.bin.restoration import restore_all
from workbench.experiments.design import designs
from workbench.experiments.plan import plan_of
from workbench.experiments.registration import changes_since
from workbench.providers.batches.book import line_id
from workbench.reports.views import VIEWS
from workbench.runs.item_reader import item_reader
from workbench.runs.launcher import launch
from workbench.runs.money.adjustments import set_budget
from workbench.runs.pipeline import Pipeline, name_of
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.store import Workspace
from workbench.studies.rechecks.saved_prompts import last_check_of, rechecks_of_prompt
from workbench.studies.search import searches
from workbench.studies.search.preparation import store
from workbench.system.progress import Progress

RELEASED = sorted(Path(__file__).parent.glob("*.tonebench"), key=lambda path: int(path.stem))

# Keys of a stored plan that a migration has turned into something else, which test_format_1_runs.py checks.
MOVED = {"first_judged"}
WORKED_OUT = {"identity"}  # of a search; it was once stored
# A view with nothing to show has no tab: these runs' measures cannot fail, or their few items fall into no groups.
LACKED_VIEW = {
    "No data": "Failures",
    "Lists of names": "Failures",
    "Two prompts": "Breakdown",
    "Two models": "Breakdown",
}


@pytest.fixture(autouse=True)
def lasting_bin(monkeypatch):
    """Else opening a workspace would empty its bin, from a month after it was made."""
    monkeypatch.setattr("workbench.store.bin.KEPT_DAYS", 36_500)


@pytest.fixture(params=RELEASED, ids=lambda path: path.stem)
def copy(request, tmp_path):
    return Path(shutil.copy(request.param, tmp_path))


def assert_kept(was, now, where="the workspace"):
    """A later release may add keys."""
    if isinstance(was, dict):
        for key, value in was.items():
            if key in MOVED | WORKED_OUT:
                continue
            assert_kept(value, now[key], f"{where}, {key}")
    elif isinstance(was, list):
        for index, pair in enumerate(zip(was, now, strict=True)):
            assert_kept(*pair, f"{where}, {index}")
    else:
        assert now == (pytest.approx(was, rel=1e-9) if isinstance(was, float) else was), where


def test_everything_in_it_reads_as_it_did(copy, services):
    text = Path(__file__).with_name(f"{copy.stem}.json").read_text(encoding="utf-8")
    record = json.loads(text.replace("{{ prompt }}", "{{ question }}"))  # format 3 renamed that field
    with Workspace(copy) as workspace:
        assert all(record.values())
        assert_kept(record, contents(workspace, services))


def test_its_runs_are_recognised_and_go_on_and_its_replies_are_reused(copy, services):
    with Workspace(copy) as workspace:
        runs, saved = ({each.name: each for each in shelf.all()} for shelf in (workspace.runs, designs(workspace)))
        for name in ("Label", "Judged", "Paused at its budget"):
            assert launch(workspace, services, name, saved[name].body, Progress()) == runs[name].id
        paused = runs["Paused at its budget"].id
        set_budget(workspace, paused, None, 6)
        assert Runner(workspace, services, paused).run(Progress()).reason == "done"
        again = launch(workspace, services, "Again", saved["Paused at its budget"].body, Progress(), again=True)
        assert Runner(workspace, services, again).run(Progress()).reason == "done"
        assert [trial.reused for trial in scored_trials(workspace, again)] == [True] * len(
            scored_trials(workspace, paused)
        )


def test_the_window_shows_every_screen_and_view_of_it(copy, user):
    user.window.workspaces.open(copy)
    user.wait(lambda: user.desk and user.workspace.path == copy.resolve())
    for name in SCREENS:
        user.window.go(name)
        user.settle()
        assert "yet\n" not in user.text and not user.screen.banner.text, name
    for run in user.workspace.runs.all():
        user.window.go("Results", run.id)
        user.settle()
        expected = [view.name for view in VIEWS if view.name != LACKED_VIEW.get(run.name)]
        assert list(user.look_at_every_view()) == expected, run.name


def test_the_newest_has_todays_format_and_something_in_every_table(workspace, tmp_path):
    def schema(path):
        with contextlib.closing(sqlite3.connect(path)) as db:
            tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            empty = [name for name in tables if not db.execute(f'SELECT 1 FROM "{name}"').fetchone()]
            return set(db.execute("SELECT name, sql FROM sqlite_master")), empty

    newest = Path(shutil.copy(RELEASED[-1], tmp_path))
    assert schema(newest)[1] == []
    Workspace(newest).close()
    assert schema(newest) == (schema(workspace.path)[0], [])


def test_a_search_of_format_2_is_recognised_when_it_is_asked_for_again(tmp_path, services, server):
    with Workspace(Path(shutil.copy(RELEASED[1], tmp_path))) as workspace:
        _, stopped = searches(workspace).all()
        design = search_design(workspace, server, rivals(3), 42, model=stopped.body.plan.models[0])
        assert store(workspace, "Again", expect(workspace, services, design).search) == stopped.id


def test_the_calls_of_a_batch_that_waits_in_format_2_are_found_in_it(tmp_path):
    with Workspace(Path(shutil.copy(RELEASED[1], tmp_path))) as workspace:
        [run] = [run for run in workspace.runs.all() if run.name == "In a batch"]
        plan = plan_of(run)
        places = workspace.trials.pending_places(run.id, [0], None, 100)
        pipeline = Pipeline(plan)
        pipeline.admit(workspace.trials.rounds(run.id, [0], places, item_reader(workspace, plan)))
        keys = workspace.replies.keys_for(plan.models[0])
        ids = [line_id(name_of(request), keys.of(request, None)) for request in pipeline.waiting[0]]
        assert len(workspace.batches(run.id).lines(ids)) == len(ids) == 6


def test_a_plan_that_was_registered_in_format_2_has_not_changed_by_the_upgrade(tmp_path):
    with Workspace(Path(shutil.copy(RELEASED[1], tmp_path))) as workspace:
        [plan] = [plan_of(run) for run in workspace.runs.all() if run.name == "Registered"]
        assert changes_since(plan.registration, plan) == []


def test_all_that_is_in_the_bin_of_format_3_can_be_restored(tmp_path):
    with Workspace(Path(shutil.copy(RELEASED[2], tmp_path))) as workspace:
        restore_all(workspace, workspace.bin.all(), Progress())
        assert workspace.bin.all() == []
        [design] = [entry.body for entry in designs(workspace).all() if entry.name == "Stripped"]
        assert design.documents and design.tools and design.reply_schema and design.partner and design.follow_up


def test_a_prompt_of_format_3_is_checked_again_on_its_kept_inputs(tmp_path):
    with Workspace(Path(shutil.copy(RELEASED[2], tmp_path))) as workspace:
        [prompt] = workspace.templates.pasted()
        [recheck] = rechecks_of_prompt(workspace, prompt.id)
        assert recheck.design.dataset == workspace.templates.inputs_of(prompt.id)
        assert results_of_run(workspace, last_check_of(workspace, prompt.id)).changes
