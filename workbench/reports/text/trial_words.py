"""One trial and its scores, in the words that the screens use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from workbench.analysis.values import Direction
from workbench.chat import NO_ENCLOSURES, Conversation, Message, Role, Text, without_reasoning
from workbench.chat.tagged import tagged
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.experiments.plan.used_columns import own_texts
from workbench.grading import Check, Measure
from workbench.grading.scores import Basis
from workbench.store.attachments import with_documents_named
from workbench.store.runs.lookup import Trial
from workbench.system.text.personal_paths import without_folders
from workbench.system.text.phrases import shorten
from workbench.tasks import TASKS

_NUMBERING_COLUMN = re.compile(r"(ticket|case|conversation|chat|thread|issue|ref)[ _]?(id|no\.?|number|#)?", re.I)
_NUMBER = re.compile(r"[\w#-]{0,10}\d[\w-]{0,10}")

Look = Literal["good", "bad", "warning", "soft", "text"]

STATUS_WORDS = {"pending": "pending", "invalid": "unreadable", "unrated": "not scored", "failed": "no reply"}
_LONGEST_MESSAGE = 300  # characters
_EDGE = 110
_VERDICT = r"[*_]*\[\[([^][]{1,30})\]\][*_]*"
_LABELLED_VERDICT = rf"(?:[*_]*(?:(?:my |final )*(?:verdict|rating|score|answer))[*_]*:[*_]* *)?{_VERDICT}[.!]?"
_QUOTED_CLAIM = tagged("claim")  # the score's own words quote it
_VERDICT_APART = re.compile(
    rf"(?:^|(?<=[.!?] )){_LABELLED_VERDICT} *$|^{_LABELLED_VERDICT} +", re.IGNORECASE | re.MULTILINE
)
_VERDICT_IN_A_SENTENCE = re.compile(_VERDICT)
_BASES: dict[str, str] = {Basis.UNSURE: "unsure", Basis.MODEL: "according to a model", Basis.REFUSAL: "a refusal"}


@dataclass(frozen=True, slots=True)
class ScoreWords:
    """One score as a screen shows it, with its detail and the reasons for it."""

    text: str
    look: Look
    detail: str = ""  # what the grader read, or why there is no score
    reasons: str = ""  # the judge's


@dataclass(frozen=True, slots=True)
class Asked:
    """What was asked in trials that stand side by side."""

    shared: list[Message]  # the earlier messages, and then the user's own with its pictures
    own: list[str]  # that message as each one's variant worded it; empty where it is the same
    speaker: str = "User"  # of the last shared message


def asked_of(plan: Plan, sides: Sequence[Sequence[Trial]]) -> Asked:
    """Each side is a trial, after the turns that led up to it where a conversation counts as one."""
    trials = [turns[0] for turns in sides]
    first = trials[0]
    if plan.partner:
        goal = Message.of(Role.USER, "\n".join(own_texts(plan, first.cells)))
        return Asked([*first.enclosures.exchanges, goal], [""] * len(sides), "The simulated user's goal")
    worded = [as_worded(plan, trial).user for trial in trials]
    is_alike = len(set(worded)) == 1
    text = worded[0] if is_alike and len(worded[0]) <= _LONGEST_MESSAGE else item_texts(plan, first)
    enclosures = first.enclosures if first.turn == 1 else NO_ENCLOSURES
    shared = [*enclosures.exchanges, Message(Role.USER, (*enclosures.pictures, Text(text)))]
    return Asked(shared, ["" if is_alike or own == text else _without_its_middle(own) for own in worded])


@dataclass(frozen=True, slots=True)
class ChatSide:
    """The messages of one side, with captions for some, by their places."""

    messages: list[Message]
    captions: dict[int, str]


def chat_of(plan: Plan, turns: Sequence[Trial], asked: str = "") -> ChatSide:
    """What follows the shared part. `asked` is the first message as this variant worded it, if others differ."""
    messages: list[Message] = []
    captions = {}
    follow_ups = 0
    for place, trial in enumerate(turns):
        said = as_worded(plan, trial).user if place else asked
        caption = "User" if place else "User, in this wording"
        if plan.partner:
            said = trial.partner_message
            politeness = trial.partner_politeness
            caption = "Simulated user" if politeness is None else f"Simulated user, politeness {politeness:.2f}"
        elif place and trial.turn > _own_turns(plan, trial):
            follow_ups += 1
            caption = f"Follow-up {follow_ups}" if plan.most_follow_ups > 1 else "Follow-up"
        if said:
            captions[len(messages)] = caption
            messages.append(Message.of(Role.USER, said))
        messages += [message for message in trial.answer if message.shown.strip()]
        if trial.response is None:
            break
    return ChatSide(messages, captions)


def _own_turns(plan: Plan, trial: Trial) -> int:
    return len(own_texts(plan, trial.cells)) if plan.source.columns else 1


def _without_its_middle(text: str) -> str:
    if len(text) <= _LONGEST_MESSAGE:
        return text
    return f"{text[:_EDGE]} […] {text[-_EDGE:]}"


def item_name(plan: Plan, trial: Trial) -> str:
    name = _own_number(plan, trial) or trial.item
    return f"{name}, turn {trial.turn}" if trial.turn > 1 and not plan.has_long_conversations else name


def item_title(plan: Plan, trial: Trial) -> str:
    """Its name where no heading says that it is an item's."""
    name = item_name(plan, trial)
    return name if _own_number(plan, trial) else f"{plan.setting(plan.main).item} {name[:30]}"


