"""The designs that a trim starts from in the window."""

from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.design.worksheets import Worksheet, add_worksheet
from workbench.runs.results import Results
from workbench.starters.from_prompt import goes_on_as_pasted, start_from_prompt, unlaunched_search
from workbench.starters.from_run import design_of_run
from workbench.starters.right_answers import with_inputs
from workbench.starters.two_prompts import design_for_pasting
from workbench.store import Workspace
from workbench.studies.search.designs import added_once, design_of_a_prompt, worksheet_after_a_run
from workbench.studies.search.search import Search
from workbench.system.progress import Progress
from workbench.system.text.phrases import shorten

_NAME = "Trim my prompt"


def trim_for_a_pasted_prompt(workspace: Workspace) -> int:
    return design_for_pasting(workspace, _NAME, trim=Trimming())


def trim_for_a_prompt(workspace: Workspace, prompt: int, dataset: int | None, progress: Progress) -> int:
    if goes_on_as_pasted(workspace, prompt):
        id = unlaunched_search(workspace, prompt, _NAME) or trim_for_a_pasted_prompt(workspace)
        return start_from_prompt(workspace, id, prompt)
    design = design_of_a_prompt(workspace, prompt, dataset, progress)
    return added_once(workspace, f"Trim {shorten(design.variants[0].name, 50)}", design.but(trim=Trimming()))


def trim_after_a_run(workspace: Workspace, results: Results) -> int:
    return _added(workspace, worksheet_after_a_run(workspace, results).with_design(improve=None, trim=Trimming()))


def details_of(search: Search) -> list[str]:
    """The columns, beside the input's own, that a drafted input needs for this prompt."""
    source = search.plan.source
    used = {source.columns[place] for name, place in source.fields.items() if name in search.original.fields}
    return [column for column in source.columns if column in used and column != source.roles.question]


def trim_like(workspace: Workspace, search: Search, dataset: int | None = None) -> int:
    """To change its parts and trim again, or to do so on other inputs."""
    assert search.trim and search.last_round_run
    plan = search.plan
    design = design_of_run(workspace, search.last_round_run).but(
        variants=[search.original],
        measures=plan.measures,
        sample=plan.sample,
        budget=plan.own_budget.dollars,
        max_calls=plan.own_budget.calls,
        trim=search.trim.settings,
    )
    saved = workspace.templates.find(search.prompt)
    if saved and saved.body == search.original.template:
        design = design.but(variants=[search.original.but(link=saved.id)])
    if dataset:
        design = with_inputs(workspace, design.but(sample=plan.sample.but(size=None)), dataset)
    return _added(workspace, Worksheet(design=design, pasted=search.pasted))


def _added(workspace: Workspace, sheet: Worksheet) -> int:
    name = _NAME if sheet.pasted else f"Trim {shorten(sheet.design.variants[0].name, 50)}"
    return add_worksheet(workspace, name, sheet.followed(workspace))
