"""Checking a prompt again, and moving it to its model's successor."""

import re

from tests.support.driving import start_run
from tests.support.scenarios.comparing import CURRENT, NO_PROMISE, PREFERENCE, add_models, judged_design, shop
from tests.support.scenarios.prompt_months import add_inbox, compared, pasted
from tests.support.scenarios.tickets import RULES, forgetful
from ui.screens.prompts.standing_card import StandingCard
from workbench.experiments.design import designs
from workbench.experiments.plan import plan_of
from workbench.system.errors import Cancelled


def never_done(*_):
    raise Cancelled


def test_a_prompt_is_checked_again_and_then_tried_on_the_successor(user, server):
    design = judged_design(user.workspace, server, [PREFERENCE, NO_PROMISE, *RULES], items=40)
    server.answer = shop(forgetful(4))
    start_run(user, design)
    server.answer = shop(forgetful(20, "test-model-2"))
    server.models = [{"id": "test-model", "shutdown_date": "2099-01-01", "deprecation_replacement_model": "next"}]
    user.click("Check again")
    assert "200 calls" in user.text and "Spend at most" in user.text
    user.click("Check it now")
    user.see("Current now does worse on")
    assert user.charts()[0].title == "Before and now"
    user.click("Read what changed")
    assert "It is on its way." in user.text and "is coming." in user.text
    assert "the one to beat" not in user.text
    user.click("Close")
    user.pick("Views", "Can I trust it?")
    assert "the new reply is set against" in user.text and "no finding" not in user.text
    assert "Tables" in list(user.look_at_every_view())
    user.desk.go.emit("Home", 0)
    user.see("test-model shuts down on 1 Jan 2099")
    user.click("Compare it with next")
    server.answer = shop(lambda seen: forgetful(38 if seen.body["model"] == "next" else 20)(seen))
    user.click("Check it now")
    user.see("so improve the prompt for next.")
    user.click("Improve the prompt for the new model")
    assert "Improve Current" in [entry.name for entry in designs(user.workspace).all()]


def test_a_check_at_an_unknown_price_asks_before_it_starts(user, server, monkeypatch):
    add_models(user.workspace, server)
    server.answer = shop()
    compared(user.workspace, user.desk.services, pasted(user.workspace, CURRENT, ""), add_inbox(user.workspace, 5))
    monkeypatch.setattr("workbench.experiments.costs.estimates.price_of", lambda _: None)
    user.click("Prompts")
    user.click("Check again")
    assert "No price is known" in user.text and len(user.workspace.runs.all()) == 1


def test_a_prompts_page_says_what_it_is_working_out_and_ends_with_a_recovery(user, server, monkeypatch):
    add_models(user.workspace, server)
    server.answer = shop(lambda seen: "Have a refund.")
    compared(user.workspace, user.desk.services, pasted(user.workspace, CURRENT, ""), add_inbox(user.workspace, 30))
    user.click("Prompts")
    user.click("Check again")
    user.click("Prompts")
    assert "was tested by itself" in user.text and "Working out" not in user.text and "3 measures" in user.text
    server.answer = shop(lambda seen: "It is on its way.")
    with monkeypatch.context() as unanswered:
        unanswered.setattr(StandingCard, "_show_standing", lambda *_: None)
        unanswered.setattr("ui.screens.prompts.history_page.events_of", never_done)
        user.click("Check again")
        user.click("Prompts")
        assert "Working out how version 1 is doing…" in user.text and "was last run on" not in user.text
        assert "Working out what happened" in user.text and "was tested by itself" not in user.text
    user.click("Home")
    user.click("Prompts")
    assert "did better than before on “Never promise a refund” (30 → 0 of 30 failed)" in user.text
    assert "Working out" not in user.text


def test_an_owner_tries_another_model_in_two_plain_steps(user, server):
    def steps():
        return [step.title for step in user.screen.designer.steps]

    add_models(user.workspace, server)
    server.models = [{"id": "test-model", "shutdown_date": "2099-01-01"}]
    run = compared(user.workspace, user.desk.services, pasted(user.workspace), add_inbox(user.workspace, 30))
    user.window.go("Results", run.id)
    user.settle()
    user.menu("More", "Try a cheaper model")
    assert steps() == ["Models", "Price"]
    user.menu("More", "Copy to the full designer")
    assert len(steps()) == 5
    user.click("Results")
    user.click("Check again")
    user.click("Check it now")
    user.see("No clear change")
    user.click("Home")
    user.see("test-model shuts down on 1 Jan 2099")
    user.click("Compare it with another model")
    assert steps() == ["Models", "Price"]
    user.click("Next")
    assert not user.find("Compare").isEnabled() and not re.search("variant|item", user.text)
    user.click("Back")
    user.pick("Models", "cheap")
    user.click("Next")
    user.pick("Judges", "cheap")
    user.pick("Judges", "judge")
    assert "30 inputs × 2 models" in user.text and not re.search("variant|item", user.text)
    user.click("Compare")
    assert [model.label for model in plan_of(user.workspace.runs.all()[0]).models] == ["test-model", "cheap"]
    user.menu("More", "Change it and run")
    assert steps() == ["Models", "Price"]
