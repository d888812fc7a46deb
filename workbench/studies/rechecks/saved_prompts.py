"""Checking a saved prompt again: the version in use, as its latest run asked it."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.runs.prompt_links import PromptRun, runs_of_prompt
from workbench.store import Workspace
from workbench.studies.rechecks.checks import Recheck, recheck_of


def rechecks_of_prompt(workspace: Workspace, prompt: int) -> list[Recheck]:
    """One for each model of that run, with those that stay first. None while no run of that version has its data."""
    number = workspace.templates.number_in_use(prompt)
    for asked, place in _runs_in_use(workspace, prompt):
        if not workspace.datasets.find(asked.plan.source.id):
            continue
        recheck = recheck_of(workspace, asked.run.id, place, prompt)
        design = recheck.design.but(variants=[recheck.design.variants[0].but(name=f"Version {number}")])
        if design.dataset == asked.plan.source.id and asked.plan.sealing:
            design = design.but(sample=asked.sample)
        models = sorted(design.models, key=lambda chosen: chosen.model.label in asked.plan.going)
        return [
            replace(recheck, name=f"Version {number} with {chosen.model.label}", design=design.but(models=[chosen]))
            for chosen in models
        ]
    return []


def last_check_of(workspace: Workspace, prompt: int) -> int | None:
    """The latest run that checked the version in use, by itself."""
    for asked, _ in _runs_in_use(workspace, prompt):
        if asked.plan.tests_one_prompt or (asked.plan.is_recheck and len(asked.plan.variants) == 1):
            return asked.run.id
    return None


def _runs_in_use(workspace: Workspace, prompt: int) -> Iterator[tuple[PromptRun, int]]:
    """The finished ones that asked the version in use, each with that variant's place."""
    number = workspace.templates.number_in_use(prompt)
    for asked in runs_of_prompt(workspace, prompt):
        places = [place for place, version in asked.versions.items() if version.number == number]
        if places and asked.run.state == "done":
            yield asked, places[0]
