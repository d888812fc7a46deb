"""The designs that a search starts from in the window, and what becomes of its winner."""

from workbench.experiments.design import ChosenModel, Design, Variant, designs
from workbench.experiments.design.pasted import with_placeholders
from workbench.experiments.design.saved_prompts import saved_templates, with_prompt_saved
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.worksheets import Worksheet, add_worksheet, find_worksheet
from workbench.prompts import Template
from workbench.runs.results import Results
from workbench.starters.from_prompt import (
    design_with_belongings,
    goes_on_as_pasted,
    start_from_prompt,
    unlaunched_search,
)
from workbench.starters.from_run import favoured_variant, worksheet_of_run
from workbench.starters.model_choice import likely_models
from workbench.starters.ready_made import started
from workbench.starters.right_answers import usual_measure
from workbench.starters.stated_rules import without_rules_of_rivals
from workbench.starters.two_prompts import design_for_pasting
from workbench.store import Workspace
from workbench.studies.search.search import Search, searches
from workbench.studies.search.unfilling import without_values
from workbench.system.progress import Progress
from workbench.system.text.phrases import shorten

_NAME = "Improve my prompt"


def search_for_a_pasted_prompt(workspace: Workspace) -> int:
    _, judge = likely_models(workspace)
    return design_for_pasting(workspace, _NAME, _usual(judge))


def search_for_a_prompt(workspace: Workspace, prompt: int, dataset: int | None, progress: Progress) -> int:
    if goes_on_as_pasted(workspace, prompt):
        id = unlaunched_search(workspace, prompt, _NAME) or search_for_a_pasted_prompt(workspace)
        return start_from_prompt(workspace, id, prompt)
    design = design_of_a_prompt(workspace, prompt, dataset, progress)
    name = f"Improve {shorten(design.variants[0].name, 50)}"
    return added_once(workspace, name, design.but(improve=_usual(design.judge)))


def added_once(workspace: Workspace, name: str, design: Design) -> int:
    """The id of a design that is just like it, else its own."""
    shelf = designs(workspace)
    return next((entry.id for entry in shelf.all() if entry.body == design), None) or shelf.add(name, design)


def design_of_a_prompt(workspace: Workspace, prompt: int, dataset: int | None, progress: Progress) -> Design:
    entry = workspace.templates.get(prompt)
    model, judge = likely_models(workspace)
    variant = Variant(name=entry.name, template=entry.body, link=prompt)
    known = design_with_belongings(workspace, prompt)
    if known and known.dataset and known.models:
        plain = known.but(compare="baseline", by=None, order=[], fresh=False, stop_early=False, improve=None, trim=None)
        return plain.but(variants=[variant])
    dataset = known.dataset if known and known.dataset else dataset
    design = Design(dataset=dataset, variants=[variant], models=[model] if model else [], judge=judge)
    design = started(workspace, design, progress)
    if design.main_name is None:
        design = design.but(measures=[usual_measure()])
    return design


def search_after_a_run(workspace: Workspace, results: Results) -> int:
    sheet = worksheet_after_a_run(workspace, results)
    design = sheet.design
    if design.improve is None:
        sheet = sheet.with_design(improve=_usual(design.judge or likely_models(workspace)[1] or design.models[0]))
    name = _NAME if sheet.pasted else f"Improve {shorten(design.variants[0].name, 50)}"
    return add_worksheet(workspace, name, sheet.followed(workspace))


def worksheet_after_a_run(workspace: Workspace, results: Results) -> Worksheet:
    """From the wording that its decision favours. Its other wordings have lost already."""
    assert results.run and results.plan
    sheet = worksheet_of_run(workspace, results.run.id)
    design = sheet.design
    variant = favoured_variant(design, results)
    sheet = without_rules_of_rivals(workspace, sheet, variant)
    link = next((entry.id for entry in workspace.templates.all() if entry.body == variant.template), None)
    original = Variant(
        name=variant.name, template=variant.template, link=link, follow_up=variant.follow_up, options=variant.options
    )
    sheet = sheet.with_design(
        variants=[original],
        models=[design.models[_model_to_write_for(results)]],
        compare="baseline",
        by=None,
        order=[],
        fresh=False,
    )
    for earlier in (entry.body for entry in searches(workspace).ever() if entry.body.run == results.run.id):
        sheet = _like_before(sheet, earlier)
    origin = find_worksheet(workspace, results.plan.design)
    if origin and origin.pasted:
        sheet = sheet.but(pasted=None)
        written = [variant for variant in origin.followed(workspace).design.variants if not variant.recorded]
        for own, text in zip(written, filter(str.strip, origin.pasted.texts), strict=False):
            if text and own.template == variant.template:
                sheet = sheet.but(pasted=origin.pasted.but(texts=(text, "")))
    return sheet


def keep_winner(workspace: Workspace, id: int) -> int:
    """As a new version of the prompt, whose id it gives."""
    search = searches(workspace).get(id).body
    assert search.winner
    templates = workspace.templates
    winner = search.winner.variant.template
    known = templates.find(search.prompt)
    prompt = known.id if known else None
    if search.pasted:
        sheet = Worksheet(design=Design(dataset=search.plan.source.id), pasted=search.pasted)
        prompt = with_prompt_saved(workspace, sheet).prompt
        rewritten = search.pasted.but(texts=(as_its_owner_writes(search, winner), ""))
        [winner] = saved_templates(rewritten, workspace, search.plan.source.id)
    prompt = prompt or templates.add(search.original.name, search.original.template)
    searches(workspace).save(id, search.but(prompt=prompt))
    templates.keep_version(prompt)
    templates.use_version(prompt, templates.add_version(prompt, winner))
    return prompt


def as_its_owner_writes(search: Search, template: Template) -> str:
    """With the placeholders of a pasted prompt in place of their fields, and with both messages if both have words."""
    text = template.text
    if template.system and template.user.strip() == "{{ question }}":
        text = template.system
    elif template.system:
        text = f"[System message]\n{template.system}\n\n[User message]\n{template.user}"
    return without_values(search, with_placeholders(text, search.placeholders))


def _model_to_write_for(results: Results) -> int:
    """Its place among the run's models: the first, unless that is going and was compared with one that stays."""
    going = results.analysis.setting.going
    lasting = [claim for claim in results.decisions if claim.baseline in going and claim.variant not in going]
    if not lasting:
        return 0
    return results.analysis.variants.index(max(lasting, key=lambda claim: claim.main.gain).variant)


def _like_before(sheet: Worksheet, search: Search) -> Worksheet:
    """A search's test had only the sealed items, and what was left of the budget."""
    whole = search.plan
    template = sheet.design.variants[0].template
    text = as_its_owner_writes(search, template)
    pasted = search.pasted if search.pasted and not search.pasted.in_user_message else None
    sheet = sheet.with_design(
        sample=whole.sample if sheet.design.dataset == whole.source.id else sheet.design.sample,
        budget=whole.own_budget.dollars,
        max_calls=whole.own_budget.calls,
        improve=None if search.trim else search.settings,
    )
    if search.trim:  # its test's margin was the trim's own
        sheet = sheet.with_design(smallest_difference=Design().smallest_difference)
    return sheet.but(pasted=pasted and pasted.but(texts=(text, "")), takes_proposal=whole.proposal is not None)


def _usual(writer: ChosenModel | None) -> Improving:
    """The judge is the strongest model that the user has named, so it writes too."""
    return Improving(writer=writer.model if writer else None, recipes=True)
