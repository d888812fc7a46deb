"""The words for how a prompt does against itself in earlier runs. They have no term of statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from workbench.analysis.values import ALPHA
from workbench.grading import Check
from workbench.reports.text.history.one_prompt import one_prompt_in_words
from workbench.runs.results import Change, Results
from workbench.system.text.phrases import count, day, first_few, listing, moment

_MOST_NAMED = 3
_MOST_MISSING = 0.1  # of the items, for no change to be taken as good news
_NOTHING_SHARED = "Nothing can be compared yet: no earlier run has a score for these inputs on these measures."
_ONLY_PICKS = "A judge's pick between prompts cannot show whether one of them changed. Check one prompt by itself."
_UNDER_WAY = "The verdict comes once every reply is in."


@dataclass(frozen=True, slots=True)
class Account:
    """What came of one prompt with one model."""

    model: str
    headline: str
    details: list[str]
    told: Sequence[Change] = ()  # the clear ones that the headline is about

    @property
    def is_an_alarm(self) -> bool:
        return any(change.is_worse for change in self.told)


def accounts_of(results: Results) -> list[Account]:
    """Those that do worse come first. A comparison has only those."""
    plan = results.plan
    if plan is None:
        return []
    if results.provisional:
        return [Account("", _UNDER_WAY, [])] if is_one_prompt_checked(results) else []
    by_subject: dict[object, list[Change]] = {}
    for change in results.changes:
        by_subject.setdefault(change.now, []).append(change)
    accounts = sorted(
        map(_account, by_subject.values()), key=lambda account: (not account.is_an_alarm, not account.told)
    )
    if not plan.is_recheck:
        alarms = [account for account in accounts if account.is_an_alarm]
        if alarms or not is_one_prompt_checked(results):
            return alarms
        headline, *details = one_prompt_in_words(results)
        return [Account(plan.models[0].label, headline, details)]
    has_only_picks = len(plan.variants) > 1 and all(measure.against_baseline for measure in plan.all_measures())
    return accounts or [Account("", _ONLY_PICKS if has_only_picks else _NOTHING_SHARED, [])]


def alarms_in(results: Results) -> list[str]:
    return [" ".join([account.headline, *account.details]) for account in accounts_of(results) if account.is_an_alarm]


def is_one_prompt_checked(results: Results) -> bool:
    """If so, how it does against itself, or else on its rules, is the run's whole finding."""
    plan = results.plan
    if plan is None or len(results.analysis.variants) != 1:
        return False
    return plan.is_recheck or (plan.tests_one_prompt and bool(plan.prompt_versions))


def is_of_one_prompt(results: Results) -> bool:
    """Whether its reader looks after one prompt, and is not choosing among wordings."""
    return len(results.analysis.variants) == 1 and (is_one_prompt_checked(results) or results.needs_deciding)


def lacks_too_many(change: Change) -> bool:
    return change.missing > _MOST_MISSING * (change.missing + change.comparison.n)


def since(change: Change) -> str:
    """With the time of day, if that is all that tells the two runs apart."""
    then = date.fromtimestamp(change.when)
    return moment(change.when) if then == date.fromtimestamp(change.now.run.created) else day(then)


def judge_change(changes: Sequence[Change]) -> str:
    """Empty unless the judge clearly scores the last run's replies otherwise than it did. An older change was told."""
    moved = [change for change in changes if change.has_the_judge_moved and change.is_since_last]
    if not moved:
        return ""
    lead, *others = moved
    shift = lead.judges_shift
    assert shift
    how = "changed"
    if shift.gain:
        how = "become stricter" if shift.gain < 0 else "become milder"
    before, now = before_and_now(replace(lead, shift=shift))
    said = f"The judge has {how} on “{lead.rated.name}”: for the very same replies, {before} then, and {now} now."
    if others := [change for change in others if change.rated != lead.rated]:
        said += f" It has also changed on {_measures(others)}."
    return f"{said} The comparison is fair, since this check judged both the old replies and the new."


def before_and_now(change: Change, *, by_passes: bool = False) -> tuple[str, str]:
    """A check is told by its failures, unless it stands beside a bar that shows the passes."""
    comparison = change.comparison
    means = comparison.baseline_mean or 0, comparison.mean or 0
    measure = change.rated.measure
    if isinstance(measure, Check) and measure.failing_score is not None and _is_one_reply_an_item(change):
        failed = [round(comparison.n * abs(1 - measure.failing_score - mean)) for mean in means]
        if by_passes:
            passed = [comparison.n - number for number in failed]
            return f"{passed[0]:,} of {comparison.n:,} passed", f"{passed[1]:,} of {comparison.n:,} passed"
        return f"{failed[0]:,} of {comparison.n:,} failed", f"{failed[1]:,} of {comparison.n:,} failed"
    scale = change.shift.analysis.scale
    return scale.mean(means[0]), scale.mean(means[1])


def _is_one_reply_an_item(change: Change) -> bool:
    return all(plan.repeats == 1 and not plan.later_turns for plan in (change.now.plan, change.before.plan))


