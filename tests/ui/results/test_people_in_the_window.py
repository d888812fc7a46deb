from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.driving import start_run
from tests.support.scenarios.comparing import PREFERENCE, judged_design


def prefer_the_plain_one(user, times):
    for _ in range(times):
        is_first = "sorry" not in user.find("Reply A").toPlainText()
        user.click("A" if is_first else "B")


def test_a_sample_is_rated_left_taken_up_and_sent_out(user, server, answers, tmp_path):
    id = start_run(user, judged_design(user.workspace, server, [PREFERENCE], items=40))
    user.pick("Views", "Can I trust it?")
    user.click("Have people check the judge…")
    user.type("Inputs to draw", "16")
    user.click("Draw the sample")
    user.click("Rate them myself")
    assert "Rewrite" not in user.text and "Current" not in user.text
    prefer_the_plain_one(user, 5)
    user.click("Close")
    assert "You: 5 of 16" in user.text
    user.click("Rate them myself")
    assert "Number 6 of 16" in user.text
    prefer_the_plain_one(user, 11)
    user.menu("Send out", "Consent and questions")
    user.type("Questions", "Your age? Young; Old")
    user.click("Save")
    answers.append(tmp_path / "page.html")
    user.menu("Send out", "A web page")
    assert '<option value="Old">' in (tmp_path / "page.html").read_text(encoding="utf-8")
    [panel] = user.workspace.panels.all(id)
    QApplication.clipboard().setText(f"TB-{panel.mark}-ann001-33333333")
    user.menu("Add answers", "Paste codes")
    assert "the pasted text (8 of 16)" in user.text
    user.click("Exclude person 2")
    user.click("Close")
    assert "People's ratings contradict the judge." in user.text and "1 person was excluded" in user.text
    user.pick("Views", "Can I trust it?")
    assert "Where they differ" in user.text


def test_a_measure_for_people_alone_asks_for_them_and_is_rated_by_key(user, server):
    measure = {"kind": "people_rating", "question": "How kind is it?"}
    start_run(user, judged_design(user.workspace, server, [measure], items=6).but(judge=None))
    assert "Nobody has rated a reply yet" in user.text
    user.click("Have people rate it…")
    user.click("Draw the sample")
    user.click("Rate them myself")
    user.front.activateWindow()
    user.wait(user.front.isActiveWindow)
    for number in range(12):
        QTest.keyClick(user.front, Qt.Key.Key_0 if "sorry" in user.find("Reply").toPlainText() else Qt.Key.Key_3)
        user.wait(lambda number=number: f"answered {number}." not in user.text)
    user.click("Close")
    assert "10.00 against 3.00" in user.text


def test_people_rate_a_measure_that_is_not_the_main_one_on_a_labelled_scale(user, server, answers, tmp_path):
    measures = [{"kind": "length", "name": "Short", "max_words": 9}, {"kind": "people_rating", "question": "Kind?"}]
    start_run(user, judged_design(user.workspace, server, measures, items=6).but(judge=None))
    user.menu("More", "Have people rate it")
    user.click("Draw the sample")
    user.click("Scale and names…")
    user.type("Label for 1", "Cold")
    user.click("Ask each rater for a name or a code, and keep it")
    user.click("Save")
    user.menu("Send out", "A spreadsheet for each person")
    answers.append(tmp_path / "Rate.csv")
    user.click("Save")
    user.see("Rate 1.csv to Rate 3.csv")
    assert "Type your name" in (tmp_path / "Rate 3.csv").read_text(encoding="utf-8")
    user.click("Rate them myself")
    assert "1 = Cold" in user.text
    user.click("3")
    user.click("Close")
    user.click("Close")
    assert "1 person gave 1 rating" in user.text
