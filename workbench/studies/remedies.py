"""The experiments that would settle a claim which failed a challenge. Each is stored, for the designer to open."""

from workbench.analysis.levels import tone_of
from workbench.datasets import Table
from workbench.datasets.cells import field_name
from workbench.experiments.design import ChosenModel, Design
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.placeholders import variants_as_asked
from workbench.experiments.design.worksheets import add_worksheet, find_worksheet
from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.earlier_runs import EarlierRuns
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.prompts.families import in_tone
from workbench.providers import price_of
from workbench.runs.results import Results
from workbench.starters.from_run import design_of_run, worksheet_of_run
from workbench.store import Workspace
from workbench.studies.search import searches
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, listing

_FEWEST_FRESH = 20  # items; fewer would confirm next to nothing


def asked_afresh(workspace: Workspace, run: int) -> int:
    design = design_of_run(workspace, run).but(reuse="whole", fresh=True)
    return _stored(workspace, run, design, "Every variant is asked again, at one sitting.")


def without_token_limit(workspace: Workspace, run: int) -> int:
    design = design_of_run(workspace, run)
    models = [ChosenModel(model=chosen.model.model_copy(update={"max_tokens": None})) for chosen in design.models]
    hint = "Replies may now be as long as they need. They may cost more, so look at the price."
    return _stored(workspace, run, design.but(models=models, max_tokens=None), hint)


def with_other_judge(workspace: Workspace, run: int) -> int:
    design = design_of_run(workspace, run)
    judge = other_judge(workspace, plan_of(workspace.runs.get(run)))
    hint = "Choose another judge. If there is none to choose, add a model first."
    if judge:
        hint = f"{judge.model.label} now judges the same replies. You can choose another."
    return _stored(workspace, run, design.but(judge=judge, fresh=False), hint)


def other_judge(workspace: Workspace, plan: Plan) -> ChosenModel | None:
    """The dearest of the models that take no part in the run."""
    taken = {model.model.rpartition("/")[2] for model in plan.called}
    others = [entry for entry in workspace.models.all() if entry.body.model.rpartition("/")[2] not in taken]
    dearest = max(others, key=lambda entry: price.output if (price := price_of(entry.body)) else 0, default=None)
    return ChosenModel.of(dearest) if dearest else None


def with_one_length(workspace: Workspace, results: Results) -> int:
    """Every prompt asks for the length of the variant with the shortest replies."""
    assert results.run
    words = results.trials.groupby("variant", observed=True)["reply_words"].median().min()
    sentence = f"Write about {max(10, round(words, -1)):.0f} words."
    design = design_of_run(workspace, results.run.id)

    def capped(wording: Template) -> Template:
        return wording.model_copy(update={"system": f"{wording.system}\n{sentence}".strip()})

    variants = [variant.with_wordings(list(map(capped, variant.wordings))) for variant in design.variants]
    pasted = _pasted(workspace, results.run.id)
    if pasted:
        pasted = pasted.model_copy(
            update={"texts": tuple(text.strip() and f"{text.rstrip()}\n{sentence}" for text in pasted.texts)}
        )
    hint = f"Each prompt now ends with “{sentence}” If one still wins, it is not for its length."
    return _stored(workspace, results.run.id, design.but(variants=variants), hint, pasted=pasted)


def in_many_wordings(workspace: Workspace, run: int) -> int:
    """A variant that is named for a tone keeps its wording, and gets that tone's openings round the plainest one."""
    design = design_of_run(workspace, run)
    neutral = LEVELS.index("neutral")
    plain = next((variant for variant in design.variants if tone_of(variant.name) == neutral), design.variants[0])
    variants = []
    left = []
    for variant in design.variants:
        tone = tone_of(variant.name)
        if tone is None and not variant.other_wordings:
            left.append(variant.name)
        if tone is not None and not variant.other_wordings and not variant.ladder:
            variant = variant.with_wordings([variant.template, *in_tone(plain.template, LEVELS[tone])[:-1]])
        variants.append(variant)
    hint = "Each tone now has your wording and ready-made ones, at no more calls. Look them over."
    if left:
        hint = f"Give {listing(left)} more wordings of the same idea. They take no more calls."
    return _stored(workspace, run, design.but(variants=variants), hint, pasted=None)