def _account(changes: Sequence[Change]) -> Account:
    now = changes[0].now
    model = now.answering.label
    name = f"{now.name} with {model}" if len(now.plan.models) > 1 else now.name
    told = _telling(changes)
    if not told:
        return Account(model, _steady(name, changes), _what_could_hide(changes))
    details = [_in_figures(change) for change in told[:_MOST_NAMED]]
    lead = told[0]
    if not lead.is_since_last and not lead.rated.measure.against_baseline:
        details.append(_against_the_last(lead, changes))
    others = [change for change in changes if change.is_clear and change.shift.gain > 0 > lead.shift.gain]
    others = [change for change in others if change.rated not in [own.rated for own in told]]
    if others:
        details.append(f"It does better on {_measures(others)}.")
    details += filter(None, [judge_change(changes), _missing(changes)])
    return Account(model, _changed(name, told), details, told)


def _telling(changes: Sequence[Change]) -> list[Change]:
    """Losses before gains, what is surely the replies' before what may be the judge's, and the news first."""

    def kind(change: Change) -> tuple[object, ...]:
        gain = change.shift.gain
        return gain >= 0, gain == 0, change.may_be_the_graders, not change.is_since_last, -change.when

    clear = [change for change in changes if change.is_clear]
    first = min(map(kind, clear), default=None)
    return sorted((change for change in clear if kind(change) == first), key=lambda change: change.comparison.p or 0)


def _changed(name: str, told: Sequence[Change]) -> str:
    lead = told[0]
    side = lead.shift.analysis.setting.side(lead.comparison.difference or 0) if lead.shift.gain else "otherwise"
    how = f"{side} on {_measures(told)} than on {since(lead)}"
    grader = "the judge" if lead.rated.judge else "the grading"
    if all(change.is_the_graders for change in told):
        return f"{name} now scores {how}, but it is {grader} that changed: the same replies get other scores."
    if lead.may_be_the_graders and lead.rated.judge:
        return f"{name} now scores {how}. Either its replies or the judge changed, and Check again can tell which."
    if lead.may_be_the_graders:
        return f"{name} now scores {how}, but the grading changed too, so the replies may not have."
    return f"{name} now {'does' if lead.shift.gain else 'scores'} {how}. {_cause(lead)}"


def _cause(change: Change) -> str:
    if not change.before.is_same_prompt and change.has_another_model:
        return f"Both the prompt and {_model_change(change)}, so either may be why."
    if not change.before.is_same_prompt:
        return "The prompt was changed since, so that may be why."
    if change.has_another_model:
        return f"The prompt is the same, but {_model_change(change)}."
    return "The prompt is the same, and so is the model's name."


def _model_change(change: Change) -> str:
    names = change.served_before, change.served_now
    if names[0] == names[1] or not all(names):
        names = (change.before.answering.model,), (change.now.answering.model,)
    if names[0] != names[1]:
        return f"the model changed (from {first_few(names[0], 2)} to {first_few(names[1], 2)})"
    return "the model's settings changed" if not change.before.is_same_model else "the model's name changed"


def _steady(name: str, changes: Sequence[Change]) -> str:
    last = max(changes, key=lambda change: change.when)
    if any(map(lacks_too_many, changes)):
        return f"No verdict yet on {name}: too many of its replies have no score."
    said = f"No clear change in how {name} does since {since(last)}"
    if not last.before.is_same_prompt:
        return (
            f"{said}, although {'both the prompt and the model' if last.has_another_model else 'the prompt'} changed."
        )
    return f"{said}, although {_model_change(last)}." if last.has_another_model else f"{said}."


def _what_could_hide(changes: Sequence[Change]) -> list[str]:
    said = [judge_change(changes), _missing(changes)]
    suspects = [change for change in changes if change.shift.gain < 0 and (change.comparison.p or 0) < ALPHA]
    if suspects:
        suspect = min(suspects, key=lambda change: change.comparison.p or 0)
        said.append(f"{_in_figures(suspect)} That looks worse, but luck does as much now and then.")
    scored = [change for change in changes if change.comparison.n]
    if not scored:
        return list(filter(None, said))
    widest = max(scored, key=lambda change: change.shift.hidden_loss)
    scale = widest.shift.analysis.scale
    loss = widest.shift.hidden_loss * scale.span
    if not scale.is_nothing(loss):
        inputs = count(widest.comparison.n, "reply", "replies") if widest.now.plan.fixed_items else ""
        inputs = inputs or count(widest.comparison.n, "input")
        said.append(f"With {inputs}, a loss of up to {scale.amount(loss)} on “{widest.rated.name}” could go unseen.")
    return list(filter(None, said))


def _missing(changes: Sequence[Change]) -> str:
    worst = max(changes, key=lambda change: change.missing)
    if not worst.missing:
        return ""
    inputs = count(worst.missing + worst.comparison.n, "input")
    return f"“{worst.rated.name}” has no score for {worst.missing:,} of {inputs}, which are left out."


def _against_the_last(change: Change, changes: Sequence[Change]) -> str:
    last = next((other for other in changes if other.is_since_last and other.rated == change.rated), None)
    if last is None:
        return ""
    if last.is_clear:
        return f"It has come part of the way back since {since(last)}."
    return f"There is no clear change since {since(last)}, so it came earlier, or by degrees."


def _in_figures(change: Change) -> str:
    before, now = before_and_now(change)
    if change.rated.measure.against_baseline:
        old = f"{len(change.shift.fallen):,} of {count(change.comparison.n, 'input')}"
        return f"The judge prefers the old reply for {old}, and the new one for {len(change.shift.risen):,}."
    return f"On “{change.rated.name}”, {before} then, and {now} now."


def _measures(changes: Sequence[Change]) -> str:
    names = list(dict.fromkeys(f"“{change.rated.name}”" for change in changes))
    more = len(names) - _MOST_NAMED
    return listing([*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names)
