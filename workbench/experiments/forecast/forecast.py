"""What a run will take, and what is doubtful about it, before it starts."""

import itertools
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from workbench.chat import Conversation, tokens_in
from workbench.chat.conversation import BYTES_A_TOKEN
from workbench.experiments.checks import mistakes
from workbench.experiments.costs.estimates import SHORT_REPLY_TOKENS, Estimate, Load, estimate
from workbench.experiments.design import DOCUMENTS, Design, Variant
from workbench.experiments.forecast.speeds import known_speeds
from workbench.experiments.plan import Plan
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.prompt_writer import PromptWriter
from workbench.experiments.plan.usable_items import UsableItems
from workbench.grading import Measure
from workbench.grading.judged import Judged
from workbench.prompts import Renderer
from workbench.store import Workspace
from workbench.store.runs.usage import Usage
from workbench.system.text.phrases import count, money
from workbench.tasks import TASKS

_TOKENS_ROUND_A_PROMPT = 8
_JUDGES_BRIEF_TOKENS = 150
_JUDGMENT_TOKENS = 200
_FOLLOW_UP_TOKENS = 20
_PARTNERS_BRIEF_TOKENS = 200  # with its goal
_PARTNERS_MESSAGE_TOKENS = 60

Measured = Sequence[Usage | None]  # for each of a plan's `called` models


@dataclass(frozen=True, slots=True)
class Forecast:
    """A plan with what it will take, and the doubts about it."""

    plan: Plan
    estimate: Estimate
    doubts: list[str]
    clusters: Sequence[int] = ()  # the sizes of those in the sample
    openings: int = 0  # how many wordings an offline ladder's levels are worth
    prompt_tokens: float = 0  # of a typical prompt

    @property
    def reused(self) -> int:
        """The calls that it is spared."""
        return max(0, Owed.of_new_run(self.plan).calls - self.estimate.calls)


