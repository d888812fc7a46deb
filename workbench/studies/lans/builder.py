"""Builds a stored ladder, a few texts at a time, so that stopping loses nothing."""

import secrets
import statistics
from collections.abc import Collection, Sequence
from functools import partial

from workbench.chat import tokens_in
from workbench.datasets import DatasetError
from workbench.datasets.samples import sample
from workbench.experiments.costs.estimates import Estimate, Load, estimate
from workbench.ladders.ladder import NEUTRAL, Ladder, LadderRow, Rung
from workbench.politeness import scores_of
from workbench.prompts import scored_wording
from workbench.providers import Ledger, Model, Outcome
from workbench.providers.catalog.prices import check_priced
from workbench.runs.errands import Errand, new_draws, with_room
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.studies.lans.evolution import TRIES, Breeder, Fitness, evolve
from workbench.studies.lans.model_breeder import ModelBreeder, Order, breeding_prompt
from workbench.studies.lans.offline_breeder import OfflineBreeder
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.progress import Progress, Step
from workbench.system.text.phrases import count, distinct_names
from workbench.tasks import ItemMaker

_TOGETHER = 16
_TEMPERATURE = 0.8  # at 0, asking again would bring the same list


def unbuilt_cells(workspace: Workspace, ladder: Ladder, items: int | None = None) -> list[LadderRow]:
    """For a sample of the dataset's items, in the dataset's order, or for the template."""
    if ladder.template:
        return [LadderRow.of("template", 1, ladder.template.user)]
    entry = workspace.datasets.get(ladder.dataset)
    dataset = entry.body
    if not dataset.roles.question:
        raise DatasetError(f"No column of {entry.name} is marked as the question. Choose one under Data.")
    maker = ItemMaker(dataset.columns, dataset.roles, dataset.task)
    ids = distinct_names(
        maker.id_of(position, cells) for position, cells in enumerate(workspace.datasets.rows(entry.id))
    )
    if len(chosen := sorted(sample(ids, items, ladder.search.seed))) > limits.LADDER_ITEMS:
        raise UserError(f"A ladder can have at most {limits.LADDER_ITEMS:,} items. Take a sample.")
    made = [
        maker.make(ids[at], cells)
        for at, cells in zip(chosen, workspace.datasets.rows_at(entry.id, chosen), strict=True)
    ]
    return [LadderRow.of(item.id, turn, text) for item in made for turn, text in enumerate(item.turns, 1)]


def outlook(ladder: Ladder, cells: Sequence[LadderRow]) -> str:
    """What building these will take."""
    texts = count(len(cells), "text")
    price = price_of_building(ladder, cells)
    return f"{texts}: about {price.in_words}. Refusals add more." if price.calls else f"{texts}: no calls."


def price_of_building(ladder: Ladder, cells: Sequence[LadderRow]) -> Estimate:
    if ladder.model is None or not cells:
        return estimate([])
    search = ladder.search
    read = statistics.fmean(breeding_prompt([cell.neutral], True, search.population).tokens for cell in cells)
    wording = statistics.fmean(tokens_in(cell.neutral) + 20 for cell in cells)
    wordings_a_call = ((search.calls - 1) * search.population + 1) / search.calls  # the first gives one paraphrase
    return estimate([Load(_roomy(ladder.model), len(cells) * search.calls, read, wording * wordings_a_call)])


def build(workspace: Workspace, services: Services, id: int, progress: Progress) -> None:
    """Every text that has not been tried yet."""
    ladder = workspace.ladders.get(id).body
    cells = workspace.ladders.cells(id)
    todo = [position for position, cell in enumerate(cells) if cell.untried]
    together = _TOGETHER if ladder.model else 1
    for start in range(0, len(todo), together):
        progress.report("Building the ladder", len(cells) - len(todo) + start, len(cells))
        _build(workspace, services, id, todo[start : start + together], ladder.model, None, progress)


def rebuild(
    workspace: Workspace, services: Services, id: int, position: int, levels: Collection[int], progress: Progress
) -> None:
    progress.report("Building it again")
    _build(workspace, services, id, [position], workspace.ladders.get(id).body.model, levels, progress)


def fill_offline(workspace: Workspace, services: Services, id: int, progress: Progress) -> None:
    """The wordings that the model did not give."""
    gaps = [position for position, cell in enumerate(workspace.ladders.cells(id)) if not cell.complete]
    for done, position in enumerate(gaps):
        progress.report("Filling the gaps", done, len(gaps))
        _build(workspace, services, id, [position], None, None, progress)


