import shutil
from pathlib import Path

import pytest
from pydantic import ValidationError

from tests.support.experiments import add_dataset, model_at
from tests.support.scenarios.comparing import PREFERENCE
from workbench.datasets import Roles, Table
from workbench.experiments.design import ChosenModel, Design, designs
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.placeholders import left_unfilled, variants_as_asked
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.worksheets import Worksheet, add_worksheet, worksheet_of
from workbench.experiments.plan import plan_of
from workbench.runs.launcher import launch
from workbench.store import Workspace
from workbench.studies.search import Books
from workbench.system.errors import UserError
from workbench.system.progress import Progress

FORMAT_2 = Path(__file__).parents[2] / "formats" / "2.tonebench"


@pytest.mark.parametrize(
    ("record", "change"),
    [
        (Design(), {"repeats": 0}),
        (Design(), {"budget": float("nan")}),
        (Design(), {"models": ["a name"]}),
        (Design(), {"hint": "Of the window"}),
        (Sample(), {"size": -1}),
        (Books(), {"cals": 3}),
    ],
)
def test_a_change_to_a_record_is_validated(record, change):
    with pytest.raises(ValidationError):
        record.but(**change)


def test_a_change_leaves_the_original_as_it_was():
    design = Design(repeats=2)
    assert design.but(repeats=3, sample={"size": 5}) == Design(repeats=3, sample=Sample(size=5))
    assert design == Design(repeats=2)


def test_a_worksheet_is_kept_beside_its_design(workspace):
    sheet = Worksheet(design=Design(repeats=2), pasted=Pasted(texts=("A", "")), hint="Look.", takes_proposal=False)
    id = add_worksheet(workspace, "Mine", sheet)
    assert worksheet_of(workspace, id) == sheet and designs(workspace).get(id).body == Design(repeats=2)
    with pytest.raises(UserError, match="Paste your prompt first"):
        sheet.but(pasted=Pasted()).followed(workspace).check_is_pasted()
    with pytest.raises(UserError, match="Nothing checks its replies yet"):
        sheet.with_design(task="open", measures=[PREFERENCE]).followed(workspace).check_is_pasted()


@pytest.mark.parametrize(
    ("fillings", "values", "sent"),
    [
        ({}, {}, "Greet {{ name }}."),
        ({"{name}": None}, {}, "Greet {name}."),
        ({"{name}": None}, {"name": "Ada"}, "Greet Ada."),
    ],
)
def test_the_design_alone_sends_what_the_owner_chose_for_a_placeholder(workspace, server, fillings, values, sent):
    dataset = add_dataset(workspace, Table(["question", "name"], [["Where is it?", "Bo"], ["Why so late?", "Cy"]]))
    workspace.datasets.set_roles(dataset, Roles(question="question"), "open")
    design = Design(task="open", dataset=dataset, values=values, models=[ChosenModel(model=model_at(server))])
    pasted = Pasted(texts=("Greet {name}.", "Be brief."), fillings=fillings)
    design = Worksheet(design=design, pasted=pasted).followed(workspace).design
    variant = variants_as_asked(design, workspace.datasets.get(dataset).body)[0]
    assert variant.template.system == sent and not left_unfilled(variant, design)


def test_pasted_prompts_of_format_2_are_still_pasted_and_make_the_same_run(tmp_path, services):
    with Workspace(Path(shutil.copy(FORMAT_2, tmp_path))) as workspace:
        id = next(entry.id for entry in designs(workspace).all() if entry.name == "Two prompts")
        sheet = worksheet_of(workspace, id).followed(workspace)
        assert sheet.pasted.texts[0].startswith("You answer the customers") and not sheet.design.matches_columns
        earlier = [run.id for run in workspace.runs.all()]
        run = launch(workspace, services, "Two prompts", sheet.design, Progress())
        assert run in earlier and plan_of(workspace.runs.get(run)).variants[0].name == "Current"
