"""From Home to a shorter prompt, in the real window."""

from PySide6.QtWidgets import QApplication

from tests.support.scenarios.comparing import add_models, sheet_of_tickets, shop
from tests.support.scenarios.trimming import SHOP_PROMPT, clerk, drafter
from workbench.grading import word_count


def test_an_owner_learns_which_rules_matter_and_leaves_with_a_shorter_prompt(user, server):
    add_models(user.workspace, server)
    server.answer = lambda seen: drafter(seen) if "<prompt>" in seen.text else shop(clerk)(seen)
    user.click("Trim my prompt")
    user.find("Current prompt").setPlainText(SHOP_PROMPT)
    user.click("Next")
    QApplication.clipboard().setText(sheet_of_tickets(90))
    user.click("Paste them")
    user.click("Add to the workspace")
    user.click("Next")
    assert "Not checked: “Sound friendly”" in user.text
    user.click("Next")
    user.click("See the parts…")
    user.pick("Parts", "May be removed: You answer in")
    assert not any("{{" in part.text for part in user.find("Parts").rows)
    user.click("Always keep")
    user.click("Use these")
    assert "5 parts will be left out by turns on 45 inputs" in user.text and not server.seen
    user.click("Trim")
    user.see("did no worse than yours")
    user.settle()
    assert f"yours of {word_count(SHOP_PROMPT)}." in user.text
    assert "It saves $0.022 on 1,000 replies" in user.text and "better on “Better reply”" in user.text
    assert "Order A is coming" in user.text and "Your parcel is coming" in user.text
    user.click("Copy it")
    kept = [line for line in SHOP_PROMPT.splitlines() if "friendly" not in line and "proud" not in line]
    assert QApplication.clipboard().text().splitlines() == kept
    user.click("Keep it as a new version")
    user.pick("Parts", "No clear effect: Never promise")
    assert "Even without it, no reply failed" in user.text
    user.click("Draft inputs that test this rule")
    user.click("Draft them")
    assert "tempts the assistant to break it: “Never promise a refund.”" in server.seen[-1].text
    assert user.screen.designer.draft.design.trim.lock and "5 parts will be left out" in user.text
    user.window.go("Prompts")
    user.settle()
    user.click("Trim it")
    assert user.screen.designer.draft.design.trim and user.screen.designer.draft.pasted.texts[0].splitlines() == kept
