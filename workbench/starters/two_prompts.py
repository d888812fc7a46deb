"""The short way for a prompt's owner: two pasted prompts, and what follows from a finished comparison."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from workbench.analysis.claims import Verdict
from workbench.assistants.suggested_checks import CheckOffer, suggest_checks
from workbench.datasets import Table
from workbench.datasets.roles.column_names import names_an_answer, plain
from workbench.experiments.design import ChosenModel, Design, Variant, designs, variants_filled
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.saved_prompts import keep_pasted_versions, with_prompt_saved
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.design.worksheets import (
    Worksheet,
    add_worksheet,
    find_worksheet,
    save_worksheet,
    worksheet_of,
)
from workbench.experiments.plan import plan_of
from workbench.grading import Measure
from workbench.grading.measures.preference import Preference
from workbench.providers import Model, price_of
from workbench.providers.catalog.prices import FREE
from workbench.runs.results import Results
from workbench.starters.kept_inputs import kept_inputs, prompt_of
from workbench.starters.kept_measures import with_kept_measures
from workbench.starters.ready_made import with_dataset
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, day, first_few, listing, shorten
from workbench.tasks import TASKS
from workbench.tasks.guessing import are_prose, guess_roles_and_task
from workbench.tasks.items import places_of_fields

COMPARISON_NAME = "Which prompt is better?"
_LEAVE_EMPTY = "Paste your prompt on the left, and leave the rewrite empty."
_ROWS_LOOKED_AT = 2000
_QUESTION = "Which reply would serve the person who wrote the input better?"


def usual_measure(reference: str | None = None) -> Preference:
    """`reference` is a column of right answers, for the judge to see."""
    if reference is None:
        return Preference(question=_QUESTION)
    return Preference(question=f"{_QUESTION} A right answer is given as “{reference}”.", columns=[reference])


def new_comparison(workspace: Workspace) -> int:
    return design_for_pasting(workspace, COMPARISON_NAME)


def new_lone_test(workspace: Workspace) -> int:
    """It is a comparison whose rewrite is left empty."""
    id = new_comparison(workspace)
    save_worksheet(workspace, id, worksheet_of(workspace, id).but(hint=_LEAVE_EMPTY))
    return id


def design_for_pasting(
    workspace: Workspace, name: str, improve: Improving | None = None, *, trim: Trimming | None = None
) -> int:
    """A design with a judge's preference as its main measure. One that was begun and left empty is used again."""
    model, judge = likely_models(workspace)
    design = Design(
        task="open",
        measures=[usual_measure()],
        models=[model] if model else [],
        judge=judge,
        improve=improve,
        trim=trim,
    )
    sheet = Worksheet(design=design, pasted=Pasted(), is_unnamed=True).followed(workspace)
    for entry in designs(workspace).all():
        is_empty = worksheet_of(workspace, entry.id).pasted == sheet.pasted
        is_empty = is_empty and not (entry.body.documents or entry.body.tools or entry.body.reply_schema)
        if is_empty and bool(entry.body.improve) == bool(improve) and bool(entry.body.trim) == bool(trim):
            save_worksheet(workspace, entry.id, sheet)
            return entry.id
    return add_worksheet(workspace, name, sheet)


def ready_for_launch(workspace: Workspace, id: int, sheet: Worksheet) -> Worksheet:
    """The pasted texts become versions of their prompt, and a design with a stock name takes that prompt's."""
    sheet = with_prompt_saved(workspace, sheet).holding_its_measures()
    keep_pasted_versions(workspace, sheet)
    shelf = designs(workspace)
    name = re.sub(r" \(\d+\)$", "", shelf.get(id).name)
    prompt = workspace.templates.find(sheet.prompt)
    if prompt and name == COMPARISON_NAME:
        shelf.rename(id, f"{prompt.name}: rewrites")
        return sheet.but(is_unnamed=True)
    if prompt and re.fullmatch("(Improve|Trim) my prompt", name):  # a search, whose test takes its name
        shelf.rename(id, f"{name.removesuffix('my prompt')}“{prompt.name}”, {day(date.today())}")
    return sheet