def reword(workspace: Workspace, id: int, position: int, level: int, text: str) -> None:
    """A wording that the user typed is locked, so that no rebuilding replaces it. `rescore` gives it its score."""
    workspace.ladders.change_cell(id, position, lambda cell: cell.with_rung(level, Rung(text=text, locked=bool(text))))


def rescore(workspace: Workspace, services: Services, id: int, position: int, level: int) -> None:
    def scored(cell: LadderRow) -> LadderRow:
        rung = cell.rungs[level]
        return cell.with_rung(level, rung.model_copy(update={"score": score})) if rung.text == text else cell

    ladders = workspace.ladders
    text = ladders.cells(id, position, 1)[0].rungs[level].text
    [score] = _fitness(services, ladders.get(id).body, Progress())([text])
    ladders.change_cell(id, position, scored)


def _build(
    workspace: Workspace,
    services: Services,
    id: int,
    positions: Sequence[int],
    model: Model | None,
    levels: Collection[int] | None,
    progress: Progress,
) -> None:
    """`levels` are built anew, with another seed. Without them, only empty ones are filled."""
    ladders = workspace.ladders
    ladder = ladders.get(id).body
    whole = progress.step
    breeder: Breeder = OfflineBreeder(ladder.search.seed if levels is None else secrets.randbits(32))

    answered = [0.0]
    expected = len(positions) * ladder.search.calls  # in each round of calls so far

    def show_calls(step: Step) -> None:
        if step.done < answered[-1]:
            answered.append(0)
        answered[-1] = step.done
        calls = f"{sum(answered):.0f} of about {expected} calls for {count(len(positions), 'text')}"
        done = whole.done + len(positions) * min(1, sum(answered) / expected)
        progress.show(f"{whole.text}: {calls if step.total else step.text}", done, whole.total)

    if model:
        breeder = _model_breeder(workspace, services, id, model, levels is not None, progress.part(show_calls))
    originals = [ladders.cells(id, position, 1)[0].neutral for position in positions]
    climbs = evolve(originals, breeder, _fitness(services, ladder, progress.part()), ladder.search)
    for position, climb in zip(positions, climbs, strict=True):
        ladders.change_cell(id, position, partial(_merged, climb.rungs, levels or ()), climb.history)


def _merged(built: Sequence[Rung], levels: Collection[int], cell: LadderRow) -> LadderRow:
    """The user may have edited the cell while it was being built."""
    for level, (old, new) in enumerate(zip(cell.rungs, built, strict=True)):
        if not old.locked and (level == NEUTRAL or not old.text or (level in levels and new.text)):
            cell = cell.with_rung(level, new)
    return cell


def _model_breeder(
    workspace: Workspace, services: Services, id: int, model: Model, fresh: bool, progress: Progress
) -> ModelBreeder:
    ladder = workspace.ladders.get(id).body
    check_priced([model], ladder.budget)
    ledger = Ledger(ladder.budget, ladder.max_calls, spent=ladder.spent, calls=ladder.calls)

    draws = new_draws(TRIES) if fresh else range(1, TRIES + 1)

    def send(orders: Sequence[Order], anew: bool) -> list[Outcome]:
        prompts = [order.prompt for order in orders]
        own_draws = [draws[order.attempt - 1] for order in orders]
        errand = Errand(_roomy(model), prompts, temperature=_TEMPERATURE, draws=own_draws, fresh=anew)
        try:
            return errand.ask(workspace, services, progress, ledger)
        finally:
            workspace.ladders.change(id, spent=ledger.spent + ledger.unconfirmed, calls=ledger.calls)

    def put(orders: Sequence[Order]) -> list[str]:
        """A useless reply from the cache is not taken for the model's last word."""
        outcomes = dict(enumerate(send(orders, fresh)))
        stale = {}
        for place, outcome in outcomes.items():
            if outcome.reused and outcome.reply and not orders[place].is_answered_by(outcome.reply.text):
                stale[place] = orders[place]
        if stale:
            outcomes |= zip(stale, send(list(stale.values()), anew=True), strict=True)
        return [outcome.reply.text if outcome.reply else "" for outcome in outcomes.values()]

    return ModelBreeder(put)


def _roomy(model: Model) -> Model:
    """A reply holds a whole generation of wordings."""
    return model if model.max_tokens else with_room(model)


def _fitness(services: Services, ladder: Ladder, progress: Progress) -> Fitness:
    if ladder.scorer not in services.scorers.titles:
        raise UserError(
            "This ladder's fitness was a scorer from the Lab that is gone. "
            "If its study is still there, choose Use as the scorer; else build a new ladder."
        )
    scorer = services.scorers.get(ladder.scorer)
    return lambda texts: scores_of(
        scorer, [scored_wording(text).text if ladder.template else text for text in texts], progress
    )
