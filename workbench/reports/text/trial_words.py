"""One trial and its scores, in the words that the screens use."""

from dataclasses import dataclass
from typing import Literal

from workbench.experiments.plan import Plan, RatedMeasure
from workbench.experiments.plan.used_columns import own_texts
from workbench.grading import Check
from workbench.grading.scores import Basis
from workbench.store.runs.lookup import Trial
from workbench.system.personal_paths import without_folders
from workbench.system.phrases import shorten
from workbench.tasks import TASKS

Look = Literal["good", "bad", "warning", "soft", "text"]

STATUS_WORDS = {"pending": "pending", "invalid": "unreadable", "unrated": "not scored", "failed": "no reply"}
_BASES: dict[str, str] = {Basis.UNSURE: "unsure", Basis.MODEL: "according to a model", Basis.REFUSAL: "a refusal"}


@dataclass(frozen=True, slots=True)
class ScoreWords:
    """One score as a screen shows it, with its detail and the reasons for it."""

    text: str
    look: Look
    detail: str = ""  # what the grader read, or why there is no score
    reasons: str = ""  # the judge's


def item_name(trial: Trial) -> str:
    return f"{trial.item}, turn {trial.turn}" if trial.turn > 1 else trial.item


def wording_name(wording: str) -> str:
    """Of one among a variant's several: its number, or its opening."""
    return f"wording {wording}" if wording.isdecimal() else f"“{shorten(wording, 60)}”"


def side_name(plan: Plan, trial: Trial) -> str:
    """What tells it from the trials that it is compared with."""
    return plan.models[trial.model].label if plan.compares_models else plan.variants[trial.variant].name


def item_texts(plan: Plan, trial: Trial) -> str:
    """The item's own text for this turn, or before a follow-up. An upgraded run may have only what was sent."""
    if not plan.source.columns:
        return trial.user
    texts = own_texts(plan, trial.cells)
    return texts[min(trial.turn, len(texts)) - 1]


def answer_in_words(plan: Plan, trial: Trial) -> str:
    return TASKS[plan.task].answer_for(trial.target, trial.turn)


def score_words(plan: Plan, rated: RatedMeasure, trial: Trial) -> ScoreWords:
    measure = rated.measure
    score = trial.score(rated.key)
    if measure.against_baseline and plan.is_baseline(trial.model, trial.variant) and score.value is not None:
        return ScoreWords("the baseline", "soft")
    look: Look = "text"
    if score.status in STATUS_WORDS or score.value is None:
        text = "no answer" if score.basis == Basis.REFUSAL else STATUS_WORDS[score.status]
        look = "soft" if score.status == "pending" else "warning"
    else:
        text = measure.spell(score.value)
        if isinstance(measure, Check):
            look = "bad" if score.value == measure.failing_score else "good"
        elif measure.against_baseline and score.value != 0.5:
            look = "good" if score.value > 0.5 else "bad"
    detail = without_folders(score.failure or "") or (measure.explain(score.parsed) if score.parsed else "")
    if score.status == "unrated" and score.judgments:
        detail = "the judge gave no verdict that could be read"
    if score.basis:
        detail = ", ".join(filter(None, [detail, _BASES[score.basis]]))
    if score.corrected:
        text += " ✎"
        detail = "corrected by you"
    return ScoreWords(text, look, detail, measure.reasons(score.judgments))
