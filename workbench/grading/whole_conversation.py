"""A rule's one score for a conversation with a simulated user."""

import statistics
from collections.abc import Sequence

from workbench.analysis.values import Direction
from workbench.grading.case import Case
from workbench.grading.measure import Check, Demand, Measure
from workbench.grading.measures.stated import Category
from workbench.grading.scores import Score

NOT_AT_ITS_END = Score("unrated", None, "the conversation is scored as a whole, at its end")


def score_of_all(measure: Measure, turns: Sequence[Case], whole: Case) -> Score:
    """A check that any reply fails is failed, and a number is the mean. `whole` has every turn's use of tools."""
    if isinstance(measure, Demand) and measure.sees_tool_calls:
        return measure.read(whole, [])
    if measure.score_scale.is_stated or isinstance(measure, Category):  # what it has come to in the end
        return measure.read(turns[-1], [])
    scores = [measure.read(turn, []) for turn in turns]
    given = [score for score in scores if score.value is not None]
    if not given:
        return scores[-1]
    if not isinstance(measure, Check):
        return Score("rated", statistics.fmean(score.value or 0 for score in given))
    deciding = 1 if measure.once_is_enough or measure.usual_direction is Direction.LOWER else 0
    return next((score for score in given if score.value == deciding), given[-1])
