"""One trial and its scores, in the words that the screens use."""

from dataclasses import dataclass
from typing import Literal

from workbench.grading import Check, Measure
from workbench.store.trial_reading import Trial, TrialScore

Look = Literal["good", "bad", "warning", "soft", "text"]

STATUS_WORDS = {"pending": "pending", "invalid": "unreadable", "unrated": "not scored", "failed": "no reply"}


@dataclass(frozen=True, slots=True)
class ScoreWords:
    text: str
    look: Look
    detail: str  # what the grader read, or why there is no score
    reasons: str  # the judge's


def item_name(trial: Trial) -> str:
    return f"{trial.item}, turn {trial.turn}" if trial.turn > 1 else trial.item


def score_words(measure: Measure, score: TrialScore) -> ScoreWords:
    look: Look = "text"
    if score.status in STATUS_WORDS or score.value is None:
        text = STATUS_WORDS[score.status]
        look = "soft" if score.status == "pending" else "warning"
    else:
        text = measure.spell(score.value)
        if isinstance(measure, Check):
            look = "bad" if score.value == measure.failing_score else "good"
    detail = score.failure or (measure.explain(score.parsed) if score.parsed else "")
    if score.corrected:
        text += " ✎"
        detail = "corrected by you"
    return ScoreWords(text, look, detail, "\n\n".join(score.judgments))
