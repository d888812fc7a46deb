from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from tests.support.samples.pictures import picture
from ui.screens.experiments.steps.inputs import InputsStep
from workbench.experiments.design import Design, Variant, designs
from workbench.experiments.files.dataset_import import import_file
from workbench.prompts import Template
from workbench.starters import new_comparison
from workbench.system import Progress

DESK = "ticket,author,text,team\n" + "".join(
    f"T{n},Tom,Good day,\nT{n},Ann,Order {n}?,\nT{n},Tom,One moment.,\nT{n},Ann,Well?,{team}\nT{n},Tom,Soon.,\n"
    for n, team in enumerate(["Sales", "Post"] * 3)
)


def drop(user, widget, path):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(path)])
    buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    widget.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dragged, *buttons))
    user.settle()


def test_a_dropped_log_asks_who_the_customer_is_and_one_prompt_is_compared_with_it(user, tmp_path):
    (path := tmp_path / "desk.csv").write_text(DESK)
    user.window.go("Experiments", new_comparison(user.workspace))
    user.settle()
    user.type("Rewrite prompt", "Be kind.")
    user.click("Next")
    [step] = user.all(InputsStep)
    drop(user, step, path)
    assert "does not say who the customer is" in user.text and not user.front.ok.isEnabled()
    user.pick("The customer is", "Ann")
    assert "User: the message to answer\nWell?" in user.text
    user.pick("The model answers", "Every message")
    user.pick("Right answer", "team")
    user.click("Add to the workspace")
    assert "12 rows" in user.text and "The model does not see it\nOne moment." in user.text
    assert user.find("The right answer is in").value == "team"
    assert [variant.name for variant in step.draft.design.variants] == ["What was sent", "Rewrite"]
    assert not any("{" in cell for cell in user.find("Rows").rows.cells(1))


def test_pictures_outside_the_folder_are_used_only_once_the_user_agrees(user, tmp_path):
    (tmp_path / "lid.png").write_bytes(picture())
    (tmp_path / "data").mkdir()
    (path := tmp_path / "data" / "faults.csv").write_text("question,photo\nWhat is broken?,../lid.png\n")
    user.click("Data")
    drop(user, user.screen, path)
    assert str(tmp_path) in user.text and not user.front.ok.isEnabled()
    user.click("Use these pictures")
    user.click("Add to the workspace")
    rows = user.find("Rows").rows
    assert rows.cells(0)[1] == "lid.png" and rows.data(rows.index(0, 1), Qt.ItemDataRole.DecorationRole).width() == 40
    assert user.find("[Picture: lid.png]").pixmap().width() == 40


def test_the_user_can_name_the_columns_of_a_log_that_was_not_recognised(user, tmp_path):
    (path := tmp_path / "desk.csv").write_text(DESK.replace("ticket,author,text", "zaak,wie,woorden"))
    user.click("Data")
    drop(user, user.screen, path)
    user.click("These rows are conversations")
    for name, column in (("Conversation", "zaak"), ("Who wrote it", "wie"), ("Messages", "woorden")):
        user.pick(name, column)
    user.pick("The customer is", "Whoever writes second")
    assert "6 conversations" in user.text and "the message to answer\nWell?" in user.text
    user.click("Read as plain rows")
    assert "30 rows" in user.text


def test_a_recipe_of_tone_goes_into_the_customers_message(user, tmp_path):
    (path := tmp_path / "desk.csv").write_text(DESK.replace("Ann", "Customer"))
    variants = [Variant(name="Plain", template=Template(system="You answer a shop's customers."))]
    design = Design(task="open", dataset=import_file(user.workspace, path, Progress()), variants=variants)
    user.window.go("Experiments", designs(user.workspace).add("Rude customers", design))
    user.settle()
    user.click("Next")
    user.click("Recipes")
    dialog = user.front
    dialog.recipes.findItems("Tone: Rude", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Checked)
    user.settle()
    user.click("Add 1 variant")
    wordings = designs(user.workspace).all()[0].body.variants[1].wordings
    assert {wording.system for wording in wordings} == {"You answer a shop's customers."}
    assert len({wording.user for wording in wordings}) == 24 and wordings[0].user.endswith("\n{{ question }}")
