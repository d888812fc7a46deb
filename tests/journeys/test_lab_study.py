from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.corpora import requests
from tests.support.experiments import write_csv
from ui.charts.chart import Chart
from workbench.datasets import Table
from workbench.datasets.public_sets import PublicSet, public_set


def test_from_ones_own_corpus_to_a_gauge_of_ones_own(user, answers, tmp_path):
    def tab(index):
        user.find("Parts").setCurrentIndex(index)
        user.settle()

    user.click("Studies")
    user.click("Lab")
    user.click("Use texts of my own")
    answers.append(write_csv(tmp_path / "Letters.csv", requests()))
    user.menu("Add a corpus", "A table")
    assert "90 formal and 90 casual texts" in user.text
    user.click("Train", settle=False)
    answers.append(False)  # asked whether to lose the study
    user.window.close()
    user.settle()
    assert not answers and "told formal from casual in" in user.text
    assert user.find("Accuracy by features, as in Aljanaideh's Table 3").rows.size == 20 and len(user.charts()) == 4
    assert len(user.charts()[0].marks) == 10

    tab(1)
    assert "rule-labelled" in user.charts()[0].caption
    tab(2)
    user.pick("Act", "Request")
    [chart] = user.all(Chart)
    place = chart.mapFromScene(chart.drawing.plot.vb.mapViewToScene(chart.drawing.spots[0][0].center()))
    QTest.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.settle()
    text = user.find("Text")
    assert chart.drawing.spots[0][1].tip.split("\n")[0] in text.text
    text.selectAll()
    user.menu("Mark the selection", "Deference")
    assert "Corrected by you" in user.text
    user.menu("More", "Train again")
    tab(0)
    assert "You corrected the acts of 1 text" in user.text

    tab(3)
    user.type("Request", "Dear colleague, could you please call? Thank you.")
    user.see("Formal: ")
    assert user.find("Reasons").rows.cells(0)[0] == "Act"

    user.click("Use as the scorer")
    user.click("Prompts")
    user.click("New prompt")
    user.type("User message", "hey, send the map lol")
    user.see("casual", 20)
    assert user.desk.services.scorer.name.startswith("lab-formal")
    assert "How formal" in user.text and user.desk.services.politeness.name == "tonebench-3"
    assert user.find("More casual")
    user.click("More formal")
    assert user.front.windowTitle() == "More formal" and user.find("Apply")


def test_home_leads_to_the_published_study_which_learns_from_one_corpus_and_tests_on_the_other(
    user, tmp_path, monkeypatch
):
    """The cache holds two small tables in place of the Stanford corpora, which take minutes."""
    monkeypatch.setattr(PublicSet, "path", property(lambda each: tmp_path / f"{each.key}.csv"))
    table = requests()
    write_csv(public_set("wikipedia-politeness").path, Table(table.columns, table.rows[::2]))
    others = [[f"{text} Bye.", label] for text, label in table.rows]
    write_csv(public_set("stack-exchange-politeness").path, Table(table.columns, others))
    user.click("Run a study")
    user.click("What makes a request polite?")
    user.click("Start")
    user.click("What the terms mean")
    assert "of those from Stack Exchange requests" in user.text and "A coin toss gets 50%" in user.text
