"""The end of a search in words. Its one figure is that of the test on the sealed items."""

from dataclasses import dataclass

from workbench.analysis.claims import Better, PairClaim, Verdict
from workbench.experiments.checks.confounds import lost_rules_in_words
from workbench.reports.text.checks import checks_in_a_line
from workbench.reports.text.claims.pairs import on_main, wins_and_losses
from workbench.reports.text.findings import findings_of
from workbench.reports.text.notes import warnings_on
from workbench.runs.results import Results
from workbench.studies.search import Search
from workbench.studies.search.guard import lost_locked_rules
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count

_NOTHING = "Nothing better was confirmed. Keep yours."


@dataclass(frozen=True, slots=True)
class SearchOutcome:
    """What a search found, and whether the winner is worth taking."""

    found: bool
    headline: str
    sentences: list[str]
    cautions: list[str]
    is_worth_taking: bool = False  # it is confirmed, or a trade-off that the user may want


def outcome_of(search: Search, test: Results | None) -> SearchOutcome:
    """`test` is None if no candidate was left to be tested."""
    cautions = []
    if search.is_cut_short:
        cautions.append("The budget ended the search early, so a better candidate may have been missed.")
    if test is None:
        return SearchOutcome(False, _NOTHING, ["Every candidate was refused, or broke one of your rules."], cautions)
    if test.provisional:
        return SearchOutcome(False, "The test of the winner is not finished.", [], cautions)
    [decision] = test.decisions
    [finding] = findings_of(test)
    winner = search.winner
    assert winner and test.plan and test.plan.sealing
    sentences = finding.reasons or [finding.figures]
    sentences = list(dict.fromkeys([*sentences, *lost_rules_in_words(winner.variant, search.original)]))
    cautions += [
        warning for warning in warnings_on(test) if warning != test.plan.sealing.origin and warning not in sentences
    ]
    if lost_locked_rules(search.original.template, winner.variant.template, search.settings):
        return SearchOutcome(False, "The best candidate has lost rules of yours. Keep yours.", sentences, cautions)
    if decision.verdict is Verdict.BETTER:
        checks = f"{checks_in_a_line([decision], test.analysis)}."
        if decision.because[0] is decision.main and decision.main.evidence.is_preference:  # the headline has its figure
            sentences = [sentence.removeprefix(on_main(decision)).strip() for sentence in sentences]
        return SearchOutcome(True, _gain(decision), [*filter(None, sentences), checks], cautions, is_worth_taking=True)
    if isinstance(decision, Better) and decision.verdict is not Verdict.BREAKS_A_RULE:
        return SearchOutcome(False, finding.headline, sentences, cautions, decision.verdict is Verdict.MIXED)
    return SearchOutcome(False, _NOTHING, sentences, cautions)


def _gain(decision: PairClaim) -> str:
    """A rule that is kept better can carry the verdict too."""
    standing = decision.because[0]
    comparison = standing.comparison
    setting = standing.evidence.analysis.setting
    assert comparison.interval
    low, high = sorted(map(setting.gain, comparison.interval))
    unseen = f"on {count(comparison.n, setting.item)} that the search never saw"
    if standing.pairs:
        return f"Against yours, this wording {wins_and_losses(standing.pairs)} {unseen}."
    if standing.evidence.is_preference:
        shares = f"{percent(0.5 + standing.gain)} of cases ({percent(0.5 + low)} to {percent(min(1, 0.5 + high))})"
        return f"This wording is preferred in {shares} {unseen}, with ties shared evenly."
    scale = setting.scale
    on = "" if standing is decision.main else f" on “{standing.measure}”"
    ends = f"{scale.points(low)} to {scale.points(high)}"
    return f"This wording is {scale.amount(standing.gain)} better{on} ({ends}) {unseen}."
