"""The designs that a trim starts from in the window."""

from workbench.experiments.design import designs
from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.design.worksheets import Worksheet, add_worksheet
from workbench.runs.results import Results
from workbench.starters.two_prompts import design_for_pasting
from workbench.store import Workspace
from workbench.studies.search.designs import design_of_a_prompt, worksheet_after_a_run
from workbench.system.phrases import shorten
from workbench.system.progress import Progress

_NAME = "Trim my prompt"


def trim_for_a_pasted_prompt(workspace: Workspace) -> int:
    return design_for_pasting(workspace, _NAME, trim=Trimming())


def trim_for_a_prompt(workspace: Workspace, prompt: int, dataset: int | None, progress: Progress) -> int:
    design = design_of_a_prompt(workspace, prompt, dataset, progress)
    return designs(workspace).add(f"Trim {shorten(design.variants[0].name, 50)}", design.but(trim=Trimming()))


def trim_after_a_run(workspace: Workspace, results: Results) -> int:
    return _added(workspace, worksheet_after_a_run(workspace, results).with_design(improve=None, trim=Trimming()))


def _added(workspace: Workspace, sheet: Worksheet) -> int:
    name = _NAME if sheet.pasted else f"Trim {shorten(sheet.design.variants[0].name, 50)}"
    return add_worksheet(workspace, name, sheet.followed(workspace))
