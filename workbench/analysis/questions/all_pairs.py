"""Which variants differ from each other?"""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.analysis.claims import Claim, Ranking
from workbench.analysis.questions.question import Question
from workbench.analysis.values import Comparison, Factors, Lead
from workbench.system.errors import UserError

if TYPE_CHECKING:
    from workbench.analysis.evidence import Evidence

_MOST_VARIANTS = 40


class AllPairs(Question):
    """Every variant is compared with every other, so that a winner can be named."""

    name = "all_pairs"
    title = "Which variants differ from each other?"
    rank = 20
    compares_every_pair = True

    def check(self, variants: Sequence[str], factors: Factors) -> None:
        if len(variants) > _MOST_VARIANTS:
            raise UserError(
                f"Every pair can be compared for up to {_MOST_VARIANTS} variants, and there are {len(variants):,}. "
                "Compare them with a baseline."
            )

    def pairs(self, variants: Sequence[str], baseline: str) -> list[tuple[str, str]]:
        others = [variant for variant in variants if variant != baseline]
        return [*super().pairs(variants, baseline), *itertools.combinations(others, 2)]

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        analysis = measures[0].analysis
        pairs = [pair for pair in analysis.comparisons if pair.model == model]
        if not any(pair.n for pair in pairs):
            return []
        good = analysis.setting.gain(1) or 1

        def winner_of(pair: Comparison) -> str:
            return pair.variant if good * (pair.difference or 0) > 0 else pair.baseline

        clear = [pair for pair in pairs if pair.found]
        wins = Counter(map(winner_of, clear))
        winner = next((name for name in wins if wins[name] == len(analysis.variants) - 1), None)
        losses = Counter(pair.baseline if winner_of(pair) == pair.variant else pair.variant for pair in clear)
        loser = next((name for name in losses if losses[name] == len(analysis.variants) - 1), None)
        deciding = [pair for pair in clear if winner in (None, winner_of(pair))]
        leads = tuple(Lead.of(pair.weights, pair.difference or 0) for pair in deciding)
        variants = tuple(analysis.variants)
        return [
            Ranking(
                model=model, among=variants, leads=leads, winner=winner, loser=loser, clear=len(clear), pairs=len(pairs)
            )
        ]
