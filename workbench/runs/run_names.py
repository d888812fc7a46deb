"""A run's name: the one that its user gave, else what it tried."""

import time
from datetime import date

from workbench.experiments.design.saved_prompts import pasted_text
from workbench.experiments.design.worksheets import find_worksheet
from workbench.experiments.plan import Plan
from workbench.prompts.sentences import sentences_of
from workbench.runs.prompt_links import pasted_versions
from workbench.store import Workspace
from workbench.system.text.phrases import count, day, first_few, moment, unused_name

_LONGEST_NAME = 64  # letters, which the list of runs shows beside the date


def name_of_run(workspace: Workspace, name: str, plan: Plan) -> str:
    """`name` is its design's, or its file's."""
    taken = [run.name for run in workspace.runs.all()]
    origin = find_worksheet(workspace, plan.design)
    tried = _what_it_tried(workspace, plan)
    if tried and origin and origin.is_unnamed:
        dated = (tried, f"{tried}, {day(date.today())}", f"{tried}, {moment(time.time())}")
        name = next((candidate for candidate in dated if candidate not in taken), dated[-1])
    elif plan.try_number > 1 and not (tried and name.startswith(tried)):
        name = f"{name} (try {plan.try_number})"
    return unused_name(name, taken)


def name_of_check(workspace: Workspace, plan: Plan) -> str:
    """Empty unless it asks a saved prompt."""
    versions = pasted_versions(workspace, plan)
    tried = _what_it_tried(workspace, plan.but(prompt_versions=versions)) if versions else ""
    if not tried or plan.compares_models:
        return tried
    taken = [run.name for run in workspace.runs.all()]
    name = f"{tried}, checked on {day(date.today())}"
    return f"{tried}, checked on {moment(time.time())}" if name in taken else name


def dated_name(name: str, created: float, between: str = "  –  ") -> str:
    """For a list of runs. A name that has its day already is left as it is."""
    return name if f" {day(date.fromtimestamp(created))}" in name else f"{name}{between}{moment(created)}"


def change_in_words(old: str, new: str, letters: int) -> str:
    """The one sentence that differs, if that fits in so many letters. Otherwise, how many differ."""
    before = sentences_of(old)
    after = sentences_of(new)
    added = [sentence for sentence in after if sentence not in before]
    dropped = [sentence for sentence in before if sentence not in after]
    if not added and not dropped:
        return "the same sentences"
    first = (added or dropped)[0].lstrip("-*•# ").rstrip(".")
    said = f"{'with' if added else 'without'} “{first}”"
    changes = max(len(added), len(dropped))
    return said if changes == 1 and len(said) <= letters else count(changes, "change")


def _what_it_tried(workspace: Workspace, plan: Plan) -> str:
    links = [plan.prompt_versions.get(variant.name) for variant in plan.asked_variants]
    first = links[0] if links else None
    last = links[-1] if links else None
    entry = workspace.templates.find(last.prompt) if last else None
    if plan.compares_models:
        models = first_few((model.label for model in plan.models), 3, "or")
        return f"{entry.name}: {models}" if entry else models
    if entry is None or last is None:
        return ""
    name = f"{entry.name}, version {last.number}"
    if any(variant.recorded for variant in plan.variants):
        return f"{name}, against what was sent"
    if first is None or first == last or first.prompt != last.prompt:
        return name
    versions = workspace.templates.versions(entry.id)
    old, new = (pasted_text(versions[link.number - 1].template) for link in (first, last))
    return f"{name}: {change_in_words(old, new, _LONGEST_NAME - len(name))}"
