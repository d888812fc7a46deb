"""What makes two launches the same run. Only what is listed here counts, so a new key or default changes nothing.

The identity is worked out from the frozen plan on both sides and never stored, so an old run is always compared by
today's list. A key that joins the list must have the default under which earlier runs behaved.
Budgets, prices, pace, keys and the limit that Tonebench chooses for a reply's tokens never count.
"""

import hashlib
import json

from pydantic import BaseModel

from workbench.datasets.cells import field_name
from workbench.experiments.plan.plan import Plan
from workbench.prompts import Template
from workbench.prompts.syntax import with_field_renamed
from workbench.providers import Model
from workbench.providers.cache_keys import model_facts
from workbench.tasks import TASKS

ROLES = ("id", "question", "follow_up", "context", "options", "target", "target_form", "group", "cluster", "labels")
ENCLOSURES = ("history", "attachment", "tools")
TEMPLATE = ("user", "system", "dialect")
GRADING = ("synonyms", "tolerance", "match")
JUDGING = ("rubric", "scale", "reference_groups")


def identity(plan: Plan) -> str:
    """Of its trials and its main measure. `continues` allows for the other measures."""
    task = TASKS[plan.task]
    facts = {
        "series": _series(plan),
        "variants": [variant.name for variant in plan.variants],
        "models": [model.label for model in plan.models],
        "items": plan.items,
        "stratify": plan.sample.stratify,
        "repeats": plan.repeats,
        "stops_at": plan.smallest_difference if plan.stop_early or plan.question.has_margin else None,
        "fresh": plan.fresh,
        "compare": plan.question.name,
        "by": plan.by,
        "order": plan.order,
        "factors": [variant.factors for variant in plan.variants],
        "main_measure": plan.main_name,
        "grading": _listed(plan.grading, GRADING) if task.has_right_answers else None,
        "judging": _listed(plan.judging, JUDGING) if task.shows_neutral_wording else None,
    }
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def continues(plan: Plan, earlier: Plan) -> bool:
    """Whether launching `plan` goes on with the earlier run. It may add measures, but not change or drop one."""
    if earlier.package or earlier.sealing or identity(plan) != identity(earlier):
        return False
    if earlier.safeguards and _cautiousness(plan) != _cautiousness(earlier):
        return False
    if plan.judge and earlier.judge and not _is_same_judge(plan.judge, earlier.judge):
        return False
    asked = {measure.name.casefold(): measure for measure in plan.measures}
    for measure in earlier.measures:
        if measure.name.casefold() in asked:
            if asked[measure.name.casefold()] != measure:
                return False
        elif measure.name not in earlier.late_measures:
            return False
    return True


def same_series(plan: Plan, other: Plan) -> bool:
    """Whether their samples overlap because they differ only in size, or in how the replies are scored."""
    return _series(plan) == _series(other)


def overlaps(plan: Plan, other: Plan) -> bool:
    """Whether the two make some comparison on the same first items."""
    same_draw = _draw(plan) == _draw(other)
    shared_model = any(model_facts(mine) == model_facts(theirs) for mine in plan.models for theirs in other.models)
    shared_wordings = sum(wording in _wordings(other) for wording in _wordings(plan))
    return same_draw and shared_model and shared_wordings > 1


def _is_same_judge(judge: Model, earlier: Model) -> bool:
    """A launch that leaves the token limit to Tonebench accepts whichever the run had."""
    limit = judge.max_tokens or earlier.max_tokens
    return model_facts(judge.model_copy(update={"max_tokens": limit})) == model_facts(earlier)


def _cautiousness(plan: Plan) -> tuple[object, ...]:
    """A run without safeguards had no such choices, so its command goes on with it whatever they are now."""
    return plan.reuse, plan.source.roles.independent


def _series(plan: Plan) -> dict[str, object]:
    return {
        "draw": _draw(plan),
        "roles": _listed(plan.source.roles, ROLES + ENCLOSURES),
        "documents": [document.digest for document in plan.documents],
        "wordings": _wordings(plan),
        "models": [model_facts(model) for model in plan.models],
        "temperatures": plan.temperatures,
        "partner": plan.partner and plan.partner.model and [plan.partner.turns, model_facts(plan.partner.model)],
    }


def _draw(plan: Plan) -> list[object]:
    return [plan.source.digest, plan.task, plan.sample.seed]


def _wordings(plan: Plan) -> list[object]:
    wordings: list[object] = []
    for variant in plan.variants:
        stamp = plan.source.ladders[variant.ladder] if variant.ladder else None
        templates = [_listed(_in_usual_names(wording, plan), TEMPLATE) for wording in variant.wordings]
        options = plan.options_of(variant).model_dump()
        user = [plan.follow_up_of(variant), variant.manner]
        wordings.append([templates, stamp, variant.level, variant.padded, *user, options, variant.recorded])
    return wordings


def _in_usual_names(wording: Template, plan: Plan) -> Template:
    """Where a model answers freely, the question's column gives the same text under either of its names."""
    if not TASKS[plan.task].has_turns:
        return wording
    column = field_name(plan.source.roles.question or "question")
    return wording.model_copy(update={"user": with_field_renamed(wording.user, column, "question")})


def _listed(value: BaseModel, keys: tuple[str, ...]) -> list[object]:
    return [getattr(value, key) for key in keys]
