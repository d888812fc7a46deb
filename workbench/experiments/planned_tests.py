"""The tests that a plan will make, to which a hypothesis can be tied."""

from workbench.analysis.setting import PlannedEffect
from workbench.analysis.values import EffectKind
from workbench.experiments.design.registered_plan import PlannedTest
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.system.text.personal_paths import without_folder


def compared_and_held_fixed(plan: Plan) -> tuple[list[str], list[str]]:
    """The variants and the models, or the other way round where models are compared. As a package will name them."""
    variants = [variant.name for variant in plan.variants]
    models = [without_folder(model.label) for model in plan.models]
    return (models, variants) if plan.compares_models else (variants, models)


def planned_tests(plan: Plan, rated: RatedMeasure) -> list[PlannedTest]:
    """The question's own effects come first. One that only describes the others answers no hypothesis."""
    compared, held_fixed = compared_and_held_fixed(plan)
    setting = plan.setting(rated)
    question = plan.question
    tests = []
    for effect in (*question.effects(compared, setting), *question.between_models(held_fixed, setting)):
        if not effect.describes:
            weights = weights_of(effect)
            tests.append(PlannedTest(measure=rated.name, effect=effect.kind, factors=effect.factors, weights=weights))
    for baseline, variant in question.pairs(compared, compared[0]):
        tests.append(PlannedTest(measure=rated.name, weights={baseline: -1, variant: 1}))
    return tests


def weights_of(effect: PlannedEffect) -> dict[str, float]:
    """Empty for a test that has no direction."""
    has_direction = len(effect.contrasts) == 1 and effect.kind is not EffectKind.BETWEEN_MODELS
    return dict(effect.contrasts[0]) if has_direction else {}
