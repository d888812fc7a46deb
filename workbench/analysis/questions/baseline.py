"""Is any variant, or any model, better than the first?"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.analysis.claims import Better, Claim, Differs, NoWorse, PairClaim, Unclear, Worse
from workbench.analysis.questions.question import Question
from workbench.analysis.standing import Standing
from workbench.analysis.values import ALPHA, Lead

if TYPE_CHECKING:
    from workbench.analysis.evidence import Evidence


class AgainstBaseline(Question):
    """Each variant is compared with the first."""

    name = "baseline"
    title = "Does any variant differ from the baseline?"
    rank = 10
    decides = True

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        claims: list[Claim] = []
        for comparisons in zip(*(measure.analysis.against_baseline for measure in measures), strict=True):
            if comparisons[0].model == model:
                main, *others = map(Standing, measures, comparisons)
                claims.append(_claim(main, tuple(others)))
        return claims


class AgainstFirstModel(AgainstBaseline):
    """Each model is compared with the first. The table then has its variants and its models swapped."""

    name = "models"
    title = "Does any model differ from the first?"
    rank = 50
    compares_models = True


def _claim(main: Standing, others: tuple[Standing, ...]) -> PairClaim:
    comparison = main.comparison
    model = comparison.model
    if comparison.found:
        lead = Lead.of(comparison.weights, comparison.difference or 0)
        kind: type[PairClaim] = Differs
        if main.gain:
            kind = Better if main.gain > 0 else Worse
        return kind(model=model, main=main, others=others, leads=(lead,), because=(main,))
    if not main.rules_out_a_loss:
        return Unclear(model=model, main=main, others=others, because=(main,))
    setting = main.evidence.analysis.setting
    lead = Lead.of(comparison.weights, setting.gain(1), margin=setting.smallest * setting.scale.span)
    kept_better = _rules_kept_better(others)
    if kept_better:
        return Better(model=model, main=main, others=others, leads=(lead,), because=kept_better)
    return NoWorse(model=model, main=main, others=others, leads=(lead,), because=(main,))


def _rules_kept_better(others: Sequence[Standing]) -> tuple[Standing, ...]:
    """The rules share the 5%: else each further rule would be one more chance to win by luck."""
    rules = [standing for standing in others if standing.evidence.must_pass]
    chances = sum(len(rule.evidence.analysis.against_baseline) for rule in rules)
    return tuple(rule for rule in rules if rule.is_better and (rule.comparison.p or 0) * chances < ALPHA)
