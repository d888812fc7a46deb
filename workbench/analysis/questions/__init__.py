"""What a user can plan to find out. Each question is a class in this package, with its contrasts and its claims."""

from typing import TYPE_CHECKING, Literal

from workbench.analysis.questions.question import Question
from workbench.system.discovery import subclasses_in

_KINDS = sorted(subclasses_in(__name__, Question), key=lambda kind: kind.rank)
QUESTIONS = {kind.name: kind() for kind in _KINDS}

if TYPE_CHECKING:
    QuestionName = str
else:
    QuestionName = Literal[*QUESTIONS]

__all__ = ["QUESTIONS", "Question", "QuestionName"]
