"""The words round a prompt's history."""

from datetime import date

from workbench.experiments.design import Design
from workbench.runs.results.history import CheckHistory, CheckScore, History, Occasion, Shift
from workbench.starters.prompt_inputs import AddedInputs
from workbench.system.text.phrases import count, day, first_few, listing, quoted

_SHIFTS = {
    Shift.MODEL: "Other model",
    Shift.SERVED_MODEL: "New model",
    Shift.INPUTS: "Other inputs",
    Shift.SETUP: "Other setup",
}


def shift_in_short(occasion: Occasion) -> str:
    """The one that matters most."""
    return _SHIFTS[occasion.shifts[0]] if occasion.shifts else "Not taken" * (not occasion.was_taken)


def occasion_in_words(occasion: Occasion) -> str:
    served = listing(occasion.served)
    shifts = {
        Shift.MODEL: "That is another model than before.",
        Shift.SERVED_MODEL: f"Its provider now reports it as {served}.",
        Shift.INPUTS: "The inputs are not the same as before, which can move the scores by itself.",
        Shift.SETUP: "Its values, documents, tools or settings are not the same as before.",
    }
    when = day(date.fromtimestamp(occasion.when))
    said = f"Version {occasion.version} on {when}, with {occasion.model} on {count(occasion.inputs, 'input')}."
    return " ".join([said, *(shifts[shift] for shift in occasion.shifts)])


def score_in_short(check: CheckHistory, score: CheckScore) -> str:
    """A share is never rounded to all or to none."""
    if not check.scale.percent:
        return check.scale.mean(score.value)
    if 0 < score.value < 1:
        return f"{min(max(score.value, 0.01), 0.99):.0%}"
    return f"{score.value:.0%}"


def score_in_words(check: CheckHistory, score: CheckScore) -> str:
    replies = count(score.replies, "reply", "replies")
    said = f"{check.name}: {score_in_short(check, score)}, over {replies}."
    if check.is_pass_rate:
        said = f"{check.name}: {round(score.value * score.replies):,} of {replies} passed."
    if score.is_redefined:
        return f"{said} The measure or its judge changed, so this cannot be compared with the score before it."
    return said


def chart_key(history: History) -> str:
    said = []
    if any({Shift.INPUTS, Shift.SETUP} & set(occasion.shifts) for occasion in history.occasions):
        said.append("Dotted: other inputs or setup.")
    if any(score.is_redefined for check in history.checks for score in check.scores.values()):
        said.append("A gap: the measure or its judge changed.")
    if history.has_preferences:
        said.append("Which of two replies the judge preferred is in each run's results.")
    return " ".join(said)


def belongings_in_words(design: Design) -> str:
    parts = [count(len(design.all_measures()), "measure")]
    if design.documents:
        parts.append(first_few((document.name for document in design.documents), 2))
    if design.values:
        parts.append(count(len(design.values), "value"))
    if design.tools:
        parts.append(count(len(design.tools), "tool"))
    return ", ".join(parts)


def added_in_words(added: AddedInputs, prompt: str) -> str:
    total = count(added.total, "input")
    if not added.rows:
        return f"Nothing was added: “{prompt}” is already tested on this input."
    said = f"Added. “{prompt}” now has {total}."
    if added.lacks_last_reply:
        said += " The reply at its end was left out, since your prompt is to write that one."
    return f"{said} There is nothing yet under {quoted(added.unfilled)}." if added.unfilled else said
