"""The words for outcomes that have no right answer: the shares of categories, and stated numbers."""

from collections.abc import Sequence

import numpy as np

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import PairClaim
from workbench.analysis.shares import ShareTest
from workbench.analysis.values import Direction
from workbench.reports.text.claims.pairs import on_main
from workbench.runs.results import Results
from workbench.system.text.phrases import listing, p_is


def has_no_right_answer(analysis: Analysis) -> bool:
    setting = analysis.setting
    return setting.direction is Direction.NEITHER and bool(setting.category or setting.scale.is_stated)


def side_by_side(claim: PairClaim) -> str:
    """The two means, and how far apart they may really be."""
    comparison = claim.main.comparison
    analysis = claim.main.evidence.analysis
    scale = analysis.scale
    if claim.is_in_doubt or comparison.interval is None or comparison.mean is None or comparison.baseline_mean is None:
        return on_main(claim)
    own, theirs = scale.mean(comparison.mean), scale.mean(comparison.baseline_mean)
    bounds = f"{scale.points(comparison.interval.low)} to {scale.points(comparison.interval.high)}"
    return (
        f"{own} with {claim.variant}, and {theirs} with {claim.baseline}: "
        f"a difference of {scale.amount(comparison.mean - comparison.baseline_mean)} "
        f"({analysis.interval_name} {bounds})."
    )


def elsewhere(results: Results, model: str) -> str:
    """The other outcomes that differ, which a headline about the main one must not hide."""
    main = results.measures[0]
    names = []
    for measure in results.measures[1:]:
        if not has_no_right_answer(measure.analysis) or measure in results.shares_with(main):
            continue
        if any(claim.model == model and claim.stands for claim in results.claims_on(measure)):
            names.append(f"“{measure.rated.source.name if measure.rated else measure.name}”")
    return f"There is a clear difference on {listing(dict.fromkeys(names))}." if names else ""


def what_differs(claims: Sequence[PairClaim], analysis: Analysis) -> list[str]:
    """A sentence for each side, of the claims that stand."""
    category = analysis.setting.category
    said = []
    for is_above in (True, False):
        names = [claim.variant for claim in claims if ((claim.main.comparison.difference or 0) > 0) == is_above]
        if not names:
            continue
        between = f"with {listing(names)} than with {analysis.baseline}"
        if category:
            said.append(f"“{analysis.measure}” came {'more' if is_above else 'less'} often {between}.")
        else:
            said.append(f"“{analysis.measure}” was {'higher' if is_above else 'lower'} {between}.")
    return said


def nothing_differs(claims: Sequence[PairClaim], analysis: Analysis) -> str:
    """No difference is called too small to matter, since only the user knows what matters here."""
    name = analysis.measure.removesuffix(f": {analysis.setting.category}")
    others = claims[0].variant if len(claims) == 1 else f"any other {analysis.setting.compared}"
    return f"“{name}” does not clearly differ between {analysis.baseline} and {others}."


def medians(claim: PairClaim) -> str:
    """Over the same items as the means."""
    evidence = claim.main.evidence
    baseline, own = np.median(evidence.sample(claim.model, claim.main.comparison.weights).scores, axis=0)
    scale = evidence.analysis.scale
    return f"The medians are {scale.mean(own)} and {scale.mean(baseline)}."


def joint_test(test: ShareTest) -> str:
    return f"{joint_verdict(test)} (corrected p {p_is(test.p_adjusted)})."


def joint_verdict(test: ShareTest) -> str:
    differ = "differ" if test.found else "do not clearly differ"
    return f"Taken together, the shares {differ} between {test.baseline} and {test.variant}"


def outcome_methods(results: Results) -> list[str]:
    """For the methods paragraph."""
    said = []
    if any(measure.joint_tests for measure in results.measures):
        said.append(
            "Whether the shares of a measure's categories differed at all was tested first, by swapping the two "
            "variants within items. Each share was then tested, and the shares were corrected together (Holm, 1979), "
            "without those that no reply chose, and with two that add up to all replies counted as one. No share's "
            "adjusted p-value is below that of the first test."
        )
    if any(measure.analysis.scale.is_stated for measure in results.measures):
        said.append("Stated numbers were compared by their paired mean difference, with the medians beside it.")
    return said
