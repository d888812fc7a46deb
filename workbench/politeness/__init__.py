"""How polite a text is, and which phrases make it so.

Everything outside this package sees only the `Scorer` interface.
"""

from workbench.politeness.choice import SCORER_KEYS, SCORERS, Scorers
from workbench.politeness.scorer import LEVELS, Highlight, Reading, Scorer, level_named, level_of, scores_of

__all__ = [
    "LEVELS",
    "SCORERS",
    "SCORER_KEYS",
    "Highlight",
    "Reading",
    "Scorer",
    "Scorers",
    "level_named",
    "level_of",
    "scores_of",
]
