"""Works out, at a launch, what keeps two known traps out of a run."""

import re
from collections.abc import Sequence

from workbench.datasets.roles.roles import RECORDED_REPLY
from workbench.experiments.plan.parts import Briefing, Safeguards
from workbench.experiments.plan.plan import Plan
from workbench.prompts import Template, fields_used
from workbench.prompts.rules import shared_sentences
from workbench.prompts.syntax import FIELD
from workbench.providers import Model
from workbench.providers.catalog.traits import traits_of


def safeguards_of(plan: Plan) -> Safeguards:
    has_warm_groups = any(plan.temperatures.values())
    sampled = [model.label for model in plan.models if has_warm_groups or _is_sampled(model)]
    wordings = [wording for variant in plan.asked_variants for wording in variant.wordings]
    # A log's instructions are unknown, so it shares none. Holding it to a prompt's would favour the prompt.
    has_log = any(variant.recorded for variant in plan.variants)
    sentences = [] if has_log else shared_sentences(wordings)
    return Safeguards(sampled=sampled, briefing=briefing_of(plan, wordings, sentences))


def briefing_of(plan: Plan, wordings: Sequence[Template], sentences: Sequence[str]) -> Briefing:
    """Without the item's own text and context, which a judge is shown anyway."""
    places = plan.source.fields
    own = {places.get("question"), places.get("context")}
    further = {field for field, place in places.items() if place not in own}
    told = []
    for sentence in sentences:
        is_plain = not re.search(r"\{\{|\{%", FIELD.sub("", sentence))
        if is_plain and further.issuperset(FIELD.findall(sentence)):
            told.append(sentence)
    shown = further.intersection(*(fields_used(wording.text) for wording in wordings))
    shown -= {RECORDED_REPLY}
    shown -= {field for sentence in told for field in FIELD.findall(sentence)}
    shown -= {field for field in shown if plan.source.columns[places[field]] in plan.source.roles.options}
    return Briefing(sentences=told, fields=sorted(shown) if plan.source.roles.question else [])


def _is_sampled(model: Model) -> bool:
    """A model that reasons, or takes no temperature, samples its replies whatever was asked for."""
    unheeded = [*model.ignored_settings, *traits_of(model.traits_key).rejected]
    return model.temperature != 0 or model.reasons or "temperature" in unheeded
