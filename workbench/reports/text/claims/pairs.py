"""A variant against the baseline in words, with no term of statistics."""

from workbench.analysis.claims import Better, NoWorse, PairClaim
from workbench.analysis.second_views.pairs import Pairs
from workbench.analysis.standing import Standing
from workbench.analysis.values import Failures
from workbench.reports.text.claims.evidence import either_way
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count, listing

_OFTEN = 0.1  # of the replies, for a rule that both prompts break to be news


def on_main(claim: PairClaim) -> str:
    """The main measure's figures. Where a challenge took its gain away, they are only quoted."""
    main = claim.main
    comparison = main.comparison
    if not comparison.n:
        whose = " from the judge" if main.evidence.judge else ""
        return f"{claim.variant} has no scores on “{main.measure}”{whose}."
    if main.evidence.is_preference:
        return f"{claim.variant} {_preferred(main)}."
    setting = main.evidence.analysis.setting
    side = setting.side(comparison.difference or 0)
    on_measure = f"on “{main.measure}” ({means(main)})"
    if claim.is_in_doubt:
        return f"As scored so far, {claim.variant} has {means(main)} on “{main.measure}”."
    if comparison.found:
        return f"{claim.variant} is clearly {side} {on_measure}."
    if isinstance(claim, Better | NoWorse):
        return f"{claim.variant} is no worse {on_measure}."
    if comparison.interval and comparison.interval.holds_zero:
        possible = either_way(comparison.interval, main.evidence.analysis)
        return f"{claim.variant} is not clearly different {on_measure}: it could be {possible}."
    if setting.scale.is_nothing(comparison.difference or 0):
        return f"{claim.variant} scores the same so far {on_measure}."
    return f"{claim.variant} looks {side} {on_measure}, but that could be luck."


def other_gains(claim: PairClaim) -> str:
    gains = [f"“{other.measure}”" for other in claim.others if other.is_better and not other.is_by_order]
    return f"It is clearly better on {listing(gains)}." if gains else ""


def rule_mended(claim: PairClaim) -> str:
    """The rule that the variant keeps best against the baseline, if it clearly keeps any better."""
    mended = [rule for rule in _rules(claim) if rule.is_better]
    if not mended:
        return ""
    return f"{claim.variant} {loss(max(mended, key=lambda rule: rule.gain))}."


def rule_broken_by_both(claim: PairClaim) -> str:
    """The worst of them. No choice between the two would mend it."""

    def lesser_share(rule: Standing) -> float:
        return min(own.failed / max(1, own.replies) for own in (rule.failures, rule.baseline_failures))

    rules = [rule for rule in _rules(claim) if lesser_share(rule) >= _OFTEN and not rule.comparison.found]
    if not rules:
        return ""
    worst = max(rules, key=lesser_share)
    return (
        f"Both often fail “{worst.measure}”: {claim.baseline} in {_share(worst.baseline_failures)}, "
        f"and {claim.variant} in {_share(worst.failures)}."
    )


def _rules(claim: PairClaim) -> list[Standing]:
    rules = [other for other in claim.others if other.evidence.must_pass and other.comparison.n]
    return [rule for rule in rules if rule.evidence.failures and not rule.evidence.overruled]


def loss(standing: Standing) -> str:
    """For after a variant's name."""
    if standing.evidence.is_preference:
        return _preferred(standing)
    if not standing.evidence.failures or standing.evidence.overruled:
        return f"does worse on “{standing.measure}” ({means(standing)})"
    own = standing.failures
    baseline = standing.baseline_failures
    theirs = f"{baseline.failed:,}" if baseline.failed else "none"
    if baseline.failed and baseline.replies != own.replies:
        theirs = _share(baseline)
    return f"fails “{standing.measure}” in {_share(own)}, and {standing.comparison.baseline} in {theirs}"


def means(standing: Standing) -> str:
    """Both over the items that the two have a score on."""
    scale = standing.evidence.analysis.scale
    comparison = standing.comparison
    if comparison.mean is None or comparison.baseline_mean is None:
        difference = comparison.difference or 0
        gap = f"{scale.amount(abs(difference))} {'more' if difference >= 0 else 'less'}"
        if scale.is_nothing(difference):
            return f"the same as {comparison.baseline}, by people's ratings"
        return f"{gap} than {comparison.baseline}, by people's ratings"
    return f"{scale.mean(comparison.mean)} against {scale.mean(comparison.baseline_mean)} for {comparison.baseline}"


def wins_and_losses(pairs: Pairs) -> str:
    """For after a variant's name."""
    wins, ties, losses = (f"{number:,}" if number else "none" for number in (pairs.wins, pairs.ties, pairs.losses))
    return f"won {wins}, tied {ties} and lost {losses}"


def _preferred(standing: Standing) -> str:
    if not standing.pairs:
        return _share_preferred(standing)
    comparison = standing.comparison
    said = f"{wins_and_losses(standing.pairs)} against {comparison.baseline} on “{standing.measure}”"
    if comparison.found or comparison.interval is None:
        return said
    if standing.rules_out_a_loss:
        return f"{said}, and is very unlikely to be worse by enough to matter"
    return f"{said}, which does not show that either is better"


def _share_preferred(standing: Standing) -> str:
    """People's ratings give an estimate, and no counts. A tie counts half, so the two sides add up to all cases."""
    comparison = standing.comparison
    share = min(1, max(0, 0.5 + (comparison.difference or 0)))
    only = "only " if standing.is_worse else ""
    said = f"is preferred in {only}{percent(share)} of cases on “{standing.measure}”"
    if standing.evidence.overruled:
        said += ", as corrected by people"
    said += ", with ties shared evenly"
    if comparison.found or comparison.interval is None:
        return said
    low, high = (min(1, max(0, 0.5 + end)) for end in comparison.interval)
    if standing.rules_out_a_loss:
        return f"{said}, and is very unlikely to be under {percent(low)}"
    return f"{said}, but over many more inputs that could be anywhere from {percent(low)} to {percent(high)}"


def _share(failures: Failures) -> str:
    return f"{failures.failed:,} of {count(failures.replies, 'reply', 'replies')}"
