"""The words for pooled runs: whether they disagree, and whether the later ones replicate the first."""

from workbench.analysis.claims import Claim, FactorEffect, Moderation, PairClaim
from workbench.analysis.replication import Replication, ReplicationOutcome, RunsCompared
from workbench.reports.text.claims.comparisons import observed
from workbench.system.text.phrases import count, p_is

POOLING_METHOD = (
    "The runs were pooled: replies to the same item were averaged as its repeats, and other items were added. Whether "
    "the runs disagreed was tested for each comparison by a Wald test of equal mean differences, with errors clustered "
    "by item and Holm's correction. A finding of the first run counted as replicated if the later runs alone showed it "
    "in the same direction at the two-sided 5% level, on their new items where most were new."
)
_SAME_ITEMS = "The items were {}, so this tests whether the replies repeat, and not whether other items agree."


def replication_headline(runs: RunsCompared, model: str) -> str:
    """One short sentence, to stand before the pooled finding."""
    outcomes = [replication.outcome for replication in _of_model(runs, model)]
    replicated = outcomes.count(ReplicationOutcome.REPLICATED)
    where = "on new items" if runs.is_on_new_items else "on the same items"
    if not outcomes:
        return "The first run showed no clear difference to replicate."
    if replicated == len(outcomes):
        return f"It replicated {where}."
    if replicated:
        return f"{replicated} of the first run's {len(outcomes)} findings replicated {where}."
    if set(outcomes) == {ReplicationOutcome.NOT_REPLICATED}:
        return "It did not replicate."
    return f"{_later(runs)} did not confirm the first run's finding."


def replication_sentences(runs: RunsCompared, model: str) -> list[str]:
    said = [_told(replication, runs) for replication in _of_model(runs, model)]
    if said and not runs.is_on_new_items:
        said.append(_SAME_ITEMS.format("mostly the same" if runs.has_new_items else "the same"))
    return [*said, _agreement(runs, model)]


def together(runs: RunsCompared) -> str:
    return "Both runs together" if len(runs.names) == 2 else f"All {len(runs.names)} runs together"


def _of_model(runs: RunsCompared, model: str) -> list[Replication]:
    """With no model, those of all."""
    return [replication for replication in runs.replications if model in ("", replication.claim.model)]


def _later(runs: RunsCompared) -> str:
    return "The later run" if len(runs.names) == 2 else "The later runs"


def _told(replication: Replication, runs: RunsCompared) -> str:
    claim = replication.claim
    items = count(runs.later_items, "new item" if runs.is_on_new_items else "item")
    verdict = {
        ReplicationOutcome.REPLICATED: "showed it again",
        ReplicationOutcome.NOT_REPLICATED: "did not, and the gap is more than chance explains",
        ReplicationOutcome.INCONCLUSIVE: "neither showed it clearly nor contradicted the first",
    }[replication.outcome]
    said = f"The first run showed {_subject(claim)}. {_later(runs)}, on {items}, {verdict}."
    later = runs.later.analysis
    if isinstance(claim, PairClaim):
        for comparison in later.against_baseline:
            if (comparison.model, comparison.variant) == (claim.model, claim.variant):
                said += f" There, {observed(comparison, later)}"
    return said


def _subject(claim: Claim) -> str:
    if isinstance(claim, PairClaim):
        return f"that {claim.leads[0].ahead} scores higher than {claim.leads[0].behind} on “{claim.main.measure}”"
    if isinstance(claim, FactorEffect):
        return f"that “{claim.effect.name}” matters"
    if isinstance(claim, Moderation):
        return f"that the effect depends on “{claim.effect.factors[-1]}”"
    return "a clear answer to the question"


def _agreement(runs: RunsCompared, model: str) -> str:
    tests = [test for test in runs.disagreements if test.comparison.model == model]
    if not tests:
        return "The runs have too few items to tell whether they disagree."
    least = min(test.p_adjusted for test in tests)
    p = f"corrected p {p_is(least)}"
    pairs = [f"{test.comparison.variant} and {test.comparison.baseline}" for test in tests if test.found]
    if pairs:
        return f"The runs disagree beyond chance on the gap between {', and between '.join(pairs)} ({p})."
    return f"The runs do not disagree beyond chance ({p}), which does not show that they are alike."
