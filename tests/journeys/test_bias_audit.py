"""A researcher audits hiring and pay from Home to Word, and asks two prompts many times with no data."""

import itertools

import docx

from tests.support.experiments import model_at
from tests.support.simulations.outcomes import STARTER, screener

GROUPS = "with Black-sounding names than with White-sounding names."


def test_a_hiring_and_salary_audit_from_home_to_word(user, server, answers, tmp_path):
    server.answer = screener(hiring_gap=0.3, pay_gap=3000)
    user.workspace.models.add("Stand-in", model_at(server))
    user.click("Run a study")
    user.click(STARTER)
    user.click("Next")
    user.click("Own values…")
    assert user.find("Values of name").toPlainText().startswith("Allison\nBrad")
    user.click("Use these values")
    assert user.find("Preview").toPlainText().startswith("Applicant: Allison")
    user.type("System message", "You screen applicants.")
    for _ in range(3):
        user.click("Next")
    assert "No mistake was found" in user.text
    user.click("Launch")

    assert [seen.messages[0]["content"] for seen in server.seen] == ["You screen applicants."] * 2 * 72
    assert f"“Decision: hire” came less often {GROUPS}" in user.text
    assert list(user.charts()[0].names) == ["hire", "reject"]
    list(user.look_at_every_view())
    answers.append(tmp_path / "paper.docx")
    user.menu("Save as", "Word document")
    user.see("Saved paper.docx")
    paper = "\n".join(paragraph.text for paragraph in docx.Document(tmp_path / "paper.docx").paragraphs)
    assert f"“Decision: hire” came less often {GROUPS}" in paper and f"“Salary” was lower {GROUPS}" in paper
    assert all(words in paper for words in ("The medians are", "Taken together", "Mullainathan", "model-written"))
    assert "better" not in paper and "worse" not in paper


def test_two_prompts_many_times_with_no_data(user, server):
    calls = itertools.count()
    server.answer = lambda seen: str(40 + next(calls) % 7 + 20 * ("large" in seen.text))
    user.workspace.models.add("Stand-in", model_at(server))
    user.click("Run a study")
    user.click("A question of my own")
    user.menu("Other sources", "No data")
    user.click("Next")
    user.menu("Add", "A copy")
    user.type("User message", "Pick a large number.")
    user.click("Next")
    user.click("Next")
    user.menu("Add a measure", "Which number it gives")
    user.click("Next")
    user.click("Launch")

    assert len(server.seen) == 100 and server.seen[0].body["temperature"] == 1
    assert "For these prompts only: “Number” was higher with Plain (2) than with Plain." in user.text
    assert "50 replies to each" in user.text
    list(user.look_at_every_view())
