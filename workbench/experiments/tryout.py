"""Try 5: the run's first few items, so that mistakes show before money is spent. The run reuses the replies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from workbench.datasets import Item
from workbench.experiments.asking import ask
from workbench.experiments.judging import as_said, judge_messages, rated
from workbench.experiments.marking import grade_reply
from workbench.experiments.plan import Plan
from workbench.experiments.pool import Pool
from workbench.experiments.wording import Wordings
from workbench.progress import Progress
from workbench.prompts import Prompt
from workbench.providers import Ledger, Outcome, Reply, Request
from workbench.services import Services
from workbench.store import Workspace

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


def try_out(workspace: Workspace, services: Services, plan: Plan, pool: Pool, progress: Progress) -> list[Tried]:
    """Only an item's first turn is tried."""
    plan.check_limits()
    items, wordings = pool.items(pool.draw(plan.sample)[:ITEMS]), Wordings(workspace, services.renderer, plan)
    asked = [
        (item, variant.name, turns[0])
        for item, own in zip(items, zip(*wordings.of(items), strict=True), strict=True)
        for variant, turns in zip(plan.variants, own, strict=True)
    ]
    put = partial(
        ask, workspace, services, progress=progress, fresh=plan.fresh, ledger=Ledger(plan.budget, plan.max_calls)
    )
    requests = [Request(0, prompt.messages(), 1, plan.temperature_for(item.group)) for item, _, prompt in asked]
    neutral = dict(zip((item.id for item in items), wordings.neutral(items), strict=True)) if plan.judge else {}
    tried = []
    for model, outcomes in zip(plan.models, put(plan.models, requests), strict=True):
        judged: dict[int, Outcome] = {}
        if plan.judge:
            answered = {index: each.reply for index, each in enumerate(outcomes) if each.reply}
            to_judge = [
                _to_judge(plan, asked[index][0], neutral[asked[index][0].id], reply)
                for index, reply in answered.items()
            ]
            judged = dict(zip(answered, put([plan.judge], to_judge)[0], strict=True))
        for index, ((item, variant, prompt), outcome) in enumerate(zip(asked, outcomes, strict=True)):
            last = judged.get(index, outcome)
            status, parsed = (
                _verdict(plan, item, outcome.reply, last.reply)
                if outcome.reply and last.reply
                else ("failed", last.failure)
            )
            judgment = last.reply if plan.judge else None
            tried.append(
                Tried(
                    item.id,
                    variant,
                    model.label,
                    prompt.text,
                    item.target or "",
                    outcome.reply,
                    status,
                    parsed,
                    judgment,
                )
            )
    return tried


def _to_judge(plan: Plan, item: Item, neutral: Sequence[Prompt], reply: Reply) -> Request:
    return Request(0, judge_messages(plan.judging, [neutral[0].text], [as_said(reply.text)], item.target, item.group))


def _verdict(plan: Plan, item: Item, reply: Reply, judgment: Reply) -> tuple[str, str | None]:
    if plan.judge:
        status, _, parsed = rated(plan.judging, judgment.text, [reply.text])
        return status, parsed
    grade = grade_reply(plan.grader(plan.labels), reply.text, reply.finish, item.target or "", item.choices)
    return grade.status, grade.parsed
