import pytest

from tests.support.experiments import design_for, model_at
from ui.charts.document_files import write_document
from ui.charts.pictures import png_for_document
from ui.widgets import dialogs
from workbench.reports.document import full_report
from workbench.runs.results.tables.loading import results_of_table
from workbench.system.errors import UserError
from workbench.system.progress import Progress


def test_the_window_asks_for_the_columns_of_another_tools_table(user, tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("QID,variant,score\n1,A,1\n1,B,0\n2,A,1\n2,B,\n", encoding="utf-8")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [tmp_path / "t.csv"])
    user.desk.go.emit("Results", 0)
    user.click("Analyse another tool's results")
    user.pick("Item", "QID")
    user.click("Analyse")
    user.pick("Views", "Can I trust it?")
    user.see("no score for 1 of 2 replies with B")


def test_the_window_takes_several_files_as_variants(user, tmp_path, monkeypatch):
    paths = [tmp_path / "Terse.csv", tmp_path / "Kind.csv"]
    for path, verdict in zip(paths, ["FAIL", "PASS"], strict=True):
        path.write_text("QID,score\n" + "".join(f"{item},{verdict}\n" for item in range(20)), encoding="utf-8")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: paths)
    user.desk.go.emit("Results", 0)
    user.click("Analyse another tool's results")
    user.pick("Item", "QID")
    user.click("Analyse")
    user.see("Kind did better")


def test_a_tables_measures_have_a_scorecard_and_any_can_be_the_main_one(user, tmp_path, monkeypatch):
    lines = [f"{item},{variant}" for item in range(20) for variant in ("Plain,1,0", "Threat,1,1")]
    header = "item,variant,score_right,score_hallucinated"
    (tmp_path / "t.csv").write_text("\n".join([header, *lines]), encoding="utf-8")
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [tmp_path / "t.csv"])
    user.desk.go.emit("Results", 0)
    user.click("Analyse another tool's results")
    user.see("clearly worse")
    assert "Add a measure" not in user.text
    user.click("hallucinated for Threat")
    user.click("Question…")
    user.pick("Main measure", "hallucinated")
    user.click("Analyse")
    assert user.screen.results.measures[0].name == "hallucinated"


def test_the_import_dialog_names_a_second_answer_column(user, tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("question,answer,label\nIs it?,yes,no\n", encoding="utf-8")
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: tmp_path / "t.csv")
    user.desk.go.emit("Data", 0)
    user.screen.import_file()
    user.see("and not “label”")
    user.pick("Right answer", "label")
    assert "was taken for the right answer" not in user.text
    user.click("Cancel")


def test_a_report_on_many_variants_has_its_charts_in_parts(user, tmp_path):
    lines = [f"{item},v{variant},{(item + variant) % 2}" for item in range(4) for variant in range(30)]
    (tmp_path / "t.csv").write_text("\n".join(["item,variant,score", *lines]), encoding="utf-8")
    report = full_report(results_of_table(tmp_path / "t.csv", Progress()))
    write_document(report, [png_for_document(figure) for figure in report.figures], tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert page.count("base64,iVBOR") == 4 and "(2 of 2)" in page


def test_the_designer_refuses_too_many_variants(workspace, server):
    design = design_for(workspace, [model_at(server)], wordings={f"v{n}": "{{ question }}" for n in range(201)})
    with pytest.raises(UserError, match="limit of 200"):
        design.check_designer_limits()
