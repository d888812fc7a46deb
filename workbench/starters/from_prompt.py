"""What a saved prompt brings to new work: its inputs, values, documents, tools, checks and models."""

import re

from workbench.experiments.design import Design, Variant, designs
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.saved_prompts import (
    can_be_pasted,
    known_prompt,
    name_for,
    pasted_text,
    saved_templates,
    with_prompt_saved,
)
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.worksheets import (
    Worksheet,
    find_worksheet,
    save_worksheet,
    worksheet_of,
)
from workbench.experiments.plan import plan_of
from workbench.prompts import Template
from workbench.runs.prompt_links import PromptRun, runs_of_prompt
from workbench.starters.kept_measures import with_kept_measures
from workbench.starters.model_choice import as_chosen
from workbench.starters.right_answers import usual_measure
from workbench.starters.two_prompts import COMPARISON_NAME, LONE_TEST_NAME, design_for_pasting
from workbench.store import Entry, Workspace
from workbench.system.errors import UserError

_CHECKS = ("task", "grading", "judging", "measures", "main_measure", "dataset", "sample", "max_tokens")
_EQUIPMENT = ("values", "as_text", "documents", "tools", "reply_schema")


def belongings_of(workspace: Workspace, prompt: int) -> Worksheet | None:
    """As its latest run had them, else its latest design, with the inputs and measures that are kept with it."""
    runs = runs_of_prompt(workspace, prompt)
    latest = next(runs, None)
    sheet = _of_run(workspace, latest) if latest else _latest_worksheet(workspace, prompt)
    if sheet and sheet.design.dataset is None:
        sources = (earlier.plan.source.id for earlier in runs)
        sheet = sheet.with_design(dataset=next(filter(workspace.datasets.find, sources), None))
    own = workspace.datasets.find(workspace.templates.inputs_of(prompt))
    if own:
        sheet = sheet or Worksheet(design=Design(task="open", measures=[usual_measure()]))
        sheet = sheet.with_design(dataset=own.id, sample=Sample())
    return sheet and sheet.but(design=with_kept_measures(workspace, prompt, sheet.design))


def with_known_prompt(workspace: Workspace, sheet: Worksheet, *, saves: bool) -> Worksheet:
    """A pasted prompt that is known brings its belongings, if no inputs are chosen yet. With `saves`, any is saved."""
    if sheet.pasted is None:
        return sheet
    text = next(filter(str.strip, sheet.pasted.texts), "")
    found = with_prompt_saved(workspace, sheet) if saves or known_prompt(workspace, text) else sheet
    if found.prompt is None or found.prompt == sheet.prompt:
        return found
    if sheet.design.dataset is not None:
        return found.but(held_measures=[])
    return _with_belongings(workspace, found, found.prompt)


def resembled_prompt(workspace: Workspace, sheet: Worksheet) -> Entry[Template] | None:
    """The saved prompt that the first text is about to become a version of, only because it is much like it."""
    prompt = workspace.templates.find(sheet.prompt)
    if sheet.pasted is None or prompt is None or workspace.read_only:
        return None
    words = next(filter(str.strip, sheet.pasted.texts), "").split()
    kept = [version.template for version in workspace.templates.versions(prompt.id)]
    is_new = all(pasted_text(template).split() != words for template in (prompt.body, *kept))
    return prompt if words and kept and is_new else None


def as_another_prompt(workspace: Workspace, sheet: Worksheet) -> Worksheet:
    """The first text is saved by itself, and what came along with the prompt that it resembles goes again."""
    assert sheet.pasted and sheet.prompt
    design = sheet.design
    pasted = sheet.pasted
    known = belongings_of(workspace, sheet.prompt)
    if known:
        blank = Design(task="open", measures=[usual_measure()])
        brought = [name for name in _EQUIPMENT if getattr(design, name) == getattr(known.design, name)]
        if design.dataset == known.design.dataset:
            brought += _CHECKS
            pasted = Pasted(texts=pasted.texts, in_user_message=pasted.in_user_message)
        design = design.but(**{name: getattr(blank, name) for name in brought})
    template = saved_templates(pasted, workspace, design.dataset)[0]
    prompt = workspace.templates.add_pasted(name_for(pasted_text(template)), template)
    return sheet.but(design=design, pasted=pasted, prompt=prompt, held_measures=[]).followed(workspace)


def goes_on_as_pasted(workspace: Workspace, prompt: int) -> bool:
    """Whether work on it takes the owner's short way, and not the full designer. A lone system message does."""
    template = workspace.templates.get(prompt).body
    return can_be_pasted(template) and bool(template.system.strip() or workspace.templates.is_pasted(prompt))


def unlaunched_search(workspace: Workspace, prompt: int, name: str) -> int | None:
    """A design for that prompt which still has this stock name, since a launch gives it another."""
    for entry in designs(workspace).all():
        if re.fullmatch(rf"{name}( \(\d+\))?", entry.name) and worksheet_of(workspace, entry.id).prompt == prompt:
            return entry.id
    return None