def with_inputs(workspace: Workspace, design: Design, id: int, *, is_just_imported: bool = False) -> Design:
    """Its right answers count if the user marked them just now, or if their column's name says what they are."""
    chosen = with_dataset(workspace, design, id, "open")
    if right_answers_of(workspace, design):
        chosen = with_right_answers(workspace, chosen, None)
    roles = workspace.datasets.get(id).body.roles
    has_turns = roles.follow_up or plain(roles.question or "") == "turns"  # no one answer could grade them
    if roles.target and (is_just_imported or (names_an_answer(roles.target) and not has_turns)):
        return with_right_answers(workspace, chosen, roles.target)
    return chosen


def right_answers_of(workspace: Workspace, design: Design) -> str | None:
    """The column that replies are graded against, or that the usual judge is given."""
    entry = workspace.datasets.find(design.dataset)
    target = entry.body.roles.target if entry else None
    is_used = TASKS[design.task].has_right_answers or usual_measure(target) in design.measures
    return target if is_used else None


def with_right_answers(workspace: Workspace, design: Design, column: str | None) -> Design:
    """Replies are graded against that column, which takes the place of the usual judge; or with None, by a judge.

    Right answers in whole sentences are given to the judge, since no reply would match them.
    """
    if column is None:
        return _judged(design, None)
    entry = workspace.datasets.get(design.dataset)
    dataset = entry.body
    if column == dataset.roles.question:
        raise UserError(f"“{column}” is the input. Choose another column for the right answer.")
    table = Table(dataset.columns, workspace.datasets.page(entry.id, 0, _ROWS_LOOKED_AT))
    roles, task = dataset.roles, dataset.task
    if column != roles.target or not TASKS[task].has_right_answers:
        kept = dict(roles) if roles.enclosures() else {"question": roles.question}
        roles, task = guess_roles_and_task(table, kept | {"target": column})
        task = task if TASKS[task].has_right_answers else "text"
    if task == "text" and are_prose(list(filter(None, table.column(column)))):
        if column != dataset.roles.target:
            workspace.datasets.set_roles(entry.id, roles, "judge")
        return _judged(design, column)
    workspace.datasets.set_roles(entry.id, roles, task)
    measures = [measure for measure in design.measures if not _is_usual(measure)]
    return design.but(task=task, measures=measures, main_measure=None)


def without_right_answers(workspace: Workspace, design: Design) -> Design:
    """The user says that there are none, so a column that was only guessed to hold them is a plain one again."""
    entry = workspace.datasets.get(design.dataset)
    roles = entry.body.roles
    if roles.target and not roles.options and not names_an_answer(roles.target):
        workspace.datasets.set_roles(entry.id, roles.model_copy(update={"target": None}), "open")
    return _judged(design, None)


def _judged(design: Design, reference: str | None) -> Design:
    usual = usual_measure(reference)
    measures = [usual if _is_usual(measure) else measure for measure in design.measures]
    has_own = any(not measure.must_pass for measure in measures)
    is_needed = usual not in measures and (reference is not None or not has_own)
    return design.but(task="open", measures=[usual, *measures] if is_needed else measures)


def _is_usual(measure: Measure) -> bool:
    return isinstance(measure, Preference) and measure == usual_measure(next(iter(measure.columns), None))


def suggested_checks(
    workspace: Workspace, design: Design, read_by_a_model: Mapping[str, str] | None = None
) -> CheckOffer:
    entry = workspace.datasets.find(design.dataset)
    fields = places_of_fields(entry.body.columns, entry.body.roles) if entry else {}
    templates = [variant.template for variant in variants_filled(design, entry.body if entry else None)]
    return suggest_checks(templates, fields, design.all_measures([]), read_by_a_model)


