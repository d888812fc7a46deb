"""What a saved prompt brings to new work: its inputs, values, documents, tools, checks and models."""

from workbench.experiments.design import Design, Variant, designs
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.saved_prompts import can_be_pasted, known_prompt, pasted_text, with_prompt_saved
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.worksheets import (
    Worksheet,
    find_worksheet,
    save_worksheet,
    worksheet_of,
)
from workbench.experiments.plan import Plan
from workbench.runs.prompt_links import PromptRun, pasted_versions, runs_of_prompt
from workbench.starters.found_checks import with_found_checks
from workbench.starters.two_prompts import as_chosen, new_comparison, usual_measure
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.tasks import TASKS
from workbench.tasks.items import places_of_fields

_CHECKS = ("task", "grading", "judging", "measures", "main_measure", "dataset", "sample", "max_tokens")
_EQUIPMENT = ("values", "as_text", "documents", "tools", "reply_schema")


def belongings_of(workspace: Workspace, prompt: int) -> Worksheet | None:
    """As its latest run had them, else its latest design. Inputs that are kept with it come before that run's."""
    runs = runs_of_prompt(workspace, prompt)
    latest = next(runs, None)
    sheet = _of_run(workspace, latest) if latest else _latest_worksheet(workspace, prompt)
    if sheet and sheet.design.dataset is None:
        sources = (earlier.plan.source.id for earlier in runs)
        sheet = sheet.with_design(dataset=next(filter(workspace.datasets.find, sources), None))
    own = workspace.datasets.find(workspace.templates.inputs_of(prompt))
    if own is None:
        return sheet
    sheet = sheet or Worksheet(design=Design(task="open", measures=[usual_measure()]))
    return sheet.with_design(dataset=own.id, sample=Sample())


def with_known_prompt(workspace: Workspace, sheet: Worksheet, *, saves: bool) -> Worksheet:
    """A pasted prompt that is known brings its belongings, if no inputs are chosen yet. With `saves`, any is saved."""
    if sheet.pasted is None:
        return sheet
    text = next(filter(str.strip, sheet.pasted.texts), "")
    found = with_prompt_saved(workspace, sheet) if saves or known_prompt(workspace, text) else sheet
    if found.prompt is None or found.prompt == sheet.prompt or sheet.design.dataset is not None:
        return found
    return _with_belongings(workspace, found, found.prompt)


def goes_on_as_pasted(workspace: Workspace, prompt: int) -> bool:
    """Whether work on it takes the owner's short way, and not the full designer."""
    return workspace.templates.is_pasted(prompt) and can_be_pasted(workspace.templates.get(prompt).body)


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
    """The text in use, with a copy of it to rewrite. Given an earlier version's number, it is that one's rewrite."""
    in_use = workspace.templates.get(prompt).body
    before = workspace.templates.versions(prompt)[earlier - 1].template if earlier else in_use
    current, rewrite = map(pasted_text, (before, in_use))
    return start_from_prompt(workspace, new_comparison(workspace), prompt, (current, rewrite))


def design_with_belongings(workspace: Workspace, prompt: int) -> Design | None:
    """The text in use as the only variant."""
    sheet = belongings_of(workspace, prompt)
    entry = workspace.templates.get(prompt)
    return sheet.design.but(variants=[Variant(name=entry.name, template=entry.body)]) if sheet else None


def on_kept_inputs(workspace: Workspace, design: Design, plan: Plan, variant: int) -> Design:
    """For a design made from that variant of a run, if its prompt keeps inputs that have the columns it needs."""
    link = pasted_versions(workspace, plan).get(plan.variants[variant].name)
    own = workspace.datasets.find(workspace.templates.inputs_of(link.prompt)) if link else None
    if own is None:
        return design
    needed = plan.variants[variant].fields | {field for measure in plan.measures for field in measure.fields_read}
    lacking = needed.intersection(plan.source.fields).difference(places_of_fields(own.body.columns, own.body.roles))
    if lacking or (TASKS[plan.task].has_right_answers and not own.body.roles.target):
        return design
    return design.but(dataset=own.id, sample=design.sample.but(size=None, stratify=None))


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
    return sheet.but(design=design, pasted=pasted).followed(workspace)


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
    design = with_found_checks(workspace, asked.run.id, Design.model_validate(plan.shared() | own))
    return Worksheet(design=design, pasted=_choices(workspace, asked))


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
