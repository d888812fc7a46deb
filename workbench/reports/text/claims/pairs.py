"""A variant against the baseline in words, with no term of statistics."""

from collections.abc import Sequence

from workbench.analysis.claims import Better, Differs, NoWorse, PairClaim, Ranking, Verdict, Worse
from workbench.analysis.standing import Failures, Standing
from workbench.analysis.values import Analysis, Direction
from workbench.system.phrases import count, listing


def decision_headline(claims: Sequence[PairClaim], narrowed: str) -> str:
    """What to do, with one model. `narrowed` is the headline of the claim that a challenge left, if there is one."""
    baseline = claims[0].baseline
    better = [claim.variant for claim in claims if claim.verdict is Verdict.BETTER]
    if len(better) == 1:
        return f"Use {better[0]}."
    if better:
        return f"Use {listing(better, 'or')}: each is better than {baseline}."
    if no_worse := [claim.variant for claim in claims if claim.verdict is Verdict.NO_WORSE]:
        return f"{listing(no_worse, 'or')} will do as well as {baseline}."
    if all(claim.verdict in (Verdict.WORSE, Verdict.BREAKS_A_RULE) for claim in claims):
        worse = f"{listing(claim.variant for claim in claims)} did worse on “{claims[0].main.measure}”."
        return f"Keep {baseline}: {narrowed or worse}"
    return narrowed or f"No clear reason yet to leave {baseline}."


def study_headline(claims: Sequence[PairClaim], narrowed: str, on_measure: str) -> str:
    """What was found, with one model."""
    analysis = claims[0].main.evidence.analysis
    setting = analysis.setting
    verb = "scored" if setting.direction is Direction.NEITHER else "did"
    good = setting.gain(1) or 1
    sides = setting.side(good), setting.side(-good)
    standing = [claim for claim in claims if claim.stands and isinstance(claim, Better | Worse | Differs)]
    said = []
    for side in sides:
        names = [claim.variant for claim in standing if setting.side(claim.main.comparison.difference or 0) == side]
        if names:
            said.append(f"{listing(names)} {verb} {side} than {analysis.baseline}{on_measure}.")
    matters = setting.smallest * analysis.scale.span
    if said and all(claim.main.comparison.within(matters) for claim in standing):
        said.append("The difference is too small to matter.")
    if said or narrowed:
        return " ".join([*said, narrowed]).strip()
    if all(claim.main.comparison.within(matters) for claim in claims):
        return f"No {_compared(analysis)} differs from {analysis.baseline} by enough to matter{on_measure}."
    return f"No {_compared(analysis)} is clearly {' or '.join(sides)} than {analysis.baseline}{on_measure}."


def ranking_headline(claim: Ranking, analysis: Analysis, on_measure: str) -> str:
    setting = analysis.setting
    compared = _compared(analysis)
    verb = "scored" if setting.direction is Direction.NEITHER else "did"
    if not claim.clear:
        return f"No pair of {compared}s differs clearly{on_measure}."
    if claim.winner:
        rivals = [name for name in claim.among if name != claim.winner]
        others = rivals[0] if len(rivals) == 1 else f"every other {compared}"
        return f"{claim.winner} {verb} {setting.side(setting.gain(1) or 1)} than {others}{on_measure}."
    if claim.loser:
        return f"{claim.loser} {verb} {setting.side(-(setting.gain(1) or 1))} than every other {compared}{on_measure}."
    differ = "differs" if claim.clear == 1 else "differ"
    pairs = f"{claim.clear:,} of {claim.pairs:,} pairs"
    return f"{pairs} {differ} clearly{on_measure}, but no {compared} beats all the others."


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
    if comparison.interval and comparison.interval.low < 0 < comparison.interval.high:
        low, high = comparison.interval
        scale = setting.scale
        possible = f"{scale.amount(-low)} {setting.side(low)} or {scale.points(high)} {setting.side(high)}"
        return f"{claim.variant} is not clearly different {on_measure}: it could be up to {possible}."
    return f"{claim.variant} looks {side} {on_measure}, but that could be luck."


def other_gains(claim: PairClaim) -> str:
    gains = [f"“{other.measure}”" for other in claim.others if other.is_better and not other.is_by_order]
    return f"It is clearly better on {listing(gains)}." if gains else ""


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
        return f"{gap} than {comparison.baseline}, by people's ratings"
    return f"{scale.mean(comparison.mean)} against {scale.mean(comparison.baseline_mean)} for {comparison.baseline}"


def _preferred(standing: Standing) -> str:
    """A tie counts half, so the two sides' shares add up to all cases."""
    comparison = standing.comparison
    share = 0.5 + (comparison.difference or 0)
    only = "only " if standing.is_worse else ""
    said = f"is preferred in {only}{share:.0%} of cases on “{standing.measure}”"
    if standing.evidence.overruled:
        said += ", as corrected by people"
    if (pairs := standing.pairs) and pairs.ties:
        said += f" if ties count half (it wins {pairs.wins:,}, ties {pairs.ties:,} and loses {pairs.losses:,})"
    if comparison.found or comparison.interval is None:
        return said
    low, high = (min(1, max(0, 0.5 + end)) for end in comparison.interval)
    if standing.rules_out_a_loss:
        return f"{said}, and is very unlikely to be under {low:.0%}"
    return f"{said}, but over many more inputs that could be anywhere from {low:.0%} to {high:.0%}"


def _share(failures: Failures) -> str:
    return f"{failures.failed:,} of {count(failures.replies, 'reply', 'replies')}"


def _compared(analysis: Analysis) -> str:
    if analysis.setting.across_models:
        return "model"
    return "variant" if analysis.wordings else "wording"
