"""Try 5: the run's first few items, so that mistakes show before money is spent. The run reuses the replies."""

from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from workbench.datasets import Item
from workbench.experiments.judging import as_said, conversation, judge_messages, rated, reference_of
from workbench.experiments.plan import Plan
from workbench.experiments.rendering import PromptWriter, Turns
from workbench.experiments.usable_items import UsableItems
from workbench.providers import Ledger, Outcome, Reply, Request
from workbench.runs.rescoring import grade_reply
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.workflows.side_calls import ask

ITEMS = 5


@dataclass(frozen=True, slots=True)
class Tried:
    item: str
    variant: str
    model: str
    prompt: str
    target: str
    reply: Reply | None
    status: str
    parsed: str | None  # or why the call failed
    judgment: Reply | None = None


@dataclass(slots=True)
class _Talk:
    """One item in one wording, put to one model."""

    item: Item
    variant: str
    model: str
    prompts: Turns
    neutral: Turns
    answers: list[Outcome] = field(default_factory=list)

    @property
    def said(self) -> list[str]:
        return [as_said(each.reply.text) for each in self.answers if each.reply]

    @property
    def goes_on(self) -> bool:
        return len(self.said) == len(self.answers) < len(self.prompts)


def try_out(
    workspace: Workspace, services: Services, plan: Plan, usable: UsableItems, progress: Progress
) -> list[Tried]:
    plan.check_limits()
    items, wordings = usable.items(usable.draw(plan.sample)[:ITEMS]), PromptWriter(workspace, services.renderer, plan)
    for_judge = wordings.neutral(items) if plan.judge else [[] for _ in items]
    worded = list(zip(items, for_judge, *wordings.of(items), strict=True))
    by_model = [
        [
            _Talk(item, variant.name, model.label, turns, neutral)
            for item, neutral, *own in worded
            for variant, turns in zip(plan.variants, own, strict=True)
        ]
        for model in plan.models
    ]
    put = partial(
        ask, workspace, services, progress=progress, fresh=plan.fresh, ledger=Ledger(plan.budget, plan.max_calls)
    )
    while any(going := [[talk for talk in talks if talk.goes_on] for talks in by_model]):
        outcomes = put(plan.models, [[_to_model(plan, talk) for talk in talks] for talks in going])
        for talk, outcome in zip(chain(*going), chain(*outcomes), strict=True):
            talk.answers.append(outcome)
    turns = [(talk, turn) for talk in chain(*by_model) for turn in range(len(talk.answers))]
    to_judge = [_to_judge(plan, talk, turn) for talk, turn in turns if plan.judge and talk.answers[turn].reply]
    judgments = iter(put([plan.judge], [to_judge])[0] if plan.judge else [])
    return [
        _tried(plan, talk, turn, next(judgments, None) if talk.answers[turn].reply else None) for talk, turn in turns
    ]


def _to_model(plan: Plan, talk: _Talk) -> Request:
    messages = conversation(talk.prompts[0].system, [each.user for each in talk.prompts], talk.said)
    return Request(0, messages, 1, plan.temperature_for(talk.item.group))


def _to_judge(plan: Plan, talk: _Talk, turn: int) -> Request:
    neutral, item = [each.text for each in talk.neutral], talk.item
    return Request(0, judge_messages(plan.judging, neutral, talk.said[: turn + 1], item.target, item.group))


def _tried(plan: Plan, talk: _Talk, turn: int, judged: Outcome | None) -> Tried:
    item, reply, last = talk.item, talk.answers[turn].reply, judged or talk.answers[turn]
    target = reference_of(item.target, turn) if plan.judge else item.target or ""
    status: str
    if last.reply is None:
        status, parsed = "failed", last.failure
    elif judged:
        replies = [each.reply.text for each in talk.answers[: turn + 1] if each.reply]
        status, _, parsed = rated(plan.judging, last.reply.text, replies)
    else:
        grade = grade_reply(plan.grader(plan.labels), last.reply.text, last.reply.finish, target, item.choices)
        status, parsed = grade.status, grade.parsed
    name, judgment = item.id + f", turn {turn + 1}" * (turn > 0), judged.reply if judged else None
    return Tried(name, talk.variant, talk.model, talk.prompts[turn].text, target, reply, status, parsed, judgment)
