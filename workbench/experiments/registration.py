"""A plan as the terms that can be registered, and what a run did otherwise."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.experiments.design import Variant
from workbench.experiments.design.registered_plan import (
    LONGEST_HYPOTHESIS,
    Hindsight,
    Hypothesis,
    Registration,
    Term,
    digest_of,
)
from workbench.experiments.design.user_turns import with_each
from workbench.experiments.plan import Plan, identity, plan_of
from workbench.experiments.plan.copies import without_copies
from workbench.grading import Measure
from workbench.prompts.syntax import with_field_renamed
from workbench.providers import Model
from workbench.providers.cache_keys import model_facts
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.text.personal_paths import without_folder
from workbench.system.text.phrases import count, listing
from workbench.tasks import TASKS

QUESTION = "Planned question"
MAIN_MEASURE = "Main measure"


@dataclass(frozen=True, slots=True)
class ChangedTerm:
    """A term that was added has no `planned` text, and one that was dropped has no `done` text."""

    topic: str
    planned: str | None
    done: str | None


def register(
    workspace: Workspace, plan: Plan, hypothesis: str, *, tied: Sequence[Hypothesis] = (), sample_size: str = ""
) -> Registration:
    """`hypothesis` is the free text, and `sample_size` the power analysis."""
    hypothesis = hypothesis.strip()
    if not hypothesis and not tied:
        raise UserError("The plan has no hypothesis yet. Choose a test, and what you expect of it.")
    if len(hypothesis) > LONGEST_HYPOTHESIS:
        raise UserError(f"The hypothesis is longer than the limit of {LONGEST_HYPOTHESIS:,} characters. Shorten it.")
    earlier = sum(
        plan_of(run).source.digest == plan.source.digest and workspace.trials.has_replies(run.id)
        for run in without_copies(workspace.runs.all())
    )
    return Registration(
        hypothesis=hypothesis,
        tied=list(tied),
        sample_size=sample_size,
        saved=time.time(),
        terms=terms_of(plan),
        earlier_runs=earlier,
    )


def terms_of(plan: Plan) -> list[Term]:
    """Budgets, prices, pace and keys are no terms, since they change no result."""
    terms = [
        _term(MAIN_MEASURE, plan.main.source.name, plan.main.source.name),
        _question(plan),
        _data(plan),
        _sample(plan),
        _stopping_rule(plan),
        _term(
            "Smallest difference of interest",
            f"{plan.smallest_difference:g} points on a scale of 100",
            plan.smallest_difference,
        ),
        *(_measure(measure) for measure in plan.all_measures()),
        *(_variant(plan, variant) for variant in plan.variants),
        *(_model(f"Model “{without_folder(model.label)}”", model) for model in plan.models),
    ]
    if plan.partner and plan.partner.model:
        terms.append(_model("Simulated user", plan.partner.model))
        terms.append(_term("Length of a conversation", count(plan.partner.turns, "turn"), plan.partner.turns))
    if plan.documents:
        names = listing(document.name for document in plan.documents)
        terms.append(_term("Documents", names, [document.digest for document in plan.documents]))
    if plan.temperatures:
        by_group = listing(f"{value:g} for {group}" for group, value in plan.temperatures.items())
        terms.append(_term("Temperature by group", by_group, plan.temperatures))
    for rater, judge in plan.judges.items():
        terms.append(_model("Judge" if rater.number == 1 else f"Judge {rater.number}", judge))
    return terms


def changes_since(registration: Registration, plan: Plan) -> list[ChangedTerm]:
    planned = {term.topic: term for term in registration.terms}
    done = {term.topic: term for term in terms_of(plan)}
    if registration.says_prompt:
        for variant in plan.variants:
            term = _variant_saying_prompt(plan, variant)
            if term.topic in planned and term.digest == planned[term.topic].digest:
                done[term.topic] = term
    changes = []
    for topic in planned | done:
        before = planned.get(topic)
        after = done.get(topic)
        if before is None or after is None or not before.is_same_as(after):
            changes.append(ChangedTerm(topic, before.text if before else None, after.text if after else None))
    return changes


def hindsight_of(plan: Plan, seen: Sequence[Plan]) -> Hindsight:
    """`seen` are the plans of the earlier runs that have replies, the newest first."""
    related = [other for other in seen if identity.same_series(plan, other) or identity.overlaps(plan, other)]
    launches = sum(other.registration == plan.registration for other in seen) if plan.registration else 0
    if not related:
        return Hindsight(earlier_launches=launches)
    first = related[-1]
    known = {_measure(measure).digest for measure in first.all_measures() if measure.name not in first.late_measures}
    return Hindsight(
        question=_asked(plan) != _asked(first),
        main_measure=plan.main_name != first.main_name,
        measures=[measure.name for measure in plan.all_measures() if _measure(measure).digest not in known],
        earlier_launches=launches,
    )


def measure_topic(name: str) -> str:
    return f"Measure “{name}”"


def _term(topic: str, text: str, facts: object) -> Term:
    return Term(topic=topic, text=text, digest=digest_of(facts))


def _asked(plan: Plan) -> list[str]:
    """What makes two planned questions the same."""
    facts = [plan.question.name, *plan.order]
    if plan.by:
        facts.append(f"by {plan.by}")
    if plan.question.has_margin:
        facts.append(f"within {plan.smallest_difference:g}")
    return facts


def _question(plan: Plan) -> Term:
    text = plan.question.title
    facts = _asked(plan)
    if plan.question.has_order:
        text += f" The levels are {listing(plan.order)}."
    elif plan.question.has_factors:
        text += f" The factors are {listing(plan.factor_names)}."
    elif plan.question.decides or plan.question.asks_for_effects:
        baseline = without_folder(plan.models[0].label) if plan.compares_models else plan.variants[0].name
        text += f" The baseline is {baseline}."
        facts.append(baseline)
    if plan.by:
        text += f" The effect may depend on “{plan.by}”."
    if plan.question.has_margin:
        setting = plan.setting(plan.main)
        margin = (
            f"{setting.smallest * 100:g}% of the scale"
            if setting.scale.open_ended
            else setting.scale.amount(setting.margin)
        )
        text += f" The margin is {margin} either way."
    return _term(QUESTION, text, facts)


def _data(plan: Plan) -> Term:
    source = plan.source
    text = f"{source.name}, with {count(source.usable, 'usable item')}. The task is “{TASKS[plan.task].title}”."
    if source.roles.cluster:
        text += f" Items are clustered by “{source.roles.cluster}”."
    return _term("Data", text, [source.digest, source.roles.model_dump(exclude_defaults=True), plan.task])


def _sample(plan: Plan) -> Term:
    sample = plan.sample
    strata = f", stratified by {sample.stratify}" if sample.stratify else ""
    text = f"{count(plan.items, 'item')} (seed {sample.seed}{strata}), {count(plan.repeats, 'repeat')}"
    return _term("Sample", text, [plan.items, sample.seed, sample.stratify, plan.repeats])


def _stopping_rule(plan: Plan) -> Term:
    if plan.stop_early:
        text = (
            "A model stops once each of its comparisons is decided, or is surely under the smallest difference of "
            "interest, by an anytime-valid confidence sequence; otherwise at the end of the sample."
        )
    elif plan.grown:
        text = "The sample was sized after results could be seen, so intervals are anytime-valid ones."
    else:
        text = "The run ends with the sample, whatever the results."
    return _term("Stopping rule", text, [plan.stop_early, plan.grown and not plan.stop_early])


def _measure(measure: Measure) -> Term:
    text = f"{measure.meaning} It must be passed." if measure.must_pass else measure.meaning
    if measure.better:
        text += f" {'Neither side' if measure.better == 'neither' else measure.better.capitalize()} counts as better."
    facts = [measure.kind, measure.model_dump(mode="json", exclude_defaults=True)]
    return _term(measure_topic(measure.name), text, facts)


def _variant(plan: Plan, variant: Variant) -> Term:
    parts = [count(len(variant.wordings), "wording")]
    if variant.ladder:
        parts = [f"The {variant.level} level of a ladder{', padded' if variant.padded else ''}"]
    parts += (f"{factor}: {level}" for factor, level in variant.factors.items())
    follow_ups = len(plan.follow_ups_of(variant))
    if follow_ups:
        parts.append("with a follow-up" if follow_ups == 1 else f"with {follow_ups} follow-ups")
    facts = [
        [wording.model_dump(exclude_defaults=True) for wording in variant.wordings],
        plan.source.ladders[variant.ladder] if variant.ladder else None,
        variant.level,
        variant.padded,
        variant.factors,
        plan.follow_up_of(variant),
    ]
    if plan.options_of(variant):
        facts.append(plan.options_of(variant).model_dump(exclude_defaults=True))
    if variant.manner:
        parts.append(f"the simulated user is {variant.manner}")
        facts.append(["manner", variant.manner])
    if variant.recorded:
        parts = ["The replies that the log has"]
        facts.append("recorded")
    return _term(f"Variant “{variant.name}”", "; ".join(parts), facts)


def _variant_saying_prompt(plan: Plan, variant: Variant) -> Term:
    def old(source: str) -> str:
        return with_field_renamed(source, "question", "prompt")

    wordings = []
    for wording in variant.wordings:
        wordings.append(wording.model_copy(update={"user": old(wording.user), "system": old(wording.system)}))
    follow_up = with_each(plan.follow_up_of(variant), old)
    return _variant(plan, variant.with_wordings(wordings).model_copy(update={"follow_up": follow_up}))


def _model(topic: str, model: Model) -> Term:
    model = model.model_copy(update={"model": without_folder(model.model)})  # as a package will name it
    parts = [model.model, "default temperature" if model.temperature is None else f"temperature {model.temperature:g}"]
    if model.max_tokens:
        parts.append(f"at most {model.max_tokens:,} tokens")
    if model.seed is not None:
        parts.append(f"seed {model.seed}")
    if model.reasoning_effort:
        parts.append(f"reasoning effort {model.reasoning_effort}")
    return _term(topic, ", ".join(parts), model_facts(model))
