"""What is best done after reading a finding."""

from dataclasses import dataclass
from enum import Enum

from workbench.reports.advising import advice_on
from workbench.runs.results import Results


class Step(Enum):
    """The value is what its button says."""

    SETTLE = "Settle the replies in doubt"
    ASK_PEOPLE = "Have people rate a sample"
    ADD_ITEMS = "Add more items"
    RUN_AGAIN = "Change it and run again"
    ANOTHER_MODEL = "Run it on another model"
    IMPROVE = "Improve the best prompt"
    CHEAPER_MODEL = "Try a cheaper model"
    SAVE_SUMMARY = "Save a one-page summary"
    WRITE_UP = "Save it as a Word document"


@dataclass(frozen=True, slots=True)
class NextSteps:
    best: Step
    why: str
    others: list[Step]


def next_steps(results: Results) -> NextSteps | None:
    """None while the run still goes."""
    if results.provisional:
        return None
    best, why = _best(results)
    return NextSteps(best, why, [step for step in _usual(results) if step is not best])


def _best(results: Results) -> tuple[Step, str]:
    main = results.measures[0]
    plan = results.plan
    if plan is None:
        return Step.WRITE_UP, "The document has the tests, the tables and the charts."
    if plan.package:
        return Step.ANOTHER_MODEL, "See whether the same holds for a model that you use."
    if plan.main.measure.by_people and not main.people:
        return Step.ASK_PEOPLE, "There is no finding until people have rated the replies."
    if main.readings and main.readings.decide_the_verdict and not plan.was_read_by_older_rules:
        return Step.SETTLE, "The verdict hangs on replies whose answer was hard to read."
    if len(results.analysis.variants) < 2:
        return Step.RUN_AGAIN, "Add a second wording, to have something to compare."
    if not _is_clear(results):
        if plan.items < plan.source.usable:
            return Step.ADD_ITEMS, f"{plan.source.usable - plan.items:,} of your items are unused, and may settle it."
        return Step.RUN_AGAIN, "More items, or wordings that differ more, would give a clearer answer."
    if results.needs_deciding:
        return Step.SAVE_SUMMARY, "It has the decision and its reasons, to show to a colleague."
    if plan.main.judge and not main.people:
        return Step.ASK_PEOPLE, "A model gave these scores. People's ratings of a sample show whether it was right."
    if Step.IMPROVE in _usual(results) and not results.analysis.wordings:
        return Step.IMPROVE, "Tonebench can search for a still better wording, and test it on fresh items."
    return Step.WRITE_UP, "The document has the method, the tests, the tables and the charts."


def _is_clear(results: Results) -> bool:
    if results.needs_deciding:
        return any(advice.is_clear for advice in advice_on(results))
    return any(finding.found for finding in results.measures[0].findings)


def _usual(results: Results) -> list[Step]:
    """What is always worth offering for a run of this kind."""
    if results.run is None:
        return []
    if results.compares_models:
        return [Step.SAVE_SUMMARY, Step.RUN_AGAIN]
    if results.needs_deciding:
        return [Step.SAVE_SUMMARY, Step.RUN_AGAIN, Step.IMPROVE, Step.CHEAPER_MODEL]
    return [Step.IMPROVE] if results.analysis.setting.question == "baseline" else [Step.WRITE_UP]
