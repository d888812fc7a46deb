"""Each planned question in words: its headline, its line of figures, and its method."""

from typing import Any

from workbench.analysis.analysis import Analysis
from workbench.analysis.questions import QUESTIONS
from workbench.reports.text.questions.words import QuestionWords
from workbench.system.discovery import subclasses_in

_WORDS = {words.kind: words for words in subclasses_in(__name__, QuestionWords)}


def question_words(analysis: Analysis, on_measure: str = "", is_deciding: bool = False) -> QuestionWords[Any]:
    """A question with no words of its own has those of the one that it derives from."""
    question = QUESTIONS[analysis.setting.question.name]
    kind = next(kind for kind in type(question).__mro__ if kind in _WORDS)
    return _WORDS[kind](analysis, on_measure, is_deciding)
