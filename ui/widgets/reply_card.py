"""One trial on a card: its reply, and how it did on every measure."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from ui.widgets.basics import STRETCH, button, column, label, row, tip
from ui.widgets.dialogs import Dialog
from ui.widgets.marked_text import MarkedText
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.grading import Check
from workbench.reports.text import score_words, wording_name
from workbench.runs import correct, undo_correction
from workbench.store import Trial, Workspace
from workbench.system import shorten

_ON_THE_CARD = 1500  # characters
_LONGEST_REASON = 260  # the tooltip has more
_EARLIER = 300
_LONGEST = 100_000  # shown of one text; exports have the rest
_FINISHES = {"length": "cut off", "refused": "blocked by the provider"}


def passage(text: str, most: int = _ON_THE_CARD) -> QLabel:
    """Text to read and to copy from, as tall as it needs to be."""
    made = label(text[:most] + "…" if len(text) > most else text)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


class ReplyCard(QFrame):
    """Shows one reply with its scores, and lets the user correct them."""

    corrected = Signal()

    def __init__(self, title: str, plan: Plan, trial: Trial, look: str = "card") -> None:
        super().__init__()
        self._title = title
        self._plan = plan
        self._trial = trial
        self.setProperty("look", look)
        self.setMinimumWidth(260)

    def fill(self, tools: dict[str, QWidget] | None = None, earlier: Sequence[Trial] = ()) -> "ReplyCard":
        """`earlier` are the turns before a follow-up, of which the last reply is shown."""
        trial = self._trial
        facts = [wording_name(trial.wording)] if trial.wording else []
        if trial.reused:
            facts.append("reused")
        exchange = []
        if earlier:
            first = f"First reply: {shorten(earlier[-1].response or 'none', _EARLIER)}"
            exchange = [label(first, "soft"), label(f"Follow-up: {shorten(trial.user, _EARLIER)}", "soft")]
        if trial.finish in _FINISHES:
            facts.append(_FINISHES[trial.finish])
        whole = button("In full", self._show_in_full, "quiet", about="The prompt as sent, the reply and all reasons")
        heading = row(label(self._title, "strong", wrap=False), (label(", ".join(facts), "small"), 1), whole)
        reply = passage(trial.response) if trial.response else label(trial.failure or "No reply.", "soft")
        rule = QFrame()
        rule.setProperty("look", "rule")
        layout = column(heading, *exchange, reply, rule, _score_lines(self._plan, trial, tools), STRETCH, spacing=4)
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

    def _show_in_full(self) -> None:
        trial = self._trial
        texts = {
            "Prompt": trial.conversation.shown,
            "Reply": trial.response or trial.failure or "",
        }
        scores = {rated.name: score_words(self._plan, rated, trial) for rated in self._plan.rated_measures}
        reasons = [f"[{name}: {words.text}]\n{words.reasons}" for name, words in scores.items() if words.reasons]
        if reasons:
            texts["The judge's reasons"] = "\n\n".join(reasons)
        boxes = [(column(label(name, "strong"), MarkedText(name, text[:_LONGEST])), 1) for name, text in texts.items()]
        dialog = Dialog(self.window(), f"{self._title}, item {trial.item[:40]}")
        dialog.arrange((row(*boxes, spacing=12), 1), size=(1100, 600))
        dialog.open()


def _score_lines(plan: Plan, trial: Trial, tools: dict[str, QWidget] | None = None) -> QGridLayout:
    """`tools` has a button for the lines of some measures, by their names."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 4, 0, 0)
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(1, 1)
    if trial.response is None:
        return grid
    is_narrow = len(plan.models if plan.compares_models else plan.variants) > 2  # so many cards stand side by side
    for place, rated in enumerate(plan.rated_measures):
        words = score_words(plan, rated, trial)
        about = f"{rated.name}: {shorten(words.detail, 90)}" if words.detail else rated.name
        grid.addWidget(label(words.text, words.look, wrap=False), 3 * place, 0)
        grid.addWidget(label(about), 3 * place, 1)
        if tools and rated.name in tools:
            if is_narrow:
                grid.addWidget(tools[rated.name], 3 * place + 2, 1, Qt.AlignmentFlag.AlignRight)
            else:
                grid.addWidget(tools[rated.name], 3 * place, 2)
        if words.reasons:
            reason = label(shorten(words.reasons, _LONGEST_REASON), "small")
            reason.setAccessibleName(f"The judge's reasons on {rated.name}")
            reason.setToolTip(tip(words.reasons[:3000]))
            reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            grid.addWidget(reason, 3 * place + 1, 1, 1, 2)
    return grid
