"""The checks before a launch that need the providers' own word, or the forecast."""

from collections.abc import Sequence

from workbench.experiments.design import ChosenModel, Design
from workbench.experiments.forecast import Forecast
from workbench.experiments.plan import Plan
from workbench.providers import ConsentNeeded, Model
from workbench.providers.retirement import Retiring
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import money


def retiring_models(services: Services, plan: Plan, progress: Progress) -> list[Retiring]:
    models = {(model.address, model.model): model for model in plan.called}.values()
    found = (services.retirements.of(services.gateway, model, progress) for model in models)
    return [retiring for retiring in found if retiring]


def learn_places(services: Services, models: Sequence[Model], progress: Progress) -> None:
    """Ask Ollama which of its models run in its cloud, since those are neither private nor free."""
    for model in models:
        if model.preset.key == "ollama":
            services.gateway.loaded_now(model, progress)


def missing_keys(services: Services, models: Sequence[Model]) -> list[str]:
    said = []
    for model in models:
        try:
            services.gateway.keys.key_for(model)
        except ConsentNeeded:
            continue  # the user is asked at the launch
        except UserError as error:
            said.append(str(error))
    return list(dict.fromkeys(said))


def with_successor(workspace: Workspace, design: Design, retiring: Retiring) -> Design:
    """The first of the others takes the model's place, with its key and settings. It is added under Models too."""
    old = retiring.model

    def replaced(chosen: ChosenModel) -> ChosenModel:
        if (chosen.model.address, chosen.model.model) != (old.address, old.model):
            return chosen
        new = chosen.model.model_copy(update={"model": retiring.others[0], "name": None, "price": None})
        if chosen.link is None:
            return ChosenModel(model=new)
        shelf = workspace.models
        id = next((entry.id for entry in shelf.all() if entry.body == new), None) or shelf.add(new.model, new)
        return ChosenModel.of(shelf.get(id))

    if design.partner and design.partner.model:
        partner = replaced(ChosenModel(model=design.partner.model, link=design.partner_link))
        design = design.but(partner=design.partner.but(model=partner.model), partner_link=partner.link)
    return design.but(
        models=[replaced(chosen) for chosen in design.models], judge=design.judge and replaced(design.judge)
    )


def about_batches(forecast: Forecast) -> list[str]:
    plan = forecast.plan
    if not plan.is_batched:
        return []
    said = []
    most = forecast.estimate.most_cost
    if plan.budget is not None and forecast.estimate.cost <= plan.budget < most:
        said.append(
            f"A batch is sent only if the budget covers its longest replies, {money(most)} in all. So this run goes "
            "as several batches in turn, each of up to a day. A higher budget or a lower token limit avoids that."
        )
    judges_wait = any(judge.batch for judge in plan.judges.values()) and any(model.batch for model in plan.models)
    waits = _batches_in_turn(plan)
    if waits > 2:
        said.append(
            f"Each message waits for the one before, so a conversation takes {waits} batches in turn, each of up to a "
            "day, sent while Tonebench is open. Without batches it takes minutes."
        )
    elif waits > 1 or plan.later_turns or judges_wait:
        said.append("Judging and later turns follow in further batches of up to a day, sent while Tonebench is open.")
    return said


def _batches_in_turn(plan: Plan) -> int:
    answers_wait = any(model.batch for model in plan.models)
    if plan.partner and plan.partner.model:
        return plan.partner.turns * (answers_wait + plan.partner.model.batch)
    return answers_wait * (1 + plan.most_follow_ups)
