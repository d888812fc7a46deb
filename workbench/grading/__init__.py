"""One grader for each kind of measure: what calls a score needs, if any, and how to read it.

`measures/` has the kinds that a user adds; `accuracy` and `rating` are those that a task brings.
"""

from workbench.grading.case import Case, FrozenItem
from workbench.grading.measure import Check, Measure, MeasureError, Messages
from workbench.grading.scores import RULE, Rater, RaterKind, Score, ScoreKey

__all__ = [
    "RULE",
    "Case",
    "Check",
    "FrozenItem",
    "Measure",
    "MeasureError",
    "Messages",
    "Rater",
    "RaterKind",
    "Score",
    "ScoreKey",
]
