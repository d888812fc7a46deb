"""What a user can plan to find out. Each question is one class, which names its contrasts, claims and first chart."""

from typing import Literal

from workbench.analysis.questions.all_pairs import AllPairs
from workbench.analysis.questions.baseline import AgainstBaseline, AgainstFirstModel
from workbench.analysis.questions.factorial import Factorial
from workbench.analysis.questions.question import FirstChart, Question
from workbench.analysis.questions.trend import Trend

QuestionName = Literal["baseline", "all_pairs", "trend", "factors", "models"]  # the values of the key `compare`

QUESTIONS: dict[QuestionName, Question] = {
    "baseline": AgainstBaseline(),
    "all_pairs": AllPairs(),
    "trend": Trend(),
    "factors": Factorial(),
    "models": AgainstFirstModel(),
}

__all__ = ["QUESTIONS", "FirstChart", "Question", "QuestionName"]
