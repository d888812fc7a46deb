from dataclasses import replace

from tests.support.driving import start_run
from tests.support.experiments import design_for, model_at, write_spec
from tests.support.stand_ins.server import Held, completion, error, pupil
from tests.support.stored import statuses
from ui import boards
from workbench.experiments.design import designs
from workbench.providers import Model, Price, presets
from workbench.runs.launcher import launch
from workbench.store import StoreError, Workspace
from workbench.store.file import backups
from workbench.system.progress import Progress


def test_a_wrong_key_and_a_dead_address_each_get_a_message(user, server, dead_address):
    server.answer = lambda seen: error(401)
    user.workspace.models.add("Dead", Model(model="m", base_url=dead_address))
    user.workspace.models.add("Locked", model_at(server))
    user.click("Models")
    assert "stays in memory" in user.text
    user.click("Test")
    assert "The key was not accepted" in user.text
    user.pick("Models", "Dead")
    user.click("Test")
    assert "Nothing answers at" in user.text and "not accepted" not in user.text


def test_a_running_ollama_is_offered(user, server, monkeypatch):
    monkeypatch.setitem(presets(), "ollama", replace(presets()["ollama"], address=server.address))
    user.click("Models")
    user.click("Use Ollama")
    assert "It works: 2 models" in user.text


def test_a_run_goes_on_once_its_key_is_put_right(user, server):
    server.answer = lambda seen: pupil(seen) if seen.headers.get("Authorization") == "Bearer right-key" else error(401)
    user.workspace.models.add("test-model", model_at(server))
    id = start_run(user, design_for(user.workspace, [model_at(server)]))
    assert "A model is paused" in user.text and "key was not accepted" in user.text
    user.click("Models")
    user.type("Key", "right-key")
    user.click("Save key")
    user.click("Results")
    user.click("Resume")
    assert user.workspace.runs.get(id).state == "done"


def test_a_run_pauses_at_its_budget_and_goes_on_when_it_is_raised(user, server):
    model = model_at(server, price=Price(input=100, output=100), max_tokens=5)
    id = start_run(user, design_for(user.workspace, [model], budget=0.05))
    assert "Paused at the budget" in user.text and "of $0.05" in user.text and "Provisional" in user.text
    user.click("Raise the budget…")
    user.type("Spend at most", "1")
    user.click("Save and go on")
    assert user.workspace.runs.get(id).state == "done" and len(server.seen) == 40


def test_failed_trials_are_retried_with_one_click(user, server):
    server.answer = lambda seen: error(400) if "is 3 +" in seen.text else pupil(seen)
    id = start_run(user, design_for(user.workspace, [model_at(server)]))
    server.answer = pupil
    user.click("Retry failed")
    assert not statuses(user.workspace, id)["failed"] and "never came" not in user.text


def test_a_limit_spent_on_reasoning_is_raised_with_one_click(user, server):
    server.answer = lambda seen: pupil(seen) if seen.body["max_tokens"] > 50 else completion("", finish="length")
    start_run(user, design_for(user.workspace, [model_at(server, max_tokens=50)]))
    user.click("Start again with a higher limit")
    assert not statuses(user.workspace, user.workspace.runs.all()[0].id)["invalid"]


def test_runs_queue_and_can_be_paused_and_resumed(user, server, monkeypatch):
    monkeypatch.setattr(boards, "AT_ONCE", 1)
    server.answer = Held()
    designs = [design_for(user.workspace, [model_at(server, name, concurrency=2)], items=40) for name in "ab"]
    first, second = (start_run(user, design, settle=False) for design in designs)
    user.see("Queued")
    user.click("Pause", settle=False)
    server.answer.release()
    user.settle()
    assert [user.workspace.runs.get(id).state for id in (first, second)] == ["done", "paused"]
    user.click("Resume")
    assert len(server.seen) == 160


def test_a_pause_holds_although_a_new_budget_was_waiting_to_start_the_run_again(user, server):
    server.answer = Held()
    id = start_run(user, design_for(user.workspace, [model_at(server)], max_calls=1000), settle=False)
    user.wait(lambda: server.flying)
    user.click("Budget…", settle=False)
    user.wait(lambda: user.front is not user.window)  # the rest of the run is priced first
    for name in ("Save and go on", "Pause"):
        user.click(name, settle=False)
    server.answer.release()
    user.settle()
    assert user.workspace.runs.get(id).state == "paused" and len(server.seen) < 40


