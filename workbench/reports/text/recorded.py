"""The words for a variant that is no prompt, but the replies that a log has."""

from workbench.experiments.plan import Plan
from workbench.system.text.phrases import listing

THE_LOG = "the recorded replies"
NO_PROMPT = "There is no prompt: these are the replies that the log has."


def notes_on_the_log(plan: Plan) -> list[str]:
    names = [f"“{variant.name}”" for variant in plan.variants if variant.recorded]
    if not names:
        return []
    return [
        f"{listing(names)} stands for the replies that the log has. They were written at another time, perhaps by "
        "another model or a person, and what they cost is not known."
    ]
