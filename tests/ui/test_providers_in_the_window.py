import json
from dataclasses import replace

from tests.support.driving import start_run
from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import completion, error, pupil
from tests.support.stored import statuses
from ui.frame import notifier
from workbench.experiments.design import ChosenModel, designs
from workbench.experiments.plan import plan_of
from workbench.providers import Model, Price, presets
from workbench.providers.catalog import price_list
from workbench.system import preferences


def open_last_step(user, model):
    chosen = ChosenModel.of(user.workspace.models.get(user.workspace.models.add(model.model, model)))
    id = designs(user.workspace).add("Sums", design_for(user.workspace, []).but(models=[chosen]))
    user.window.go("Experiments", id)
    user.settle()
    user.screen.designer.go(len(user.screen.designer.steps) - 1)
    user.settle()


def test_a_run_goes_at_half_price_is_cancelled_and_is_finished(user, provider, answers):
    provider.is_held = True
    provider.finishes = 12
    open_last_step(user, model_at(provider, "unknown"))
    assert "You can shut the computer" not in user.text
    open_last_step(user, model_at(provider, provider="groq", price=Price(input=1000, output=1000)))
    user.click("Half price, ready within a day")
    assert "Within a day" in user.text and "holds the prompts and replies as files" in user.text
    user.click("Launch", settle=False)
    user.see("It has done 12 of them")
    assert "40 calls in 1 batch" in user.text and "You can close Tonebench" in user.text
    answers.append(True)
    user.click("Cancel the batches")
    [run] = user.workspace.runs.all()
    assert "what they had finished is kept" in user.text and statuses(user.workspace, run.id)["pending"] == 28
    provider.is_held = False
    provider.finishes = None
    user.click("Resume")
    assert user.workspace.runs.get(run.id).state == "done" and plan_of(run).is_batched


def test_an_address_is_offered_again_but_gets_no_pasted_key_unasked(user, server):
    server.models = [{"id": "desk"}]
    user.click("Models")
    user.click("Add models")
    user.pick("Providers", "Other address")
    user.type("Address", server.address)
    user.click("Test and list its models")
    user.click("Cancel")
    user.click("Add models")
    user.pick("Providers", "Other address")
    assert user.find("Address").text() == server.address
    user.find("Key").insert("made-up-for-another-server")
    user.settle()
    assert "Its models appear here after the test." in user.text


def test_a_retired_model_is_replaced_with_one_click(user, server):
    server.models = [{"id": "gpt-6-luna"}]
    open_last_step(user, model_at(server, "gpt-5-mini", provider="openai"))
    assert "gpt-5-mini was retired on 11 Dec 2026" in user.text
    user.click("Use gpt-6-luna")
    assert "retired" not in user.text and "Prices as listed on" in user.text
    user.click("Launch")
    assert {seen.body["model"] for seen in server.seen} == {"gpt-6-luna"}


def test_a_missing_key_is_told_before_the_launch(user):
    open_last_step(user, Model(model="gpt-6-luna"))
    assert "There is no key for OpenAI" in user.text


def test_a_much_higher_price_waits_for_the_user(user, server):
    server.answer = lambda seen: completion(pupil(seen), usage=(20, 1000), reasoning="Hm.")
    id = start_run(user, design_for(user.workspace, [model_at(server, price=Price(input=10, output=100))]))
    assert "Paused: dearer than forecast" in user.text and "forecast rose from" in user.text
    user.click("Resume")
    assert user.workspace.runs.get(id).state == "done"


def test_azure_asks_for_the_deployment_and_tests_it_with_a_call(user, server):
    server.answer = lambda seen: "Hello" if seen.body["model"] == "mine" else error(404)
    user.click("Models")
    user.click("Choose a provider")
    user.pick("Providers", "Azure OpenAI")
    user.type("Address", server.address)
    user.type("Key", "some-key")
    user.click("Test it with a tiny call")
    assert "Type the name of your deployment" in user.text
    user.type("Model name", "mine")
    user.click("Test it with a tiny call")
    assert "It works" in user.text and "other-model" not in user.text
    user.click("Add")
    assert [each.name for each in user.workspace.models.all()] == ["mine"]


def test_prices_are_dated_refreshed_and_corrected(user, server, monkeypatch):
    monkeypatch.setitem(
        presets(), "openai", replace(presets()["openai"], address=server.address.replace("127.0.0.1", "localhost"))
    )
    monkeypatch.setattr(price_list, "ADDRESS", f"{server.origin}/prices")
    new = {"id": "m", "match": {"equals": "gpt-4o-mini"}, "prices": {"input_mtok": 2, "output_mtok": 8}}
    server.files["/prices"] = json.dumps([{"id": "openai", "name": "O", "api_pattern": "x", "models": [new]}]).encode()
    id = user.workspace.models.add("Mini", Model(model="gpt-4o-mini"))
    user.click("Models")
    assert "Listed on 16 Dec 2026: $0.15 in" in user.text and "14 Jan 2027" in user.text
    user.click("Refresh the prices")
    assert "$2.00 in, $8.00 out" in user.text
    user.type("Output", "9")
    user.click("Refresh the prices")
    assert user.workspace.models.get(id).body.price == Price(input=2, output=9)


def test_the_end_of_a_long_run_is_told_only_while_the_window_is_in_the_background(user, server, monkeypatch):
    told = []
    monkeypatch.setattr(notifier, "LONG_SECONDS", 0)
    monkeypatch.setattr(user.window.notifier.tray, "showMessage", lambda *words: told.append(words))
    for name, is_in_front in (("Watched", True), ("Left", False)):
        monkeypatch.setattr(user.window, "isActiveWindow", lambda is_in_front=is_in_front: is_in_front)
        start_run(user, design_for(user.workspace, [model_at(server, name)], items=2), name)
    assert told == [("A run has finished", "Left.")]


def test_keeping_awake_has_a_switch(user):
    [switch] = [each for each in user.window.menuBar().actions()[0].menu().actions() if "awake" in each.text()]
    assert switch.isChecked()
    switch.trigger()
    assert not preferences.load().keep_awake


def test_a_workspace_in_a_synced_folder_is_warned_of(user, tmp_path):
    user.window.workspaces.open(tmp_path / "Dropbox" / "w.tonebench")
    user.see("in a folder that Dropbox syncs")