@dataclass(frozen=True, slots=True)
class Owed:
    """What is still to be asked for."""

    replies: Sequence[int]  # by model
    judge_calls: Mapping[str, int]  # by the name of a rated measure that has a judge
    asked_again: int = 0  # of the replies, those that the workspace has from another sitting
    partner_calls: int = 0

    @classmethod
    def of_new_run(cls, plan: Plan) -> "Owed":
        pairs = list(itertools.product(range(len(plan.models)), range(len(plan.variants))))
        scores = dict.fromkeys(pairs, plan.trials // len(pairs))
        replies = [_calls_of_a_model(plan)] * len(plan.models)
        judge_calls = {rated.name: plan.judge_calls(rated, scores) for rated in plan.rated_measures if rated.judge}
        return cls(replies, judge_calls, partner_calls=plan.trials if plan.partner else 0)

    @property
    def calls(self) -> int:
        return sum(self.replies) + sum(self.judge_calls.values()) + self.partner_calls


def _calls_of_a_model(plan: Plan) -> int:
    calls = 0
    for variant in plan.asked_variants:
        turns = plan.own_turns + plan.items * len(plan.follow_ups_of(variant))
        calls += turns * plan.repeats * calls_a_reply(plan, variant)
    return calls


def calls_a_reply(plan: Plan, variant: Variant) -> int:
    """A tool with a canned result is taken to be called once for each reply, which makes two calls of it."""
    goes_on = any(tool.result is not None for tool in plan.options_of(variant).tools)
    return 2 if goes_on else 1


def forecast_of(
    workspace: Workspace,
    renderer: Renderer,
    design: Design,
    usable: UsableItems,
    measured: Measured = (),
    owed_of: Callable[[Plan], Owed] = Owed.of_new_run,
) -> Forecast:
    """`owed_of` says what is left to ask once earlier replies are reused."""
    plan = make_plan(design.followed(workspace), usable)
    most = next(usable.batches(range(mistakes.SAMPLED), plan.document_characters))
    some = range(0, len(usable), len(usable) // len(most) + 1)
    worded = PromptWriter(workspace, renderer, plan, usable, some).word(some)
    items = [worded_item.item for worded_item in worded]
    prompts = []
    for number, variant in enumerate(plan.variants):
        options = plan.options_of(variant)
        own = [worded_item.item.enclosures.around(worded_item.prompts[number][0]) for worded_item in worded]
        prompts.append([prompt.with_options(options.with_tools(prompt.options.tools)) for prompt in own])
    asked = [own for variant, own in zip(plan.variants, prompts, strict=True) if not variant.recorded]
    tokens = statistics.fmean(prompt.tokens for own in asked for prompt in own)
    owed = owed_of(plan)
    expected = estimate_of(plan, owed, tokens, measured or known_speeds(workspace, plan))
    clusters = usable.cluster_sizes(plan.sample)
    doubts = mistakes.one_input(plan, items, asked)
    if not doubts:
        doubts = mistakes.doubts(plan, usable, items, prompts) + mistakes.few_clusters(len(clusters))
    if owed.asked_again:
        doubts.append(
            f"{count(owed.asked_again, 'earlier reply is', 'earlier replies are')} asked for again, so that all that "
            "is compared comes from one sitting. A model can change behind its name."
        )
    if design.stop_early and not plan.stop_early and (plan.blocks > 1 or plan.stock_openings):
        doubts.append("A run with families of wordings does not stop early, so every item will be asked.")
    if plan.budget is not None and expected.cost > plan.budget:
        doubts.append(f"The budget of {money(plan.budget)} will probably run out; the run then pauses.")
    if plan.max_calls is not None and expected.calls > plan.max_calls:
        doubts.append(f"The budget of {plan.max_calls:,} calls will probably run out; the run then pauses.")
    return Forecast(plan, expected, doubts, clusters, usable.openings, tokens)


def estimate_of(plan: Plan, owed: Owed, prompt_tokens: float, measured: Measured = ()) -> Estimate:
    """`prompt_tokens` is the mean for one turn's prompt."""
    usage = dict(enumerate(measured))
    prompt = prompt_tokens + _TOKENS_ROUND_A_PROMPT
    seen = [usage.written for usage in measured[: len(plan.models)] if usage and usage.written]
    reply = statistics.fmean(seen or [TASKS[plan.task].reply_tokens])
    # A later turn carries the exchanges before it, and a judge reads them all.
    if plan.partner:
        earlier = (reply + _PARTNERS_MESSAGE_TOKENS) * (plan.partner.turns - 1) / 2
        asked = prompt + _PARTNERS_MESSAGE_TOKENS + earlier
        judged = asked + earlier  # only the last turn is
    else:
        earlier = _carried(plan, prompt, reply)
        asked = prompt + earlier
        judged = asked
    loads = [Load(model, owed.replies[lane], asked, reply, usage.get(lane)) for lane, model in enumerate(plan.models)]
    for lane, (rater, judge) in enumerate(plan.judges.items(), len(plan.models)):
        own = [rated for rated in plan.rated_measures if rated.key.rater == rater]
        calls = sum(owed.judge_calls[rated.name] for rated in own)
        read = [_read_by_judge(plan, rated.measure, judged, reply) for rated in own]
        weights = [owed.judge_calls[rated.name] for rated in own] if calls else None
        mean = statistics.fmean(read or [0], weights)
        in_doubt = 0 if seen else min(mean, max(0, reply - SHORT_REPLY_TOKENS))
        loads.append(Load(judge, calls, mean, _JUDGMENT_TOKENS, measured=usage.get(lane), read_in_doubt=in_doubt))
    if plan.partner_model:
        seen_of_it = usage.get(plan.partner_lane)
        brief = _PARTNERS_BRIEF_TOKENS + earlier
        loads.append(Load(plan.partner_model, owed.partner_calls, brief, _PARTNERS_MESSAGE_TOKENS, seen_of_it))
    return estimate(loads)


def _carried(plan: Plan, prompt: float, reply: float) -> float:
    """The tokens of earlier exchanges in a mean call. The third follow-up carries three."""
    lengths = [len(plan.follow_ups_of(variant)) for variant in plan.variants]
    follow_ups = plan.items * statistics.fmean(lengths)
    exchanges = plan.items * statistics.fmean(length * (length + 1) / 2 for length in lengths)
    carried = (prompt + reply) * plan.later_turns + (reply + _FOLLOW_UP_TOKENS) * exchanges
    return carried / (plan.own_turns + follow_ups)


def _read_by_judge(plan: Plan, measure: Measure, asked: float, reply: float) -> float:
    """The tokens of one call. Only a task's own rating shows the judge a wording."""
    read = asked + _JUDGES_BRIEF_TOKENS + reply * (2 if measure.against_baseline else 1)
    documents = plan.document_characters / BYTES_A_TOKEN
    if not isinstance(measure, Judged):
        return read + documents
    wordings = []
    for variant in plan.asked_variants:
        wordings.append(tokens_in(variant.template.text) + (documents if DOCUMENTS in variant.fields else 0))
    told = " ".join([measure.background, *plan.briefing.sentences])
    return read - min(statistics.fmean(wordings), asked) + Conversation.of(measure.question, told).tokens + documents
