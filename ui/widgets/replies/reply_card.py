"""One trial on a card: its reply, and how it did on every measure."""

from collections.abc import Container, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from ui.widgets.basics import STRETCH, Part, button, column, label, row, tip
from ui.widgets.dialogs import Dialog
from ui.widgets.folds import fold
from ui.widgets.replies.chat_view import ChatPane, ChatView, PictureBytes
from ui.widgets.texts.marked_text import MarkedText
from workbench.chat import Message, without_speakers
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.grading import Check
from workbench.reports.text import as_worded, chat_of, item_title, score_words, wording_name
from workbench.runs import correct, undo_correction
from workbench.store import Trial, Workspace
from workbench.system import count, first_words

_LONGEST_REASON = 320  # characters of one judgment; the tooltip has more
_MOST_PARAGRAPHS = 2
_MOST_PASSES = 3  # more are folded into one line
_LONGEST = 100_000  # shown of one text; exports have the rest
_FINISHES = {"length": "cut off", "refused": "blocked by the provider"}


class ReplyCard(QFrame):
    """Shows one reply with its scores, and lets the user correct them."""

    corrected = Signal()

    def __init__(
        self, title: str, plan: Plan, trial: Trial, look: str = "card", picture_bytes: PictureBytes | None = None
    ) -> None:
        super().__init__()
        self._title = title
        self._plan = plan
        self._trial = trial
        self._picture_bytes = picture_bytes
        self._measures = plan.rated_measures
        self._offers: list[QWidget] = []
        self.setProperty("look", look)
        self.setMinimumWidth(260)

    def only(self, measures: Sequence[RatedMeasure]) -> "ReplyCard":
        """Leaves out the other measures' scores, once it is filled."""
        self._measures = list(measures)
        return self

    def offer(self, action: QWidget) -> None:
        """For its heading, before it is filled."""
        self._offers.append(action)

    def fill(
        self, tools: dict[str, QWidget] | None = None, earlier: Sequence[Trial] = (), asked: str = ""
    ) -> "ReplyCard":
        """`earlier` are the turns that led up to it, where a conversation counts as one.

        `asked` is the user's message as this variant worded it, where the others' differ.
        """
        trial = self._trial
        facts = [wording_name(trial.wording)] if trial.wording else []
        if self._plan.variants[trial.variant].recorded:
            facts.append("from the log")
        if trial.reused:
            facts.append("from an earlier run")
        if trial.finish in _FINISHES:
            facts.append(_FINISHES[trial.finish])
        whole = button("In full", self._show_in_full, "quiet", about="The prompt as sent, the reply and all reasons")
        about = label(", ".join(facts), "small")
        heading = row(label(self._title, "strong", wrap=False), (about, 1), *self._offers, whole)
        chat = chat_of(self._plan, [*earlier, trial], asked)
        exchange: list[QWidget] = [self._chat(chat.messages, chat.captions)] if chat.messages else []
        if not (trial.response or trial.last_calls):
            failure = next((turn.failure for turn in (*earlier, trial) if turn.failure), "No reply.")
            exchange.append(label(failure, "soft"))
        measures = self._measures if trial.response is not None else []
        failed = [rated for rated in measures if _is_failed_check(self._plan, rated, trial)]
        others = [rated for rated in measures if rated not in failed]
        lines_of = partial(_score_lines, self._plan, trial, tools=tools)
        passed = self._to_fold(others, tools or {})
        others = [rated for rated in others if rated not in passed]
        folded = [fold(f"Passes {count(len(passed), 'other measure')}", partial(lines_of, passed))] if passed else []
        parts: list[Part]
        if self._plan.has_long_conversations:
            others.sort(key=lambda rated: not isinstance(rated.measure, Check))  # where the failed ones stand too
            parts = [lines_of([*failed, *others]), *folded, *exchange]
        else:
            parts = [lines_of(failed), *exchange, lines_of(others), *folded]
        layout = column(heading, *parts, STRETCH, spacing=4)
        layout.setContentsMargins(12, 4, 8, 8)
        self.setLayout(layout)
        return self

    def correcting(self, workspace: Workspace, run: int, rated: RatedMeasure) -> dict[str, QWidget]:
        """A button for that measure's line, if its score is one that the user can overrule."""
        check = rated.measure
        if not isinstance(check, Check) or rated.is_second_opinion or self._trial.response is None:
            return {}
        score = self._trial.score(rated.key)
        if score.corrected:
            text = "Undo"
            change = partial(undo_correction, workspace, run, self._trial, rated.key)
        else:
            holds = score.value != 1
            text = f"Mark as “{check.spell(holds)}”"
            change = partial(correct, workspace, self._trial, check, rated.key, holds)

        def act() -> None:
            change()
            self.corrected.emit()

        return {rated.name: button(text, act, "quiet")}

    def _to_fold(self, measures: Sequence[RatedMeasure], shown: Container[str]) -> list[RatedMeasure]:
        """The checks that it passed, if they are many."""
        passed = []
        for rated in measures:
            is_passed = isinstance(rated.measure, Check) and score_words(self._plan, rated, self._trial).look == "good"
            if is_passed and rated.name not in shown:
                passed.append(rated)
        return passed if len(passed) > _MOST_PASSES else []

    def _chat(self, messages: Sequence[Message], captions: dict[int, str] | None = None) -> ChatView:
        chat = ChatView(self._picture_bytes)
        chat.show_messages(messages, captions)
        return chat

    def _show_in_full(self) -> None:
        trial = self._trial
        sent = as_worded(self._plan, trial)
        if trial.turn == 1:
            sent = trial.enclosures.around(sent)
        texts = {"Reply": without_speakers(trial.answer) or trial.failure or ""}
        prompt: QWidget = MarkedText("Prompt", sent.shown[:_LONGEST])
        if trial.enclosures:
            prompt = pane = ChatPane("Prompt", self._picture_bytes)
            pane.show_messages(sent.messages)
        title = "As the log has it" if self._plan.variants[trial.variant].recorded else "Prompt"
        scores = {rated.name: score_words(self._plan, rated, trial) for rated in self._measures}
        reasons = [f"[{name}: {words.text}]\n{words.reasons}" for name, words in scores.items() if words.reasons]
        if reasons:
            texts["The judge's reasons"] = "\n\n".join(reasons)
        boxes = [(column(label(name, "strong"), MarkedText(name, text[:_LONGEST])), 1) for name, text in texts.items()]
        dialog = Dialog(self.window(), f"{self._title}, {item_title(self._plan, trial)}")
        dialog.arrange((row((column(label(title, "strong"), (prompt, 1)), 1), *boxes, spacing=12), 1), size=(1100, 600))
        dialog.open()