def test_launching_a_running_design_again_holds_it_to_the_new_budget(user, server):
    server.answer, design = Held(), design_for(user.workspace, [model_at(server)])
    id = start_run(user, design, settle=False)
    user.wait(lambda: server.flying)
    assert start_run(user, design.but(max_calls=10), settle=False) == id
    server.answer.release()
    user.settle()
    assert (user.workspace.runs.get(id).state, len(server.seen)) == ("budget", 10)


def test_a_run_that_was_about_to_start_afresh_goes_on_after_closing(user, answers, server):
    server.answer, path = Held(), user.workspace.path
    id = start_run(user, design_for(user.workspace, [model_at(server)]), settle=False)
    user.wait(lambda: server.flying)
    user.desk.board.restart(id)
    answers.append(True)
    user.window.workspaces.close_then(lambda: None)
    server.answer.release()
    user.wait(lambda: user.desk is None)
    with Workspace(path) as reopened:
        assert reopened.runs.get(id).state == "running"


def test_a_budget_that_could_not_be_saved_at_first_still_holds(user, server, monkeypatch):
    def fail(*_):
        raise StoreError("The disk is full.")

    shelf = designs(user.workspace)
    user.window.go("Experiments", id := shelf.add("Sums", design_for(user.workspace, [model_at(server)])))
    for _ in range(4):
        user.click("Next")
    user.click("More settings")
    with monkeypatch.context() as patched:
        patched.setattr(type(shelf), "save", fail)
        user.type("Call at most", "5")
        user.find("Steps").setCurrentIndex(0)
        assert "disk is full" in user.text and user.find("Steps").currentIndex() == 4
    user.click("Back")
    user.click("Next")
    user.click("Launch")
    assert len(server.seen) == shelf.get(id).body.max_calls == 5


def test_an_idle_window_closes_at_the_first_asking(user):
    assert user.window.close() and user.desk is None


def test_closing_during_a_run_asks_first_and_the_run_goes_on_at_the_next_start(user, answers, server):
    server.answer, path = Held(5), user.workspace.path
    id = start_run(user, design_for(user.workspace, [model_at(server, concurrency=2)], items=40), settle=False)
    user.wait(lambda: len(server.seen) > 5)
    answers += [False, True]
    user.window.close()
    assert user.window.isVisible() and user.desk.board.active
    user.window.workspaces.close_then(lambda: None)
    assert not user.screen.isEnabled()  # what is typed now would be lost
    server.answer.release()
    user.wait(lambda: user.desk is None)
    assert len(server.seen) < 80
    user.window.workspaces.open_first(None)
    user.settle()
    assert (user.workspace.path, user.workspace.runs.get(id).state, len(server.seen)) == (path, "done", 80)


def test_someone_elses_workspace_spends_nothing_by_being_opened(user, services, server, tmp_path):
    with Workspace(tmp_path / "theirs.tonebench") as theirs:
        id = launch(theirs, services, "Theirs", design_for(theirs, [model_at(server)]), Progress())
        theirs.runs.set_state(id, "running")
    user.window.workspaces.open(theirs.path)
    user.settle()
    assert user.workspace.runs.get(id).state == "paused" and not server.seen


def test_an_experiment_file_asks_before_a_variable_goes_to_a_new_address(user, answers, tmp_path):
    answers += [write_spec(tmp_path, "https://example.invalid/v1", model={"key_env": "UNSET_IN_TESTS"}), False]
    user.click("Experiments")
    user.click("Open a file")
    for _ in range(4):
        user.click("Next")
    user.click("Launch")
    assert not user.workspace.runs.all()
    answers.append(tmp_path / "again.yaml")
    user.menu("More", "Duplicate")
    user.menu("More", "Save as")
    assert "name: Sums (2)" in (tmp_path / "again.yaml").read_text(encoding="utf-8")


def test_a_damaged_workspace_is_refused_and_its_backup_restored(user, server, tmp_path):
    with Workspace(tmp_path / "old.tonebench") as old:
        design_for(old, [model_at(server)])
        backups.back_up(old.connection)
    old.path.write_bytes(b"ruined" * 1000)
    user.window.workspaces.open(old.path)
    user.see("restore a backup")
    assert user.workspace.path.stem == "window"
    user.click("Restore a backup")
    user.click("Restore")
    assert user.workspace.path.stem.startswith("old as of") and len(user.workspace.datasets.all()) == 1
