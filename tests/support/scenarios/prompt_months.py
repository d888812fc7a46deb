"""A prompt that its owner pastes, compares and comes back to."""

from tests.support.scenarios.comparing import CURRENT, REWRITE, sheet_of_tickets
from workbench.datasets import ReadOptions, Roles, read_pasted_data
from workbench.experiments.design import Pasted, designs, save_worksheet, worksheet_of
from workbench.runs import Runner, launch
from workbench.starters import new_comparison, ready_for_launch, with_inputs, with_known_prompt, with_stated_rules
from workbench.system import Progress


def add_inbox(workspace, items=20):
    table = read_pasted_data(sheet_of_tickets(items), ReadOptions(), Progress())
    return workspace.datasets.add_table("Inbox", table, Roles(question="Message"), "open", Progress())


def pasted(workspace, current=CURRENT, rewrite=REWRITE, id=None):
    """As the first step of a comparison does it. Gives the design's id."""
    id = id or new_comparison(workspace)
    sheet = worksheet_of(workspace, id)
    sheet = sheet.but(pasted=(sheet.pasted or Pasted()).but(texts=(current, rewrite)))
    save_worksheet(workspace, id, with_known_prompt(workspace, sheet, saves=True))
    return id


def compared(workspace, services, id, dataset=None, **changes):
    """As the other steps do it. Gives the finished run."""
    sheet = worksheet_of(workspace, id)
    if dataset or sheet.design.dataset is None:
        sheet = sheet.but(design=with_inputs(workspace, sheet.design, dataset or add_inbox(workspace)))
    sheet = with_stated_rules(workspace, sheet.followed(workspace)).with_design(**changes)
    sheet = ready_for_launch(workspace, id, sheet)
    save_worksheet(workspace, id, sheet)
    name = designs(workspace).get(id).name
    run = launch(workspace, services, name, sheet.design, Progress(), again=True, origin=id)
    Runner(workspace, services, run, 5).run(Progress())
    return workspace.runs.get(run)