def on_unused_items(workspace: Workspace, run: int, progress: Progress) -> int | None:
    """None if too few of the data's items are left that no try has asked."""
    design = design_of_run(workspace, run)
    plan = plan_of(workspace.runs.get(run))
    usable = usable_items_of(workspace, design, progress)
    seen = set() if plan.sealing is None else _raced(workspace, plan)
    unused = [index for index in EarlierRuns(workspace, plan, usable).unused() if index not in seen]
    if len(unused) < _FEWEST_FRESH:
        return None
    dataset = usable.entry.body
    rows = [list(item.cells) for some in usable.batches(unused) for item in usable.items(some)]
    name = f"{usable.entry.name}, unused rows"
    about = {"credit": dataset.credit, "written_by": dataset.written_by}
    fresh = workspace.datasets.add_table(
        name, Table(dataset.columns, rows), dataset.roles, plan.task, progress, **about
    )
    sample = design.sample.model_copy(update={"size": min(len(rows), 2 * plan.items)})
    hint = f"These are {count(len(rows), 'item')} that no try has seen."
    return _stored(workspace, run, design.but(dataset=fresh, sample=sample), hint)


def on_other_data(workspace: Workspace, run: int, dataset: int | None) -> int:
    """With no `dataset`, the user is asked for one."""
    hint = "Both prompts will now meet inputs that neither has seen."
    if dataset is None:
        hint = "Every item has been used. Bring in new ones here."
    return _stored(workspace, run, _on_all_of(dataset, design_of_run(workspace, run)), hint)


def wanting_rows(workspace: Workspace, run: int, more: int) -> int:
    design = design_of_run(workspace, run)
    hint = f"Add about {count(more, 'row')} to this data, and keep those that are there. Then launch it again."
    return _stored(workspace, run, _on_all_of(design.dataset, design), hint)


def with_drafted_rows(workspace: Workspace, run: int, drafted: int, progress: Progress) -> int:
    """On a copy of the run's data, with the drafted inputs after its own rows."""
    design = design_of_run(workspace, run)
    own = workspace.datasets.get(design.dataset)
    new = workspace.datasets.get(drafted).body
    columns = own.body.columns
    names = [own.body.roles.question if column == new.roles.question else column for column in new.columns]
    rows = list(workspace.datasets.rows(own.id))
    for row in workspace.datasets.rows(drafted):
        cells = {field_name(name or ""): cell for name, cell in zip(names, row, strict=True)}
        rows.append([cells.get(field_name(column), "") for column in columns])
    about = {"credit": own.body.credit, "written_by": new.written_by}
    both = workspace.datasets.add_table(
        f"{own.name}, with drafted rows", Table(columns, rows), own.body.roles, design.task, progress, **about
    )
    return _stored(workspace, run, _on_all_of(both, design), "The drafted inputs now follow your own.")


def _on_all_of(dataset: int | None, design: Design) -> Design:
    return design.but(dataset=dataset, sample=design.sample.model_copy(update={"size": None}))


def _raced(workspace: Workspace, plan: Plan) -> set[int]:
    """The items on which a search chose its winner."""
    own = (entry.body for entry in searches(workspace).ever() if entry.body.plan.source.digest == plan.source.digest)
    return {index for search in own for index in search.open}


def _pasted(workspace: Workspace, run: int) -> Pasted | None:
    """The prompts that were pasted for the run, if they have not changed since."""
    plan = plan_of(workspace.runs.get(run))
    origin = find_worksheet(workspace, plan.design)
    if origin is None or origin.pasted is None:
        return None
    design = origin.but(design=design_of_run(workspace, run)).followed(workspace).design
    asked = variants_as_asked(design, workspace.datasets.get(plan.source.id).body)
    is_same = [variant.wordings for variant in asked] == [variant.wordings for variant in plan.variants]
    return origin.pasted if is_same else None


def _stored(workspace: Workspace, run: int, design: Design, hint: str, **changes: object) -> int:
    """Pasted prompts stay pasted ones, unless `changes` to the worksheet say otherwise."""
    sheet = worksheet_of_run(workspace, run).but(design=design, hint=hint, pasted=_pasted(workspace, run))
    return add_worksheet(workspace, workspace.runs.get(run).name, sheet.but(**changes).followed(workspace))