def _own_number(plan: Plan, trial: Trial) -> str:
    """Such as “Ticket 1140”, where the rows were only numbered although the data has a number of its own."""
    if plan.source.roles.id:
        return ""
    for column, cell in zip(plan.source.columns, trial.cells, strict=False):
        if _NUMBERING_COLUMN.fullmatch(column) and _NUMBER.fullmatch(cell):
            return f"{column} {cell}"
    return ""


def wording_name(wording: str) -> str:
    """Of one among a variant's several: its number, or its opening."""
    return f"wording {wording}" if wording.isdecimal() else f"“{shorten(wording, 60)}”"


def side_name(plan: Plan, trial: Trial) -> str:
    """What tells it from the trials that it is compared with."""
    return plan.models[trial.model].label if plan.compares_models else plan.variants[trial.variant].name


def item_texts(plan: Plan, trial: Trial) -> str:
    """The item's own text for this turn, or before a follow-up. An upgraded run may have only what was sent."""
    if not plan.source.columns:
        return named_documents(plan, trial.folded_user)
    texts = own_texts(plan, trial.cells)
    return texts[min(trial.turn, len(texts)) - 1]


def named_documents(plan: Plan, folded: str) -> str:
    """A stored prompt, with each document's name in place of its text."""
    return with_documents_named(folded, {document.digest: document.name for document in plan.documents})


def as_worded(plan: Plan, trial: Trial) -> Conversation:
    """The system message and the last message that its variant gave, with the documents folded."""
    return Conversation.of(named_documents(plan, trial.folded_user), named_documents(plan, trial.folded_system))


def reply_in_a_line(trial: Trial) -> str:
    """For a list: its words, else the tools that it called, else why there is no reply."""
    return (trial.response or "").strip() or trial.said or trial.failure or ""


def answer_in_words(plan: Plan, trial: Trial) -> str:
    return TASKS[plan.task].answer_for(trial.target, trial.turn)


def score_words(plan: Plan, rated: RatedMeasure, trial: Trial) -> ScoreWords:
    measure = rated.measure
    score = trial.score(rated.key)
    if measure.against_baseline and plan.is_baseline(trial.model, trial.variant) and score.value is not None:
        return ScoreWords("the one to beat", "soft")
    look: Look = "text"
    if score.status in STATUS_WORDS or score.value is None:
        text = "no answer" if score.basis == Basis.REFUSAL else STATUS_WORDS[score.status]
        look = "soft" if score.status == "pending" else "warning"
    else:
        text = measure.spell(score.value)
        is_two_sided = isinstance(measure, Check) or (measure.against_baseline and score.value != 0.5)
        if is_two_sided and measure.direction is not Direction.NEITHER:
            look = "good" if (score.value > 0.5) == (measure.direction is Direction.HIGHER) else "bad"
    detail = without_folders(score.failure or "") or (measure.explain(score.parsed) if score.parsed else "")
    if score.status == "unrated" and score.judgments:
        detail = "the judge gave no verdict that could be read"
    if score.basis:
        detail = ", ".join(filter(None, [detail, _BASES[score.basis]]))
    if score.corrected:
        text += " ✎"
        detail = "corrected by you"
    return ScoreWords(text, look, detail, reasons_in_words(measure, score.judgments))


def reasons_in_words(measure: Measure, judgments: Sequence[str]) -> str:
    """Without the marks by which a verdict is read, since the score says the same."""
    plain = []
    for judgment in judgments:
        text = _QUOTED_CLAIM.sub("\n", without_reasoning(judgment) or judgment)
        text = _VERDICT_APART.sub("", text)
        plain.append(_VERDICT_IN_A_SENTENCE.sub(r"\1", text).strip())
    return measure.reasons(plain) if any(plain) else ""