def start_from_prompt(workspace: Workspace, design: int, prompt: int, texts: tuple[str, str] | None = None) -> int:
    """Fills a new design for pasted prompts with that prompt's text, or with these, and with its belongings."""
    template = workspace.templates.get(prompt).body
    if not can_be_pasted(template):
        raise UserError("It has words in both messages, or a loop. Use “Test in an experiment” for such a prompt.")
    workspace.templates.keep_version(prompt)
    pasted = Pasted(texts=texts or (pasted_text(template), ""), in_user_message=not template.system)
    sheet = worksheet_of(workspace, design).but(pasted=pasted, prompt=prompt)
    save_worksheet(workspace, design, _with_belongings(workspace, sheet, prompt))
    return design


def comparison_from_prompt(workspace: Workspace, prompt: int, earlier: int | None = None) -> int:
    """The text in use, with a copy of it to rewrite. Given an earlier version's number, it is that one's rewrite.

    A comparison that was begun from the same text and never launched is taken up again.
    """
    in_use = workspace.templates.get(prompt).body
    before = workspace.templates.versions(prompt)[earlier - 1].template if earlier else in_use
    current, rewrite = map(pasted_text, (before, in_use))
    return _begun_with(workspace, prompt, (current, rewrite), keeps_rewrite=earlier is None)


def lone_test_of(workspace: Workspace, prompt: int) -> int:
    """A design for the text in use, by itself."""
    text = pasted_text(workspace.templates.get(prompt).body)
    return _begun_with(workspace, prompt, (text, ""), keeps_rewrite=False)


def _begun_with(workspace: Workspace, prompt: int, texts: tuple[str, str], *, keeps_rewrite: bool) -> int:
    launched = {plan_of(run).design for run in workspace.runs.all()}
    for entry in reversed(designs(workspace).all()):
        sheet = worksheet_of(workspace, entry.id)
        if entry.id in launched or sheet.prompt != prompt or sheet.pasted is None or sheet.design.is_a_search:
            continue
        if sheet.pasted.texts == texts:
            return start_from_prompt(workspace, entry.id, prompt, texts)
        if keeps_rewrite and sheet.pasted.texts[0] == texts[0]:
            return entry.id  # with the rewrite as it was left
    design = design_for_pasting(workspace, COMPARISON_NAME if texts[1] else LONE_TEST_NAME)
    return start_from_prompt(workspace, design, prompt, texts)


def design_with_belongings(workspace: Workspace, prompt: int) -> Design | None:
    """The text in use as the only variant."""
    sheet = belongings_of(workspace, prompt)
    entry = workspace.templates.get(prompt)
    return sheet.design.but(variants=[Variant(name=entry.name, template=entry.body)]) if sheet else None


def _with_belongings(workspace: Workspace, sheet: Worksheet, prompt: int) -> Worksheet:
    """What the user has already attached stays."""
    assert sheet.pasted
    known = belongings_of(workspace, prompt)
    if known is None:
        return sheet.followed(workspace)
    own = sheet.design
    brought = {name: getattr(known.design, name) for name in _CHECKS}
    brought |= {name: getattr(own, name) or getattr(known.design, name) for name in _EQUIPMENT}
    design = own.but(**brought, models=known.design.models[:1] or own.models, judge=known.design.judge or own.judge)
    if all(measure.must_pass for measure in design.all_measures()):
        design = design.but(measures=[usual_measure(), *design.measures], main_measure=None)
    choices = known.pasted or Pasted(ends_with_documents=bool(design.documents))
    pasted = choices.but(texts=sheet.pasted.texts, in_user_message=sheet.pasted.in_user_message, against_log=False)
    sheet = sheet.but(design=design, pasted=pasted, held_measures=[])
    was_run = next(runs_of_prompt(workspace, prompt), None) is not None
    return (sheet.holding_its_measures() if was_run else sheet).followed(workspace)


def _of_run(workspace: Workspace, asked: PromptRun) -> Worksheet:
    plan = asked.plan
    data = workspace.datasets.find(plan.source.id)
    options = plan.options_of(plan.variants[min(asked.versions)])
    own = {
        "dataset": data.id if data else None,
        "models": [as_chosen(workspace, plan.models[0])],
        "judge": as_chosen(workspace, plan.judge),
        "sample": asked.sample,
        "tools": options.tools,
        "reply_schema": options.reply_schema,
    }
    return Worksheet(design=Design.model_validate(plan.shared() | own), pasted=_choices(workspace, asked))


def _choices(workspace: Workspace, asked: PromptRun) -> Pasted | None:
    """What its owner chose for the placeholders, in the design that the run came from."""
    plan = asked.plan
    origin = find_worksheet(workspace, plan.design)
    if origin is None:
        link = plan.prompt_versions.get(plan.variants[min(asked.versions)].name)
        origin = _latest_worksheet(workspace, link.prompt) if link else None
    return origin.pasted if origin else None


def _latest_worksheet(workspace: Workspace, prompt: int) -> Worksheet | None:
    for entry in sorted(designs(workspace).all(), key=lambda entry: -entry.updated):
        sheet = worksheet_of(workspace, entry.id)
        if sheet.prompt == prompt and sheet.design.dataset is not None:
            return sheet
    return None
