import shutil
import subprocess
from datetime import date
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.support.driving import start_run
from tests.support.experiments import WORDINGS, design_for, model_at
from tests.support.simulations.trials import trials_of
from ui.charts.chart import Chart
from ui.screens.results.cards.finding import Sentence
from ui.theme import theme
from workbench.datasets import Table
from workbench.experiments.design.settings import Sample
from workbench.system import day

MARKUP = "<img src=x><b>Bold</b> & co"


@pytest.fixture
def finished(user, server):
    wordings = {"Plain": WORDINGS["Plain"], MARKUP: WORDINGS["Polite"] + "<script>"}
    return start_run(user, design_for(user.workspace, [model_at(server)], 60, wordings, sample=Sample(size=40)), MARKUP)


def look_at_everything(user):
    """The titles of the charts, by view."""
    seen = {}
    for name in user.look_at_every_view():
        assert "nothing to draw" not in user.text and all(chart.drawing.spots for chart in user.all(Chart)), name
        seen[name] = " ".join(figure.title for figure in user.charts())
    return seen


def test_every_view_draws_for_runs_and_for_another_tools_ratings(user, finished, answers, server, tmp_path):
    user.pick("Views", "Tables")
    assert not user.charts()
    seen = look_at_everything(user)
    assert list(seen) == ["Finding", "Replies", "Failures", "Breakdown", "Can I trust it?", "Cost", "Tables"]
    assert "politeness" in seen["Breakdown"] and "Win rate" in seen["Tables"]
    server.answer = lambda seen: "Yes"
    tweets = Table(["text", "label"], [[f"Flight {n}", ("yes", "no")[n % 2]] for n in range(12)])
    start_run(
        user, design_for(user.workspace, [model_at(server)], table=tweets, wordings={"A": "{{ text }}"}, task="label")
    )
    assert "Confusion matrix" in look_at_everything(user)["Breakdown"]
    ratings = trials_of(np.random.default_rng(1).integers(1, 11, (30, 5, 2))).rename(columns={"repeat": "turn"})
    ratings.to_csv(tmp_path / "theirs.csv", index=False)
    answers.append([tmp_path / "theirs.csv"])
    user.menu("More", "Analyse")
    user.pick("Views", "Finding")
    user.pick("Baseline", "Against Rude")
    assert [figure.title for figure in user.charts()] == ["Rating by wording", "Rating: difference from Rude"]
    user.pick("Scale", "Scale: 1 to 5")
    assert "outside the scale that was given" in user.text
    user.pick("Scale", "Scale: 0 to 10")
    assert user.charts()[0].axis.low == 0 and "outside the scale" not in user.text
    assert list(look_at_everything(user)) == ["Finding", "Breakdown", "Can I trust it?", "Tables"]


def test_a_click_on_a_mark_leads_to_its_trials_whose_grade_can_be_corrected(user, finished):
    chart = user.all(Chart)[0]
    spot, mark = chart.drawing.spots[1]
    QTest.mouseClick(
        chart.viewport(),
        Qt.MouseButton.LeftButton,
        pos=chart.mapFromScene(chart.drawing.plot.vb.mapViewToScene(spot.center())),
    )
    user.settle()
    assert "40 replies" in user.text and user.find("Variant").currentText() == MARKUP
    user.pick("Show", "Items on which they differ")
    assert 0 < user.find("List of replies").rows.size < 20 and "incorrect" in user.text
    user.click("Mark as “incorrect”")
    user.pick("Views", "Finding")
    assert "You corrected 1 grade" in user.text and user.charts()[0].marks[1].x == pytest.approx(mark.x - 1 / 40)


def test_replies_can_be_searched(user, finished):
    user.pick("Views", "Replies")
    user.type("Search", "PLEASE")
    user.see("40 replies")


def test_more_items_can_be_added_and_runs_seen_as_one_study(user, finished, server):
    user.menu("More", "Add more inputs")
    user.click("Add and run")
    user.click("The finding in full")
    assert len(server.seen) == 120 and "anytime-valid 95% confidence interval" in user.text
    run = start_run(user, design_for(user.workspace, [model_at(server)], 30))
    dated = f"Checked on {day(date.fromtimestamp(user.workspace.runs.get(run).created))}"
    user.workspace.runs.rename(run, dated)
    user.menu("More", "Several runs")
    assert user.find("Runs").item(0).text() == dated and "\n" in user.find("Runs").item(1).text()
    assert len(user.charts()[0].marks) == 2


def test_users_text_is_never_markup_on_screen(user, finished):
    for each in user.all(QLabel):
        assert "&lt;img" in each.text() if isinstance(each, Sentence) else each.textFormat() == Qt.TextFormat.PlainText


def test_a_chart_is_saved_as_png_svg_and_pdf_on_white_and_copied(user, finished, answers, tmp_path):
    theme.apply("dark")
    try:
        for suffix in ("png", "svg", "pdf"):
            answers.append(tmp_path / f"chart.{suffix}")
            user.menu("Export", "Save the picture")
        user.menu("Export", "Copy")
    finally:
        theme.apply("light")
    picture = QImage(tmp_path / "chart.png")
    assert picture.pixelColor(1, 1).name() == "#ffffff" and QApplication.clipboard().image().size() == picture.size()
    assert MARKUP in "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")


def test_the_report_stands_alone_and_says_what_the_window_says(user, finished, answers, tmp_path):
    for suffix in ("html", "pdf"):
        answers.append(tmp_path / f"report.{suffix}")
        user.menu("Save as", "Report")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "<b>Bold" not in page
    assert page.count("<img") == page.count('<img src="data:image/png') == 3
    user.click("The finding in full")
    if shutil.which("pdftotext"):
        text = " ".join(subprocess.check_output(["pdftotext", tmp_path / "report.pdf", "-"], encoding="utf-8").split())
        assert (
            user.all(Sentence)[0].plain in text
            and "McNemar, Q. (1947)" in text
            and "Holm" not in text.split("Methods")[1]
        )