def with_stated_rules(workspace: Workspace, sheet: Worksheet) -> Worksheet:
    """A check for each rule that the prompts state. One that was removed, edited or already run stays as it is."""
    if sheet.pasted is None:
        return sheet
    design = sheet.design
    offered = sheet.pasted.offered_checks
    held = sheet.held_measures
    own = [measure for measure in design.measures if measure.name in held or _definition(measure) not in offered]
    declined = set(offered) - set(map(_definition, design.measures))
    settled = declined | {_definition(measure) for measure in own if measure.name in held}
    names = {_definition(measure): measure.name for measure in design.measures}  # the user may have renamed one
    can_judge = design.judge is not None or design.but(measures=own).needs_judge
    added = []
    for suggestion in suggested_checks(workspace, design.but(measures=own)).suggestions:
        check = suggestion.measure
        if suggestion.ticked and _definition(check) not in settled and (can_judge or not check.judge_calls):
            added.append(check.but(name=names.get(_definition(check), check.name)))
    main = design.main_measure if design.main_measure in [measure.name for measure in (*own, *added)] else None
    pasted = sheet.pasted.but(offered_checks=sorted(settled.union(map(_definition, added))))
    return sheet.but(pasted=pasted).with_design(measures=[*own, *added], main_measure=main)


def unchecked_rules(workspace: Workspace, design: Design) -> str:
    """A warning, if the prompts state rules that no measure checks. A rewrite that breaks them could then win."""
    suggestions = suggested_checks(workspace, design).suggestions
    names = [f"“{suggestion.measure.name}”" for suggestion in suggestions if suggestion.ticked]
    if not names:
        return ""
    return f"Nothing checks whether replies keep these rules of yours: {shorten(listing(names), 200)}."


def unchecked_instructions(workspace: Workspace, design: Design) -> str:
    """A line on the sentences that may be rules, and that get no check unless the user asks for one."""
    suggestions = suggested_checks(workspace, design).suggestions
    names = [f"“{suggestion.measure.name}”" for suggestion in suggestions if not suggestion.ticked]
    return f"Not checked: {first_few(names, 3)}. “Suggest rules” can add any." if names else ""


def _definition(measure: Measure) -> str:
    return measure.model_dump_json(exclude={"name"})


def likely_models(workspace: Workspace) -> tuple[ChosenModel | None, ChosenModel | None]:
    """One to answer and one to judge: those of the last judged run, else the dearest as the judge.

    Where nothing tells the models apart, the user must choose.
    """
    models = [ChosenModel.of(entry) for entry in workspace.models.all()]
    for run in workspace.runs.all():
        plan = plan_of(run)
        used = as_chosen(workspace, plan.models[0]), as_chosen(workspace, plan.judge)
        if all(chosen in models for chosen in used):
            return used
    if len(models) == 1:
        return models[0], models[0]
    prices = [(price_of(chosen.model) or FREE).output for chosen in models]
    if len(set(prices)) < 2:
        return None, None
    judge = models.pop(prices.index(max(prices)))
    return models[0], judge


def with_added_models(workspace: Workspace, design: Design, ids: Sequence[int]) -> Design:
    """A model that is added to one that answers is most likely meant to judge, and in a search to write.

    Where nothing else tells the models apart, the first of `ids` answers and the second judges.
    """
    if not design.models:
        model, strong = likely_models(workspace)
        if model is None and len(ids) > 1:
            model, strong = (ChosenModel.of(workspace.models.get(id)) for id in ids[:2])
        design = design.but(models=[model] if model else [])
    elif len(ids) == 1 or design.improve:
        strong = ChosenModel.of(workspace.models.get(ids[-1]))
    else:
        return design
    improve = design.improve and design.improve.but(writer=strong and strong.model)
    return design.but(judge=strong, improve=improve)


