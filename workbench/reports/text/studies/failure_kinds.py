"""The kinds of failure in words."""

from workbench.experiments.plan import Plan
from workbench.grading import Check
from workbench.grading.accuracy import Accuracy
from workbench.reports.text.trial_words import reasons_in_words, score_words
from workbench.studies.failures.failures import Failure
from workbench.studies.failures.kinds import FailureKind, FailureKinds, Ground
from workbench.system.text.phrases import count, listing, shorten

_QUOTED = 3  # reasons in a check's question
_NAMING = 3  # words in a check's name
_LEADS = (
    "These kinds were found by looking at the failures, so they are leads, not findings. Other inputs can test one."
)


def kind_name(kind: FailureKind) -> str:
    measure = kind.rated.measure
    words = listing(kind.words, "or")
    if kind.is_a_pattern and words:
        name = f"{'Reasons' if kind.ground is Ground.REASON else 'Inputs'} that mention {words}"
        return f"Fails “{measure.name}”: {name[0].lower()}{name[1:]}" if measure.must_pass else name
    if kind.ground is Ground.REMAINDER:
        return f"Fails “{measure.name}” in other ways"
    if kind.ground is Ground.UNREADABLE:
        return "No answer that could be read"
    if isinstance(measure, Accuracy):
        return "Wrong answer"
    if measure.against_baseline:
        return f"Lost on “{measure.name}”"
    return f"Fails “{measure.name}”" if isinstance(measure, Check) else f"Rated poorly on “{measure.name}”"


def kind_origin(kind: FailureKind, *, has_checks: bool) -> str:
    """Empty where its name says it all."""
    if kind.ground is Ground.REASON:
        return f"The judge of “{kind.rated.name}” gave similar reasons."
    if kind.ground is Ground.MEASURE and kind.rated.measure.against_baseline and has_checks:
        return "Replies that also failed a check are counted under that check."
    if kind.ground is Ground.INPUT:
        return f"Such inputs failed on “{kind.rated.name}” more often than the others."
    return ""


def reason_for(plan: Plan, kind: FailureKind, failure: Failure) -> str:
    """The judge's, else what the grader read."""
    if failure.is_the_baselines_loss and failure.reason:  # it stood first when the winner stood second
        return reasons_in_words(kind.rated.measure, failure.trial.score(kind.rated.key).judgments[::-1])
    words = score_words(plan, kind.rated, failure.trial)
    return (failure.reason and words.reasons) or words.detail


def check_name(kind: FailureKind) -> str:
    words = ", ".join(kind.words[:_NAMING])
    return f"No fault like: {words}" if kind.ground is Ground.REASON else f"Handles: {words}"


def check_question(plan: Plan, kind: FailureKind) -> str:
    if kind.ground is Ground.INPUT:
        topic = ", ".join(kind.words)
        return f"Is the reply right and complete? Say yes also if the input is about none of these: {topic}."
    reasons = dict.fromkeys(shorten(reason_for(plan, kind, failure), 200) for failure in kind.examples(_QUOTED))
    quoted = " ".join(f"“{reason}”" for reason in reasons)
    return f"Is the reply free of the kind of fault that these notes on other replies describe? {quoted}"


def failures_headline(found: FailureKinds, commonest: str) -> str:
    has_losses = any(kind.rated.measure.against_baseline for kind in (*found.kinds, *found.rest))
    failures = f"{count(found.replies, 'reply', 'replies')} {'failed or lost' if has_losses else 'failed'}"
    if not found.failures:
        return "No reply that has a score has failed."
    if not found.patterns and len(found.kinds) == 1:
        return f"{failures}. They fall into no distinct kinds." if found.replies > 1 else f"{failures}."
    largest = len({failure.reply for failure in found.kinds[0].failures})
    return f"{failures}. The largest kind has {largest:,}: {commonest}"


def failures_caution(found: FailureKinds) -> str:
    said = [_LEADS] if found.patterns else []
    if found.sample:
        said.append(f"The counts are for a random {found.sample:,} of the run's inputs.")
    return " ".join(said)
