"""How polite a text is, and which phrases make it so.

Everything outside this package sees only the `Scorer` interface.
"""

from workbench.politeness.scorer import LEVELS, Highlight, Reading, Scorer, level_of
from workbench.politeness.strategy_scorer import StrategyScorer

__all__ = ["LEVELS", "Highlight", "Reading", "Scorer", "StrategyScorer", "level_of"]
