"""An experiment as a run froze it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from pydantic import field_validator

from workbench.analysis.setting import Setting
from workbench.analysis.stats.sample_size import FEW_PROMPTS, MANY_REPEATS
from workbench.analysis.values import Scale
from workbench.chat import CallOptions
from workbench.experiments.costs.budgets import Budget
from workbench.experiments.design import Variant
from workbench.experiments.design.audits import is_an_audit
from workbench.experiments.design.features.no_data import is_no_data
from workbench.experiments.design.registered_plan import Hindsight, Registration
from workbench.experiments.design.search_settings import Sealing
from workbench.experiments.design.settings import Sample, Settings
from workbench.experiments.design.user_turns import as_follow_up, messages_in
from workbench.experiments.plan.frozen_data import FrozenData
from workbench.experiments.plan.last_days import LastDay, days_of
from workbench.experiments.plan.parts import (
    Briefing,
    EarlierVariant,
    OtherJudge,
    PromptVersion,
    RatedMeasure,
    Rejudging,
    Safeguards,
)
from workbench.grading import RULE, Measure, Rater, RaterKind, ScoreKey
from workbench.grading.accuracy import READERS
from workbench.grading.measures.stated import Share
from workbench.providers import Judge, Model
from workbench.providers.catalog.prices import check_priced
from workbench.store import Run, Workspace
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.text.phrases import distinct_names, unused_name


class Plan(Settings):
    """An experiment as its run froze it. Nothing that it points to can change what it asks."""

    source: FrozenData
    variants: list[Variant]
    models: list[Model]
    labels: list[str]
    chance: float | None
    forecast: float | None = None  # in dollars, at the launch
    judge: Judge | None = None
    other_judges: list[OtherJudge] = []
    late_measures: list[str] = []  # the names of those that were added or changed after the launch
    leads: list[str] = []  # the names of the checks that were made of failures on some of these very items
    later_turns: int = 0  # in all the sampled items together, without follow-ups
    worded_by_item: list[str] = []  # the names of the variants in which every item has a wording of its own
    stock_openings: bool = False  # whether it has a ladder from the offline builder, whose openings are recorded
    design: int | None = None  # the one that it was launched from in the window
    prompt_versions: dict[str, PromptVersion] = {}  # by name, for the variants that were saved prompts
    last_try: int | None = None  # the latest earlier run of this experiment on these items, in other wordings
    try_number: int = 1
    is_recheck: bool = False  # it asks whether its prompts do as they did in earlier runs
    against: EarlierVariant | None = None  # whose replies stand in for a baseline's, where one prompt is checked
    rejudgings: list[Rejudging] = []
    last_days: dict[str, LastDay] = {}  # by label, for the models that had one
    readers: int = 1  # the version of the rules by which its replies were read
    grown: bool = False  # larger than an earlier sample whose results could be seen
    registration: Registration | None = None  # as its design had it at the launch
    hindsight: Hindsight = Hindsight()
    sealing: Sealing | None = None  # if it tests the winner of a search
    safeguards: Safeguards | None = None  # None in a run that was launched without them
    package: str = ""  # the mark of the one that it came in; no launch goes on with such a run
    proposal: Budget | None = None  # the part of its budget that the window proposed; None if it takes no proposals

    @property
    def own_budget(self) -> Budget:
        """The part that the user gave."""
        return Budget(dollars=self.budget, calls=self.max_calls).without(self.proposal or Budget())

    def with_budget(self, own: Budget, proposal: Budget | None) -> "Plan":
        taken = proposal.without(own) if proposal else None
        whole = own.filled_from(taken or Budget())
        return self.but(budget=whole.dollars, max_calls=whole.calls, proposal=taken)

    def shared(self) -> dict[str, object]:
        """A proposed budget was for this run's size, so it is not carried along."""
        return super().shared() | {"budget": self.own_budget.dollars, "max_calls": self.own_budget.calls}

    @field_validator("models")
    @classmethod
    def _told_apart(cls, models: list[Model]) -> list[Model]:
        """Each gets a name of its own, which has no folder in it."""
        names = distinct_names(model.label for model in models)
        return [model.model_copy(update={"name": name}) for model, name in zip(models, names, strict=True)]

    @property
    def items(self) -> int:
        return min(self.sample.size or self.source.usable, self.source.usable)

    @property
    def trials(self) -> int:
        own_turns = self.own_turns * len(self.variants)
        return own_turns * len(self.models) * self.repeats + self.follow_up_trials

    @property
    def own_turns(self) -> int:
        """Of all the items in one variant, without follow-ups."""
        return self.items * self.partner.turns if self.partner else self.items + self.later_turns

    @property
    def asked_variants(self) -> list[Variant]:
        """Those whose replies come from a model, and not from the log."""
        return [variant for variant in self.variants if not variant.recorded]

    @property
    def asked_numbers(self) -> list[int]:
        """The places of those among all the variants."""
        return [number for number, variant in enumerate(self.variants) if not variant.recorded]

    @property
    def follow_up_trials(self) -> int:
        follow_ups = sum(len(self.follow_ups_of(variant)) for variant in self.variants)
        return self.items * follow_ups * len(self.models) * self.repeats

    @property
    def most_follow_ups(self) -> int:
        """In one conversation."""
        return max(len(self.follow_ups_of(variant)) for variant in self.variants)

    @property
    def last_turn_only(self) -> bool:
        """Whether a conversation is one observation, whose scores its last turn has."""
        return bool(self.follow_ups or self.partner)

    @property
    def has_long_conversations(self) -> bool:
        """If so, a list has a line for each conversation, and not for each turn."""
        return bool(self.partner) or self.most_follow_ups > 1

    @property
    def varies_only_the_user(self) -> bool:
        """Whether the variants have the same prompt, and differ in the user's follow-ups or manner."""
        if len(self.variants) < 2 or self.compares_models or not self.last_turn_only:
            return False
        first = self.variants[0]
        for variant in self.variants:
            if (variant.wordings, variant.options, variant.level) != (first.wordings, first.options, first.level):
                return False
        return True

    @property
    def partner_model(self) -> Model | None:
        return self.partner.model if self.partner else None

    @property
    def follow_ups(self) -> int:
        """How many of the variants have one."""
        return sum(bool(self.follow_up_of(variant)) for variant in self.variants)

    @property
    def blocks(self) -> int:
        """Of the rotation: the size of the smallest family, or 1 if there is none."""
        return min((len(variant.wordings) for variant in self.variants if variant.other_wordings), default=1)

    @property
    def rotated_name(self) -> str:
        """That of the list of values which every family was made from, if there is one."""
        families = [variant.rotated for variant in self.variants if variant.other_wordings]
        return next((name for name in families[0] if all(name in own for own in families)), "") if families else ""

    @property
    def fixed_items(self) -> int:
        """How many prompts there are, if they are few and sampled so often that the replies are the sample. Else 0."""
        prompts = 1 if is_no_data(self.source.roles) else self.items
        is_sampled = self.safeguards is not None and len(self.safeguards.sampled) == len(self.models)
        needs_items = bool(self.by) or any(variant.recorded for variant in self.variants)
        is_few = prompts < FEW_PROMPTS and self.repeats >= MANY_REPEATS
        return prompts if is_few and is_sampled and not needs_items else 0

    @property
    def factor_names(self) -> list[str]:
        return list(dict.fromkeys(name for variant in self.variants for name in variant.factors))

    @property
    def comparisons(self) -> int:
        """On one measure."""
        variants = [variant.name for variant in self.variants]
        models = [model.label for model in self.models]
        compared, held_fixed = (models, variants) if self.compares_models else (variants, models)
        return len(held_fixed) * len(self.question.pairs(compared, compared[0]))

    @property
    def sequential(self) -> bool:
        """Whether the number of items depends on results."""
        return self.stop_early or self.grown

    @property
    def was_read_by_older_rules(self) -> bool:
        return self.readers < READERS and any(
            not (rated.judge or rated.measure.by_people) for rated in self.rated_measures
        )

    @property
    def rated_measures(self) -> list[RatedMeasure]:
        """The main one first."""
        rated = []
        is_of_people = is_an_audit(self.variants) and not self.compares_models
        for measure in self.all_measures(self.labels):
            judge = self.judge if measure.judge_calls else None
            rater = Rater(RaterKind.JUDGE) if judge else RULE
            asked = Rater(RaterKind.JUDGE) if judge or (self.judge and measure.consults_a_judge) else None
            for part in self._sided(measure, is_of_people=is_of_people).parts:
                key = ScoreKey(part.name, rater)
                rated.append(RatedMeasure(part.name, part, measure, key, judge, asked, part.name in self.leads))
        rated.sort(key=lambda own: own.source.name != self.main_name)
        for number, other in enumerate(self.other_judges, 2):
            for measure in self.but(judging=other.judging).all_measures(self.labels):
                if measure.name in other.measures:
                    name = unused_name(f"{measure.name} by {other.judge.label}", [earlier.name for earlier in rated])
                    key = ScoreKey(measure.name, Rater(RaterKind.JUDGE, number))
                    sided = self._sided(measure, is_of_people=is_of_people)
                    rated.append(RatedMeasure(name, sided, measure, key, other.judge, key.rater))
        return rated

    def _sided(self, measure: Measure, *, is_of_people: bool) -> Measure:
        """Where the variants stand for people, an added measure has a better side only if the user gave it one."""
        if is_of_people and measure in self.measures and not (measure.better or measure.must_pass):
            return measure.model_copy(update={"better": "neither"})
        return measure

    @property
    def main(self) -> RatedMeasure:
        return self.rated_measures[0]

    @property
    def judges(self) -> dict[Rater, Judge]:
        judges = {rated.asked: rated.judge or self.judge for rated in self.rated_measures}
        return {rater: judge for rater, judge in judges.items() if rater and judge}

    @property
    def called(self) -> list[Model]:
        """Those that answer, then the judges, then the partner."""
        return [*self.models, *self.judges.values(), *filter(None, [self.partner_model])]

    @property
    def partner_lane(self) -> int:
        """Its place among those that are called, if there is a partner."""
        return len(self.models) + len(self.judges)

    @property
    def judging_models(self) -> list[str]:
        """Those that answer, and are also the judge."""
        judge = self.judge and self.judge.model.rpartition("/")[2]
        return [model.label for model in self.models if model.model.rpartition("/")[2] == judge]

    @property
    def briefing(self) -> Briefing:
        return self.safeguards.briefing if self.safeguards else Briefing()

    @property
    def going(self) -> dict[str, date]:
        """By label, the last days of the models that are compared."""
        return days_of(self.models, self.last_days) if self.compares_models else {}

    def seed_of_replies(self, model: int) -> int | None:
        """None where they are not sampled, and for the default seed, under which all replies were once kept."""
        is_sampled = self.safeguards is not None and self.models[model].label in self.safeguards.sampled
        return self.sample.seed if is_sampled and self.sample.seed != Sample().seed else None

    @property
    def tests_one_prompt(self) -> bool:
        """Whether it asks how one prompt keeps its rules, with nothing to compare it with."""
        is_owners = any(measure.must_pass or measure.against_baseline for measure in self.measures)
        can_score_alone = not all(measure.against_baseline for measure in self.all_measures())
        return len(self.variants) == len(self.models) == 1 and is_owners and can_score_alone

    @property
    def shown_to_judge(self) -> Variant:
        return next((variant for variant in self.variants if variant.name.casefold() == "neutral"), self.variants[0])

    @property
    def model_groups(self) -> list[list[int]]:
        """The models whose replies to an item are scored together."""
        models = range(len(self.models))
        if self.compares_models and any(measure.against_baseline for measure in self.measures):
            return [list(models)]
        return [[model] for model in models]

    def follow_ups_of(self, variant: Variant) -> list[str]:
        return messages_in(variant.follow_up) or messages_in(self.follow_up)

    def follow_up_of(self, variant: Variant) -> str | list[str]:
        """As identities and registered plans spell it: a single one is a text."""
        return as_follow_up(self.follow_ups_of(variant))

    def options_of(self, variant: Variant) -> CallOptions:
        own = variant.options
        if not self.tools and self.reply_schema is None:
            return own
        schema = self.reply_schema if own.reply_schema is None else own.reply_schema
        return own.model_copy(update={"tools": own.tools or tuple(self.tools), "reply_schema": schema})

    def baseline_of(self, model: int, variant: int) -> tuple[int, int]:
        """The model and the variant that these are compared with."""
        return (0, variant) if self.compares_models else (model, 0)

    def is_baseline(self, model: int, variant: int) -> bool:
        return not self.against and self.baseline_of(model, variant) == (model, variant)

    def rejudgings_of(self, rated: RatedMeasure, model: int, variant: int) -> list[Rejudging]:
        """A measure that was changed after the launch has none, since its scores may be of another day."""
        if rated.source.name in self.late_measures:
            return []
        own = [rejudging for rejudging in self.rejudgings if (rejudging.model, rejudging.variant) == (model, variant)]
        return [rejudging for rejudging in own if rated.name in rejudging.measures]

    def judge_calls(self, rated: RatedMeasure, scores: Mapping[tuple[int, int], int]) -> int:
        """The most that so many scores take, by model and variant. The baseline is not compared with itself."""
        judged = 0
        for (model, variant), number in scores.items():
            if rated.measure.against_baseline and self.is_baseline(model, variant):
                continue
            judged += number * (1 + len(self.rejudgings_of(rated, model, variant)))
        if self.partner:  # a conversation is judged once, at its end
            judged = math.ceil(judged / self.partner.turns)
        return judged * rated.measure.judge_calls

    def scale_of(self, rated: RatedMeasure) -> Scale:
        """A count of follow-ups ends at this plan's number of them."""
        scale = rated.measure.score_scale
        return replace(scale, high=self.most_follow_ups) if scale.counts_follow_ups else scale

    def setting(self, rated: RatedMeasure) -> Setting:
        measure = rated.measure
        chance = self.chance if rated.source not in self.measures and not rated.judge else None
        has_more_to_weigh = bool(self.measures) or self.compares_models
        return Setting(
            scale=self.scale_of(rated),
            sequential=self.sequential,
            smallest=self.smallest_difference / 100,
            chance=chance,
            measure=rated.name,
            direction=measure.direction,
            question=self.question,
            order=self.order,
            factors={variant.name: variant.factors for variant in self.variants if variant.factors},
            worded_by_item=self.worded_by_item,
            stock_openings=self.stock_openings,
            searches=self.sealing.searches if self.sealing else 1,
            recorded=[variant.name for variant in self.variants if variant.recorded],
            category=measure.category if isinstance(measure, Share) else "",
            baseline_is_a_draw=measure.against_baseline and not self.against,
            is_an_owners=has_more_to_weigh and self.question.decides and not self.varies_only_the_user,
            by=self.by or "",
            fixed_items=self.fixed_items,
            rotated=self.rotated_name,
            going=self.going,
            is_after_follow_ups=self.most_follow_ups > 1 and not self.scale_of(rated).counts_follow_ups,
        )

    @property
    def is_batched(self) -> bool:
        return any(model.batch for model in self.called)

    def with_models(self, change: Callable[[Any], Model]) -> "Plan":
        """With `change` applied to each model, judge and partner."""
        return self.but(
            models=[change(model) for model in self.models],
            judge=change(self.judge) if self.judge else None,
            partner=self.partner and self.partner.with_model(change),
            other_judges=[other.model_copy(update={"judge": change(other.judge)}) for other in self.other_judges],
        )

    def check_has_texts(self) -> None:
        if self.source.is_left_out:
            raise UserError(
                "This run came in a package without its items and replies, so it can neither go on nor be scored "
                "again. Get the data, and launch it anew."
            )
        if self.source.lacks_pictures or self.source.lacks_documents:
            raise UserError(
                "This run came in a package without its pictures or documents, so it can neither go on nor be scored "
                "again. Ask its author for a package that has them."
            )

    def check_limits(self) -> None:
        self.check_has_texts()
        if self.source.lacks_unasked:
            raise UserError(
                "This run came in a package that holds only the items that had been asked, so it can neither go on "
                "nor be scored again. Launch it anew from Experiments."
            )
        if self.trials > limits.RUN_TRIALS:
            raise UserError(
                f"That makes {self.trials:,} trials, above the limit of {limits.RUN_TRIALS:,} for a run. "
                "Use fewer items, variants, models or repeats."
            )
        check_priced(self.called, self.budget, "set a budget in calls (max_calls)")


def plan_of(run: Run) -> Plan:
    return Plan.model_validate_json(run.plan)


def save_plan(workspace: Workspace, run: int, plan: Plan) -> None:
    workspace.runs.set_plan(run, plan.model_dump_json())
