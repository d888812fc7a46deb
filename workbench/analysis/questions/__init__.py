"""What a user can plan to find out. Each question is a class in this package, with its contrasts and its claims."""

from typing import TYPE_CHECKING, Literal

from workbench.analysis.questions.question import Question
from workbench.system.discovery import subclasses_in
from workbench.system.errors import UserError

_KINDS = sorted(subclasses_in(__name__, Question), key=lambda kind: kind.rank)
QUESTIONS = {kind.name: kind() for kind in _KINDS}

if TYPE_CHECKING:
    QuestionName = str
else:
    QuestionName = Literal[*QUESTIONS]


def question_for(compare: str, by: str | None) -> Question:
    """A column that is planned to change the effect makes the usual question one about that column."""
    return QUESTIONS["moderator" if by and compare == "baseline" else compare]


def check_column(question: Question, by: str | None) -> None:
    if question.needs_a_column and not by:
        raise UserError("Say which column of the data the effect may depend on.")
    if by and not question.takes_a_column:
        raise UserError(
            f"Whether the effect depends on “{by}” can be asked of variants against the baseline, or of a trend. "
            "Ask one of those, or leave the column out."
        )


__all__ = ["QUESTIONS", "Question", "QuestionName", "check_column", "question_for"]
