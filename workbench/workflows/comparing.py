"""The short way for a prompt's owner: two pasted prompts, and what follows from a finished comparison."""

from workbench.experiments.design import ChosenModel, Design, designs
from workbench.experiments.pasted import Pasted
from workbench.experiments.plan import plan_of
from workbench.grading.measures.preference import Preference
from workbench.providers import Model
from workbench.store import Workspace
from workbench.system.errors import UserError

COMPARISON_NAME = "Which prompt is better?"
_QUESTION = "Which reply would serve the person who wrote the input better?"


def new_comparison(workspace: Workspace) -> int:
    """A design, with a judge's preference as its main measure and the workspace's first and last model."""
    models = [ChosenModel.of(entry) for entry in workspace.models.all()]
    design = Design(
        task="open",
        pasted=Pasted(),
        measures=[Preference(question=_QUESTION)],
        models=models[:1],
        judge=models[-1] if models else None,
    )
    for entry in designs(workspace).all():
        if entry.body.pasted == design.pasted:  # one that was begun and left empty
            designs(workspace).save(entry.id, design)
            return entry.id
    return designs(workspace).add(COMPARISON_NAME, design.followed(workspace))


def design_to_run_again(workspace: Workspace, run: int) -> int:
    """The design that the run came from, with the measures that the run was given since; or a new one like it."""
    launched = workspace.runs.get(run)
    plan = plan_of(launched)
    entry = designs(workspace).find(plan.design)
    if entry is None:
        return designs(workspace).add(launched.name, _design_of(workspace, run))
    design = entry.body
    late = {measure.name: measure for measure in plan.measures if measure.name in plan.late_measures}
    if late:
        measures = [late.pop(measure.name, measure) for measure in design.measures]
        judge = design.judge or _chosen(workspace, plan.judge)
        designs(workspace).save(entry.id, design.but(measures=[*measures, *late.values()], judge=judge))
    return entry.id


def design_for_other_models(workspace: Workspace, run: int) -> int:
    """The run's baseline prompt and first model, for other models to be compared with."""
    design = _design_of(workspace, run)
    hint = f"Tick the models to compare with {design.models[0].model.label}, which stays the baseline."
    design = design.but(variants=design.variants[:1], models=design.models[:1], compare="models", hint=hint)
    return designs(workspace).add("Can another model do the job?", design)


def _design_of(workspace: Workspace, run: int) -> Design:
    plan = plan_of(workspace.runs.get(run))
    if not workspace.datasets.find(plan.source.id):
        raise UserError(f"{plan.source.name} was deleted, so this run cannot be made again. Start a new experiment.")
    own = {
        "dataset": plan.source.id,
        "variants": plan.variants,
        "models": [_chosen(workspace, model) for model in plan.models],
        "judge": _chosen(workspace, plan.judge),
    }
    return Design.model_validate(plan.shared() | own)


def _chosen(workspace: Workspace, model: Model | None) -> ChosenModel | None:
    """As it stands under Models, if it is still there."""
    if model is None:
        return None
    for entry in workspace.models.all():
        chosen = ChosenModel.of(entry)
        if (chosen.model.label, chosen.model.address, chosen.model.model) == (model.label, model.address, model.model):
            return chosen
    return ChosenModel(model=Model.model_validate(model.model_dump()))