def _is_failed_check(plan: Plan, rated: RatedMeasure, trial: Trial) -> bool:
    return isinstance(rated.measure, Check) and score_words(plan, rated, trial).look == "bad"


def _score_lines(
    plan: Plan, trial: Trial, measures: Sequence[RatedMeasure], tools: dict[str, QWidget] | None
) -> QGridLayout:
    """`tools` has a button for the lines of some measures, by their names."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(1, 1)
    is_narrow = len(plan.models if plan.compares_models else plan.variants) > 2  # so many cards stand side by side
    for place, rated in enumerate(measures):
        words = score_words(plan, rated, trial)
        about = f"{rated.name}: {first_words(words.detail, 90)}" if words.detail else rated.name
        grid.addWidget(label(words.text, words.look, wrap=False), 3 * place, 0)
        grid.addWidget(label(about), 3 * place, 1)
        if tools and rated.name in tools:
            if is_narrow:
                grid.addWidget(tools[rated.name], 3 * place + 2, 1, Qt.AlignmentFlag.AlignRight)
            else:
                grid.addWidget(tools[rated.name], 3 * place, 2)
        if words.reasons:
            reason = label(_in_short(words.reasons), "soft")
            reason.setContentsMargins(0, 0, 0, 6)
            reason.setAccessibleName(f"The judge's reasons on {rated.name}")
            reason.setToolTip(tip(words.reasons[:3000]))
            reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            grid.addWidget(reason, 3 * place + 1, 0, 1, 3)
    return grid


def _in_short(reasons: str) -> str:
    """A judge that saw a pair both ways round gave two, and each has its own lines."""
    paragraphs = [text for text in reasons.split("\n\n") if text.strip()]
    if len(paragraphs) > _MOST_PARAGRAPHS:
        return first_words(reasons, _MOST_PARAGRAPHS * _LONGEST_REASON)
    return "\n".join(first_words(text, _LONGEST_REASON) for text in paragraphs)
