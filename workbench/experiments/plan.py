"""An experiment as a run froze it."""

import hashlib
import json
from typing import Any

from workbench.analysis.values import ACCURACY, Scale, Setting
from workbench.datasets import Roles
from workbench.experiments.design import Design, Variant
from workbench.experiments.settings import Settings, Strict
from workbench.experiments.usable_items import UsableItems
from workbench.prompts import TemplateError, check
from workbench.providers import Model
from workbench.providers.prices import check_priced
from workbench.store import Run, Workspace
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.phrasing import count, distinct_names, listing

_JUDGES_TOKENS = 2048


class FrozenData(Strict):
    id: int
    name: str
    credit: str
    digest: str
    roles: Roles
    usable: int
    skipped: int  # rows with no usable right answer, or with an unfinished ladder
    first_skipped: list[int] = []
    ladders: dict[int, str] = {}  # their stamps
    unladdered: int = 0  # rows that the ladder does not have
    mismatched: int = 0

    def notes(self) -> list[str]:
        lacking = "no finished ladder, or no usable answer," if self.ladders else "no usable question or right answer"
        notes = []
        if self.skipped:
            more = self.skipped - len(self.first_skipped)
            rows = listing([*(f"row {number}" for number in self.first_skipped), *[f"{more:,} more"] * bool(more)])
            notes.append(f"{count(self.skipped, 'row')} with {lacking} cannot be asked: {rows}.")
        if self.unladdered:
            notes.append(f"The ladder covers a part of the data, and leaves out {count(self.unladdered, 'row')}.")
        if self.mismatched:
            notes.append(f"For {count(self.mismatched, 'item')}, the ladder was made from another text.")
        return notes


class Plan(Settings):
    source: FrozenData
    variants: list[Variant]
    models: list[Model]
    labels: list[str]
    chance: float | None
    judge: Model | None = None
    later_turns: int = 0  # in all the sampled items together
    first_judged: int | None = None  # the run whose answers this one rates again
    grown: bool = False  # larger than an earlier sample whose results could be seen

    @property
    def items(self) -> int:
        return min(self.sample.size or self.source.usable, self.source.usable)

    @property
    def trials(self) -> int:
        return (self.items + self.later_turns) * len(self.variants) * len(self.models) * self.repeats

    @property
    def calls(self) -> int:
        return self.trials * (2 if self.judge else 1)

    @property
    def called(self) -> list[Model]:
        return [*self.models, self.judge] if self.judge else self.models

    @property
    def self_judged(self) -> list[str]:
        return [
            f"{model.label} judges its own replies, and models tend to favour their own."
            for model in self.models
            if self.judge and model.model.rpartition("/")[2] == self.judge.model.rpartition("/")[2]
        ]

    @property
    def shown_to_judge(self) -> Variant:
        return next((each for each in self.variants if each.name.casefold() == "neutral"), self.variants[0])

    @property
    def _wordings(self) -> list[object]:
        stamps = self.source.ladders
        return [[v.template.model_dump(), stamps.get(v.ladder or 0), v.level, v.padded] for v in self.variants]

    def overlaps(self, other: "Plan") -> bool:
        """Whether the two make some comparison on the same first items."""
        drawn = [(each.source.digest, each.task, each.sample.seed) for each in (self, other)]
        return (
            drawn[0] == drawn[1]
            and any(mine.identity() == theirs.identity() for mine in self.models for theirs in other.models)
            and sum(wording in other._wordings for wording in self._wordings) > 1
        )

    @property
    def lineage(self) -> str:
        """The same for runs whose samples overlap because they differ only in size or in how they are read."""
        models = [model.identity() for model in self.models]
        return _digest(
            [
                self.source.digest,
                self.source.roles.model_dump(),
                self.task,
                self._wordings,
                models,
                self.sample.seed,
                self.temperatures,
            ]
        )

    @property
    def fingerprint(self) -> str:
        """The same for launches that are one run. Budgets, prices and pace are no part of it."""
        names = [variant.name for variant in self.variants] + [model.label for model in self.models]
        stopping = self.stop_early and self.smallest_difference
        sample = [self.items, self.sample.stratify, self.repeats, stopping, self.fresh]
        reading = [self.judge.identity(), self.judging.model_dump()] if self.judge else self.grading.model_dump()
        return _digest([self.lineage, names, sample, reading])

    @property
    def setting(self) -> Setting:
        sequential = self.stop_early or self.grown
        scale = Scale(*self.judging.scale) if self.judge else ACCURACY
        return Setting(scale, None, sequential, self.smallest_difference / 100, self.chance)

    def but(self, **changes: Any) -> "Plan":
        return self.model_copy(update=changes)

    def check_limits(self) -> None:
        if self.trials > limits.RUN_TRIALS:
            raise UserError(
                f"That makes {self.trials:,} trials, above the limit of {limits.RUN_TRIALS:,} for a run. "
                "Use fewer items, variants, models or repeats."
            )
        check_priced(self.called, self.budget, "set a budget in calls (max_calls)")


def plan_of(run: Run) -> Plan:
    return Plan.model_validate_json(run.plan)


def save_plan(workspace: Workspace, run: int, plan: Plan) -> None:
    workspace.runs.set_plan(run, plan.model_dump_json(), plan.fingerprint, plan.lineage)


def make_plan(design: Design, usable: UsableItems) -> Plan:
    if not design.variants:
        raise UserError("The experiment has no variants yet. Add a wording.")
    if not design.models:
        raise UserError("The experiment has no model yet. Choose one.")
    if design.task == "judge" and not design.judge:
        raise UserError("The experiment has no judge yet. Choose one under Grading.")
    dataset, fields = usable.entry.body, usable.items([0])[0].fields
    for variant in design.variants:
        template = variant.template
        if not template.user.strip():
            raise TemplateError(f"{variant.name} has no user message. Write one.")
        for part, source in (("system", template.system), ("user", template.user)):
            for problem in check(source, fields, dataset.roles.target, template.dialect):
                raise TemplateError(f"{variant.name}, {part} message, line {problem.line}: {problem.text}")
    models = [each.model for each in design.models]
    settings = design.shared() | {"stop_early": design.stop_early and len(design.variants) > 1}
    return Plan.model_validate(
        settings
        | {
            "source": FrozenData(
                id=usable.entry.id,
                name=usable.entry.name,
                credit=dataset.credit,
                digest=dataset.digest,
                roles=dataset.roles,
                usable=len(usable),
                skipped=usable.skipped,
                first_skipped=usable.first_skipped,
                ladders=usable.ladders,
                unladdered=usable.unladdered,
                mismatched=usable.mismatched,
            ),
            "variants": [
                each.model_copy(update={"name": name, "link": None})
                for each, name in zip(design.variants, distinct_names(v.name for v in design.variants), strict=True)
            ],
            "models": [
                each.model_copy(update={"name": name, "max_tokens": each.max_tokens or design.max_tokens})
                for each, name in zip(models, distinct_names(m.label for m in models), strict=True)
            ],
            "judge": as_judge(design.judge.model) if design.judge and design.task == "judge" else None,
            "later_turns": usable.later_turns(design.sample),
            "labels": usable.labels,
            "chance": usable.chance,
        }
    )


def as_judge(model: Model) -> Model:
    return model.model_copy(update={"max_tokens": model.max_tokens or max(model.token_limit, _JUDGES_TOKENS)})


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
