"""From Home to a better prompt, in the real window."""

from PySide6.QtWidgets import QApplication

from tests.support.experiments import add_dataset, arithmetic, model_at
from tests.support.scenarios.comparing import CURRENT, judge, sheet_of_tickets
from tests.support.scenarios.searching import MATERIAL, skilled
from tests.support.stand_ins.server import Held
from workbench.prompts import Template
from workbench.providers import Price

BETTER = f"{CURRENT}\n- Name the order."


def shop(seen):
    if seen.body["model"] == "test-model":
        return (
            "Order A is coming."
            if "Name the order" in seen.body["messages"][0]["content"]
            else "Your parcel is coming."
        )
    if "<prompt>" in seen.text:
        wording = BETTER.replace("{customer_name}", "{{ Customer_name }}")
        return f"<reason>It never names the order.</reason><wording>{wording}</wording>"
    return judge(seen)


def test_an_owner_pastes_a_prompt_and_leaves_with_a_confirmed_one(user, server):
    server.answer = shop
    for name, price in (("judge", 5), ("test-model", 1)):
        user.workspace.models.add(name, model_at(server, name, price=Price(input=price, output=price)))
    user.click("Improve my prompt")
    user.find("Current prompt").setPlainText(CURRENT)
    user.click("Next")
    QApplication.clipboard().setText(sheet_of_tickets(40))
    user.click("Paste them")
    user.click("Add to the workspace")
    user.click("Next")
    user.click("Next")
    assert "too few to confirm any but a very large gain" in user.text and not server.seen
    user.click("Search")
    user.see("that the search never saw")
    user.settle()
    assert user.text.count(", tied none and lost none") == 1 and "It never names the order." in user.text
    user.click("Copy it")
    assert QApplication.clipboard().text() == BETTER
    user.click("Improve it further")
    assert user.screen.designer.draft.pasted.texts == (BETTER, "")
    user.window.go("Improving")
    user.settle()
    user.click("Keep it as a new version")
    user.click("Open it under Prompts")
    assert user.screen.studio.system.text.endswith("- Name the order.")


def test_a_search_from_a_prompt_is_paused_found_again_and_resumed(user, server):
    server.answer = held = Held(free=30, answer=skilled)
    add_dataset(user.workspace, arithmetic(80))
    user.workspace.models.add("test-model", model_at(server))
    user.window.go("Prompts", user.workspace.templates.add("Sums", Template(user=f"Pick one.{MATERIAL}")))
    user.settle()
    user.click("Improve this prompt")
    for _ in range(3):
        user.click("Next")
    user.pick("Writes", "None")
    user.click("Search", settle=False)
    user.see("Round 1 of")
    user.click("Pause", settle=False)
    held.release()
    user.settle()
    user.click("Experiments")
    user.click("Open the search")
    assert "Paused" in user.text
    user.click("Resume")
    user.see("Nothing better was confirmed. Keep yours.")
    user.settle()
    user.click("See the test's results")
    assert "These were kept back from it" in user.text
