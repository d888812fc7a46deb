import contextlib
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlite_utils
from sqlite_utils import Database

from tests.support.experiments import add_dataset, arithmetic, design_for, model_at, wait_until
from tests.support.stand_ins.faults import full_disk
from tests.support.stored import statuses
from workbench.prompts import Template
from workbench.runs.launcher import launch
from workbench.runs.runner import Runner
from workbench.store import StoreError, Workspace, templates
from workbench.store.file import backups
from workbench.store.migrations.marks import STEPS
from workbench.store.migrations.schema import migrations
from workbench.system.progress import Progress


@pytest.fixture
def saved(tmp_path):
    with Workspace(tmp_path / "saved.tonebench") as workspace:
        add_dataset(workspace, arithmetic(500))
    return workspace.path


def change(path, sql):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192), "damaged"),
        (lambda path: path.write_bytes(b"a letter to a friend" * 40), "not a Tonebench workspace"),
        (lambda path: change(path, "PRAGMA application_id = 5"), "not a Tonebench workspace"),
        (
            lambda path: change(path, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('tonebench', 'x')"),
            "newer",
        ),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused_untouched(saved, spoil, words):
    spoil(saved)
    before = saved.read_bytes()
    with pytest.raises(StoreError, match=words):
        Workspace(saved)
    assert saved.read_bytes() == before


def test_a_workspace_opens_once_for_writing_but_can_be_read_meanwhile(saved):
    with Workspace(saved):
        with pytest.raises(StoreError, match="already open"):
            Workspace(saved)
        with Workspace(saved, only_reading=True) as reader:
            assert reader.datasets.all()[0].body.rows == 500
    Workspace(saved).close()


def test_a_read_only_workspace_can_be_read_and_goes_on_as_a_copy(saved, tmp_path):
    saved.chmod(0o444)
    with Workspace(saved) as workspace:
        with pytest.raises(StoreError, match="read-only"):
            workspace.templates.add("New", Template())
        workspace.save_copy(tmp_path / "copy.tonebench")
    with Workspace(tmp_path / "copy.tonebench") as copy:
        assert copy.templates.add("New", Template()) and len(copy.datasets.all()) == 1


def test_an_older_file_is_backed_up_and_then_upgraded(tmp_path):
    path = tmp_path / "old.tonebench"
    with contextlib.closing(Database(path)) as db:
        migrations.apply(db, stop_before="runs")
        db.table("templates").insert({"name": "Kept", "body": '{"user": "Hi"}'})
    with Workspace(path) as workspace:
        assert workspace.runs.all() == [] and workspace.templates.all()[0].body.user == "Hi"
    [backup] = backups.backups_of(path)
    with contextlib.closing(Database(backup.path)) as db:
        assert backup.reason == backups.UPGRADE and "runs" not in db.table_names()


def test_a_backup_is_restored_beside_the_workspace(saved):
    with Workspace(saved) as workspace:
        workspace.back_up_if_due()
        workspace.datasets.delete(1)
        workspace.back_up_if_due()
    [backup] = backups.backups_of(saved)
    with Workspace(backups.restore_backup(backup, saved)) as restored:
        assert restored.path != saved and len(restored.datasets.page(1, 0, 1000)) == 500


def test_backups_thin_with_age():
    now = time.time()
    hourly = [backups.Backup(hour, now - hour * 3600, "automatic") for hour in range(24 * 100)]
    upgrade = backups.Backup(-1, 0, backups.UPGRADE)
    kept = set(hourly + [upgrade]) - set(backups.surplus([*hourly, upgrade], now))  # noqa: RUF005
    assert {*hourly[:3], upgrade} <= kept and 15 <= len(kept) <= 22


@pytest.mark.parametrize("pausing", [False, True])
def test_a_full_disk_holds_paid_replies_until_there_is_room(workspace, services, server, pausing):
    server.answer, progress = (lambda seen: "A" + " and so on" * 400), Progress()
    id = launch(workspace, services, "Sums", design_for(workspace, [model_at(server)], items=50), Progress())
    with ThreadPoolExecutor() as usable, full_disk(workspace):
        running = usable.submit(Runner(workspace, services, id).run, progress)
        wait_until(lambda: "disk is full" in progress.step.text)
        if pausing:
            progress.cancel()
            wait_until(lambda: "The run pauses" in progress.step.text)
    assert running.result().reason == ("paused" if pausing else "done")
    assert len(server.seen) == 100 - statuses(workspace, id)["pending"] and (len(server.seen) < 100) == pausing


def test_deleting_can_be_undone_and_names_stay_distinct(workspace):
    shelf = workspace.templates
    first, second = (shelf.add("Draft", Template(user=text)) for text in "ab")
    shelf.delete(first)
    assert [(each.id, each.name) for each in shelf.all()] == [(second, "Draft (2)")]
    shelf.restore(first)
    assert shelf.get(first).body.user == "a"


def test_a_template_keeps_a_version_when_editing_resumes_after_a_break(workspace, monkeypatch):
    shelf = workspace.templates
    id = shelf.add("Draft", Template(user="one"))
    shelf.save(id, Template(user="two"))
    monkeypatch.setattr(templates, "_SITTING_SECONDS", -1)
    shelf.save(id, Template(user="three"))
    assert shelf.keep_version(id) and not shelf.keep_version(id)
    assert [version.template.user for version in shelf.versions(id)] == ["two", "three"]


def test_rows_and_columns_can_be_edited(workspace):
    datasets, id = workspace.datasets, add_dataset(workspace, arithmetic(4))
    removed = datasets.remove_rows(id, 1, 2)
    assert [row[0] for row in datasets.rows(id)] == ["q0", "q3"]
    datasets.insert_rows(id, 1, removed)
    datasets.add_column(id, "note")
    datasets.rename_column(id, "answer", "key")
    datasets.set_rows(id, 4, [["007"] * 9])
    dataset = datasets.get(id).body
    assert [row[0] for row in datasets.rows_at(id, [4, 1])] == ["007", "q1"]
    assert (dataset.rows, dataset.roles.target, datasets.page(id, 0, 1)[0][-1]) == (5, "key", "")


def test_the_steps_that_a_file_is_checked_against_are_those_of_the_schema():
    assert {step.name for step in migrations.pending(sqlite_utils.Database(memory=True))} == STEPS
