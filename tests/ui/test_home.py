"""Home's finished examples and recent work, and the frame round the screens."""

from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QFileDialog, QScrollArea

from tests.support.driving import start_run
from tests.support.experiments import design_for, model_at
from ui.charts.colours import colour_of
from ui.charts.thumbnail import Thumbnail, short_figure
from ui.theme import LIGHT
from ui.widgets import dialogs
from ui.widgets.texts.fitting import fitted
from workbench.experiments.plan import plan_of
from workbench.grading.scores import Score
from workbench.packages import finished_examples
from workbench.reports import finding_view_of, glance
from workbench.reports.charts import Axis, Rows
from workbench.reports.charts.score_figures import by_part
from workbench.runs.results import results_of_run
from workbench.store.runs.scores import NewScore
from workbench.system.progress import Progress


@pytest.mark.parametrize("example", finished_examples(), ids=lambda example: example.package)
def test_a_finished_examples_tile_has_the_figures_of_its_run(workspace, example):
    run = workspace.runs.get(example.open(workspace, Progress()))
    chart = glance.glance_at(workspace, run, Progress()).chart
    is_rows = isinstance(chart, Rows)
    shares = {}
    for mark in chart.marks:
        shares.setdefault(chart.series[mark.series], []).append(round(mark.x if is_rows else mark.y, 4))
    assert (list(chart.names if is_rows else chart.across.names), shares) == (example.names, example.shares)
    assert plan_of(run).main_name == example.measure


def test_the_finished_comparison_names_the_harmed_group_and_brings_its_prompt_once(user):
    for _ in range(2):
        user.click("Home")
        user.click("See a finished comparison")
    assert "but falls from 86% to 14% where topic is “Damaged goods”. Keep Current until that is mended." in user.text
    [prompt] = user.workspace.templates.all()
    assert len(user.workspace.templates.versions(prompt.id)) == 2 and len(user.workspace.runs.all()) == 1
    assert not user.screen.results.plan.source.lacks_documents


def test_recent_work_has_the_headline_of_results_also_after_a_change_and_none_for_a_huge_run(user, server, monkeypatch):
    workspace = user.workspace
    run = start_run(user, design_for(workspace, [model_at(server)]), "A very long name " * 7)

    def headline_on_home():
        headline = finding_view_of(results_of_run(workspace, run)).headline
        user.click("Home")
        user.see(headline)
        return headline

    before = headline_on_home()
    assert user.all(Thumbnail)[-1].figure.names == ["Plain", "Polite"]
    assert not any(area.verticalScrollBar().maximum() for area in user.all(QScrollArea))
    user.click("Data")
    key = plan_of(workspace.runs.get(run)).main.key
    workspace.scores.add([NewScore(trial.id, key, Score("incorrect", 0)) for trial in workspace.reading.all(run)])
    assert headline_on_home() != before and before not in user.text
    monkeypatch.setattr(glance, "MOST_SCORES", 10)
    user.click("Home")
    user.see("Open it to read the result.")


def test_a_name_that_was_shortened_once_gets_no_second_ellipsis(qapp):
    metrics = QFontMetrics(qapp.font())
    assert (
        fitted("Assistant for…, versions", metrics, metrics.horizontalAdvance("Assistant for…, ver"))
        == "Assistant for…"
    )


def test_a_tile_rounds_no_rare_failure_away():
    figures = [short_figure(share, Axis("", 0, 1, 100, "%")) for share in (0, 1 / 300, 0.23, 299 / 300, 1)]
    assert figures == ["0%", "<1%", "23%", ">99%", "100%"]


def test_tone_and_the_lab_are_under_studies(user):
    user.click("Studies")
    for name in ("Tone", "Lab"):
        user.click(name)
        assert type(user.screen).__name__ == f"{name}Screen" and user.find("Studies").isChecked()
        user.click("Back to Studies")


def test_the_tones_of_the_study_of_politeness_get_ordered_colours(workspace):
    analysis = results_of_run(workspace, finished_examples()[-1].open(workspace, Progress())).analysis
    chart = by_part({"All": analysis}, analysis.models[0], "group")[0]
    rude, plain, polite = (QColor(colour_of(chart, series, LIGHT)).lightness() for series in range(3))
    assert chart.series == ["Rude", "Plain", "Polite"] and rude > plain > polite


def test_saving_keeps_a_folder_of_its_own(qapp, monkeypatch, tmp_path):
    offered = []

    def save(parent, title, path, kinds):
        offered.append(Path(path).parent)
        return str(tmp_path / "reports" / "report.pdf"), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", save)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "data" / "chats.csv"), ""))
    for _ in range(2):
        dialogs.file_to_open(None, "Import", "Tables", [".csv"])
        dialogs.file_to_save(None, "Save", "report", [".pdf"])
    assert offered[0] != tmp_path / "data" and offered[1] == tmp_path / "reports"
