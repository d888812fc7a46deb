"""Which of the user's models most likely answer, and which judge."""

from collections.abc import Sequence

from workbench.experiments.design import ChosenModel, Design
from workbench.experiments.plan import plan_of
from workbench.providers import Model, price_of
from workbench.providers.catalog.prices import FREE
from workbench.store import Workspace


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


def as_chosen(workspace: Workspace, model: Model | None) -> ChosenModel | None:
    """As it stands under Models, if it is still there."""
    if model is None:
        return None
    for entry in workspace.models.all():
        chosen = ChosenModel.of(entry)
        if (chosen.model.label, chosen.model.address, chosen.model.model) == (model.label, model.address, model.model):
            return chosen
    return ChosenModel(model=Model.model_validate(model.model_dump()))
