"""The measures that belong to a saved prompt. Any run of it adds to them, and only its owner takes one away."""

from collections.abc import Mapping

from workbench.experiments.design import ChosenModel, Design
from workbench.experiments.design.features.equipment import equipment_of
from workbench.experiments.design.worksheets import find_worksheet
from workbench.grading import Measure, MeasureError
from workbench.runs.prompt_links import runs_of_prompt
from workbench.starters.found_checks import with_found_checks
from workbench.store import Workspace
from workbench.system import limits
from workbench.tasks.items import places_of_fields


def with_kept_measures(workspace: Workspace, prompt: int, design: Design) -> Design:
    """In place of the design's own, as far as they suit its data. A prompt that was never run has none."""
    kept = _kept(workspace, prompt)
    if kept is None:
        return design
    judge = design.judge or kept.judge
    taken = [measure.name for measure in design.but(measures=[]).all_measures()]
    measures = []
    for measure in kept.measures:
        can_be_judged = judge is not None or not measure.judge_calls
        if measure in design.measures or (
            measure.name not in taken and can_be_judged and _suits(workspace, measure, design)
        ):
            measures.append(measure)
    places = {measure.name: place for place, measure in enumerate(design.measures)}
    measures.sort(key=lambda measure: places.get(measure.name, len(places)))
    measures = measures[: limits.MEASURES - len(taken)]
    if not measures and not taken:
        return design
    has_main = design.main_measure in (*taken, *(measure.name for measure in measures))
    design = design.but(measures=measures, main_measure=design.main_measure if has_main else None)
    return design.but(judge=judge) if design.needs_judge else design


def _kept(workspace: Workspace, prompt: int) -> Design | None:
    """A run that lacks a measure takes it away only if its design once had it."""
    kept = None
    once_had: dict[int, set[str]] = {}  # the measures' names, by design
    for asked in reversed(list(runs_of_prompt(workspace, prompt))):
        plan = asked.plan
        judge = ChosenModel(model=plan.judge) if plan.judge else None
        own = with_found_checks(workspace, asked.run.id, Design(measures=plan.measures, judge=judge))
        settled = {measure.name for measure in own.measures}
        if plan.design is not None:
            origin = find_worksheet(workspace, plan.design)
            settled |= once_had.get(plan.design, set()) | set(origin.held_measures if origin else ())
            once_had[plan.design] = settled
        definitions = list(map(_definition, own.measures))
        earlier = kept or Design()
        others = [old for old in earlier.measures if old.name not in settled and _definition(old) not in definitions]
        kept = Design(measures=[*own.measures, *others], judge=own.judge or earlier.judge)
    return kept


def _definition(measure: Measure) -> Mapping[str, object]:
    return measure.model_dump(exclude={"name", "must_pass"})


def _suits(workspace: Workspace, measure: Measure, design: Design) -> bool:
    """One from another experiment may need a column, a tool or a follow-up that this one lacks."""
    if measure.needs_follow_up and not design.follow_up:
        return False
    data = workspace.datasets.find(design.dataset)
    if data is None:
        return True
    try:
        measure.check(places_of_fields(data.body.columns, data.body.roles))
        measure.check_equipment(equipment_of(design, design.variants, data.body.roles))
    except MeasureError:
        return False
    return True
