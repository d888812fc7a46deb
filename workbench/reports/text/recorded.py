"""The words for a variant that is no prompt, but the replies that a log has."""

from workbench.experiments.plan import Plan
from workbench.grading.judged import Judged
from workbench.system.phrases import listing

THE_LOG = "the recorded replies"
NO_PROMPT = "There is no prompt: these are the replies that the log has."


def notes_on_the_log(plan: Plan) -> list[str]:
    names = [f"“{variant.name}”" for variant in plan.variants if variant.recorded]
    if not names:
        return []
    notes = [
        f"{listing(names)} stands for the replies that the log has. They were written at another time, perhaps by "
        "another model or a person, and what they cost is not known."
    ]
    is_judged = any(rated.judge and isinstance(rated.measure, Judged) for rated in plan.rated_measures)
    if is_judged and plan.briefing.sentences:
        notes.append(
            "The judge holds the recorded replies to your prompt's instructions too, "
            "which whoever wrote them may not have had."
        )
    return notes
