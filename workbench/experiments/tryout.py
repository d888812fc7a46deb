"""Try 5: the run's first few items, so that mistakes show before money is spent. The run reuses the replies."""

from dataclasses import dataclass

from workbench.experiments.asking import ask
from workbench.experiments.launching import rendered
from workbench.experiments.marking import grade_reply
from workbench.experiments.plan import Plan
from workbench.experiments.pool import Pool
from workbench.progress import Progress
from workbench.providers import Ledger, Reply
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


def try_out(workspace: Workspace, services: Services, plan: Plan, pool: Pool, progress: Progress) -> list[Tried]:
    plan.check_limits()
    items = pool.items(pool.draw(plan.sample)[:ITEMS])
    by_item = zip(*rendered(services.renderer, plan, items), strict=True)
    asked = [
        (item, variant, prompt)
        for item, prompts in zip(items, by_item, strict=True)
        for variant, prompt in zip(plan.variants, prompts, strict=True)
    ]
    ledger, grader, tried = Ledger(plan.budget, plan.max_calls), plan.grader(plan.labels), []
    answers = ask(
        workspace, services, plan.models, [each[2] for each in asked], progress, fresh=plan.fresh, ledger=ledger
    )
    for model, outcomes in zip(plan.models, answers, strict=True):
        for (item, variant, prompt), outcome in zip(asked, outcomes, strict=True):
            reply, target = outcome.reply, item.target or ""
            grade = reply and grade_reply(grader, reply.text, reply.finish, target, item.choices)
            status, parsed = (grade.status, grade.parsed) if grade else ("failed", outcome.failure)
            tried.append(Tried(item.id, variant.name, model.label, prompt.text, target, reply, status, parsed))
    return tried