def design_to_run_again(workspace: Workspace, run: int) -> int:
    """The design that the run came from, with the measures and inputs that were added since; or a new one like it."""
    launched = workspace.runs.get(run)
    plan = plan_of(launched)
    sheet = find_worksheet(workspace, plan.design)
    if sheet is None or plan.design is None:
        return add_worksheet(workspace, launched.name, worksheet_of_run(workspace, run))
    design = sheet.design
    late = {measure.name: measure for measure in plan.measures if measure.name in plan.late_measures}
    if late:
        measures = [late.pop(measure.name, measure) for measure in design.measures]
        judge = design.judge or as_chosen(workspace, plan.judge)
        sheet = sheet.with_design(measures=[*measures, *late.values()], judge=judge)
    if sheet.pasted and sheet.prompt:
        known = {*sheet.held_measures, *(measure.name for measure in (*sheet.design.measures, *plan.measures))}
        whole = with_kept_measures(workspace, sheet.prompt, sheet.design)
        newer = [measure for measure in whole.measures if measure.name not in known]
        sheet = sheet.with_design(measures=[*sheet.design.measures, *newer], judge=whole.judge)
    hints = []
    if [variant.wordings for variant in design.variants] != [variant.wordings for variant in plan.variants]:
        hints.append(f"These are your latest wordings. “{launched.name}” was run with earlier ones.")
    kept = kept_inputs(workspace, plan, plan.asked_numbers) if sheet.pasted and plan.asked_numbers else None
    if kept and kept.table.updated > launched.created and kept.table.id != design.dataset == plan.source.id:
        sheet = sheet.but(design=kept.in_place_of(sheet.design))
        inputs = count(kept.table.body.rows, "input")
        hints.append(kept.why_not(plan) or f"It now asks the prompt's own {inputs}, with those that you added.")
    save_worksheet(workspace, plan.design, sheet.but(hint=" ".join(hints) or sheet.hint))
    return plan.design


def design_for_other_models(workspace: Workspace, results: Results) -> int:
    """The run's first model with the prompt that the decision favours, for other models to be compared with."""
    assert results.run
    sheet = worksheet_of_run(workspace, results.run.id)
    design = sheet.design
    variant = favoured_variant(design, results)
    hint = f"Tick the models to compare with {design.models[0].model.label}. All get the prompt “{variant.name}”."
    sheet = sheet.with_design(variants=[variant], models=design.models[:1], compare="models", order=[], by=None)
    return add_worksheet(workspace, "Can another model do the job?", sheet.but(hint=hint, is_unnamed=True))


def favoured_variant(design: Design, results: Results) -> Variant:
    """The one with the largest gain among those that are better, else the first prompt."""
    gains = {}
    for decision in results.decisions:
        if decision.verdict is Verdict.BETTER:
            gains[decision.main.comparison.variant] = decision.main.gain
    prompts = [variant for variant in design.variants if not variant.recorded]
    better = [variant for variant in prompts if variant.name in gains]
    return max(better, key=lambda variant: gains[variant.name], default=prompts[0])


def worksheet_of_run(workspace: Workspace, run: int) -> Worksheet:
    """With its prompt's inputs and measures. Whoever switched the budget off for the run finds it off again."""
    plan = plan_of(workspace.runs.get(run))
    origin = find_worksheet(workspace, plan.design)
    sheet = Worksheet(design=design_of_run(workspace, run))
    prompt = prompt_of(workspace, plan, plan.asked_numbers)
    if prompt:
        kept = kept_inputs(workspace, plan, plan.asked_numbers)
        design = kept.in_place_of(sheet.design) if kept else sheet.design
        sheet = Worksheet(design=with_kept_measures(workspace, prompt, design)).holding_its_measures()
    if origin is None:
        return sheet
    return sheet.but(takes_proposal=origin.takes_proposal, prompt=origin.prompt, is_unnamed=origin.is_unnamed)


def design_of_run(workspace: Workspace, run: int) -> Design:
    plan = plan_of(workspace.runs.get(run))
    if not workspace.datasets.find(plan.source.id):
        raise UserError(f"{plan.source.name} was deleted, so this run cannot be made again. Start a new experiment.")
    own = {
        "dataset": plan.source.id,
        "variants": plan.variants,
        "models": [as_chosen(workspace, model) for model in plan.models],
        "judge": as_chosen(workspace, plan.judge),
    }
    return Design.model_validate(plan.shared() | own)


def as_chosen(workspace: Workspace, model: Model | None) -> ChosenModel | None:
    """As it stands under Models, if it is still there."""
    if model is None:
        return None
    for entry in workspace.models.all():
        chosen = ChosenModel.of(entry)
        if (chosen.model.label, chosen.model.address, chosen.model.model) == (model.label, model.address, model.model):
            return chosen
    return ChosenModel(model=Model.model_validate(model.model_dump()))
