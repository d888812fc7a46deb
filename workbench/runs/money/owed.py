"""What a new run will not have to ask, because the cache has it. The pipeline is walked on the cache alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from workbench.experiments.forecast import Owed
from workbench.experiments.forecast.forecast import calls_a_reply
from workbench.experiments.plan import Plan
from workbench.experiments.plan.prompt_writer import PromptWriter
from workbench.experiments.plan.usable_items import UsableItems
from workbench.grading import FrozenItem
from workbench.providers import Outcome
from workbench.providers.protocols.reasoning import is_reusable
from workbench.runs.item_reader import item_reader
from workbench.runs.pipeline import Pipeline
from workbench.runs.reuse import Reuse
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.store.runs import WordedItem
from workbench.store.runs.trials import OpenTrial, Place, Round
from workbench.system.progress import Progress

_MOST_TRIALS = 3000  # beyond these, evenly spaced items stand for the rest


def owed_after_reuse(
    workspace: Workspace, services: Services, usable: UsableItems, progress: Progress, plan: Plan
) -> Owed:
    whole = Owed.of_new_run(plan)
    reuse = Reuse(workspace, services.gateway, plan, progress)
    if not reuse.is_possible:
        return whole
    drawn = usable.draw(plan.sample)
    some = drawn[:: -(-plan.trials // _MOST_TRIALS)]
    if plan.documents:
        some = list(next(usable.batches(some, plan.document_characters)))
    worded = PromptWriter(workspace, services.renderer, plan, usable, drawn).word(some)
    pipeline = Pipeline(plan, only_judged=True)
    rounds = _rounds(workspace, plan, worded)
    reuse.choose(rounds)
    pipeline.admit(rounds)
    while any(pipeline.waiting):
        for lane, model in enumerate(plan.called):
            progress.check()
            requests = list(pipeline.waiting[lane])
            pipeline.waiting[lane].clear()
            keys = [reuse.key_of(lane, request) for request in requests]
            for request, key, reply in zip(requests, keys, reuse.recall(lane, requests, keys), strict=True):
                if reply and is_reusable(model, reply):
                    pipeline.receive(Outcome(request, key, reply))
    factor = len(drawn) / len(some)
    return replace(_less_what_was_found(plan, whole, rounds, factor), asked_again=round(reuse.passed_over * factor))


def _rounds(workspace: Workspace, plan: Plan, worded: Sequence[WordedItem]) -> list[Round]:
    read_item = item_reader(workspace, plan)
    rounds = []
    ids = 0
    for position, (item, prompts, neutral) in enumerate(worded):
        frozen = read_item(
            FrozenItem(item.target, item.group, item.choices, neutral=neutral, enclosures=item.enclosures),
            item.cells,
        )
        for repeat in range(1, plan.repeats + 1):
            for models in plan.model_groups:
                round = Round(Place(position, repeat), frozen)
                for model in models:
                    for variant, turns in enumerate(prompts):
                        for turn, prompt in enumerate(turns, 1):
                            ids += 1
                            round.add(OpenTrial(ids, model, variant, turn, "pending", prompt))
                rounds.append(round)
    return rounds


def _less_what_was_found(plan: Plan, whole: Owed, rounds: Sequence[Round], factor: float) -> Owed:
    trials = [trial for round in rounds for turns in round.conversations.values() for trial in turns]
    answered = Counter[int]()  # in calls, as `Owed.of_new_run` counts them
    for trial in trials:
        variant = plan.variants[trial.variant]
        if trial.reply is not None and not variant.recorded:
            answered[trial.model] += calls_a_reply(plan, variant)
    replies = [max(0, owed - round(answered[model] * factor)) for model, owed in enumerate(whole.replies)]
    judge_calls = {}
    for rated in plan.rated_measures:
        if rated.judge:
            scored = Counter((trial.model, trial.variant) for trial in trials if rated.key in trial.scores)
            saved = round(plan.judge_calls(rated, scored) * factor)
            judge_calls[rated.name] = max(0, whole.judge_calls[rated.name] - saved)
    messages = round(sum(bool(trial.message) for trial in trials) * factor)
    return Owed(replies, judge_calls, partner_calls=max(0, whole.partner_calls - messages))
