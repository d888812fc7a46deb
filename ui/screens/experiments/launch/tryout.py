"""What Try 5 brought back: the chats side by side, with their scores."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import label
from ui.widgets.dialogs import Dialog
from ui.widgets.notices import Banner
from ui.widgets.replies.chat_view import PictureBytes
from ui.widgets.replies.reply_card import ReplyCard
from ui.widgets.replies.side_by_side import SideBySide
from ui.widgets.tables import ColouredText, TextTable
from workbench.reports.text import (
    answer_in_words,
    asked_of,
    item_name,
    item_title,
    reply_in_a_line,
    score_words,
    side_name,
)
from workbench.runs import Tryout
from workbench.store import Trial
from workbench.system import count

_ADVICE = "Check that the prompts read well and that the scores are fair."


class TryoutDialog(Dialog):
    """Shows the trials of a tryout."""

    def __init__(self, parent: QWidget, tryout: Tryout, picture_bytes: PictureBytes) -> None:
        super().__init__(parent, "A first look")
        plan = tryout.plan
        if plan.tests_one_prompt:  # no reply has another to be set against
            plan = plan.but(measures=[own for own in plan.measures if not own.against_baseline], main_measure=None)
        self._plan = plan
        self._every_turn = tryout.trials
        self._trials = tryout.trials
        if plan.has_long_conversations:
            self._trials = list(
                {(trial.position, trial.model, trial.variant): trial for trial in tryout.trials}.values()
            )
        self._measures = plan.rated_measures
        self._picture_bytes = picture_bytes
        self.table = TextTable("Tried items", whole_rows=True)
        item = plan.setting(plan.main).item.capitalize()
        columns = [item, "Prompt", "Model", *(rated.name for rated in self._measures), "Right answer", "Reply"]
        self.table.show_rows(columns, list(map(self._cells, self._trials)))
        self.table.fit_columns(170)
        self.table.setColumnHidden(columns.index("Model"), len(plan.models) < 2)
        self.table.setColumnHidden(len(columns) - 2, not any(trial.target for trial in self._trials))
        self.table.selectionModel().currentRowChanged.connect(lambda index: self._show(index.row()))
        about = label(f"{self._summary()} {_ADVICE}".lstrip(), "soft")
        self._chats = SideBySide(self.table, picture_bytes)
        warning = Banner(closable=False)
        self.arrange(warning, about, (self._chats, 1), size=(1100, 660))
        warning.caution(self._about_the_judge())
        self.table.selectRow(0)

    def _summary(self) -> str:
        plan = self._plan
        main = self._measures[0]
        compared = self._trials
        if main.measure.against_baseline:
            compared = [trial for trial in compared if not plan.is_baseline(trial.model, trial.variant)]
        scores = Counter(score_words(plan, main, trial).text for trial in compared)
        said = []
        if len(scores) <= 4:
            said.append(f"{main.name}: {', '.join(f'{n} × {words}' for words, n in scores.most_common())}.")
        for rated in self._measures[1:]:
            if failed := sum(score_words(plan, rated, trial).look == "bad" for trial in self._trials):
                said.append(f"{count(failed, 'reply', 'replies')} failed “{rated.name}”.")
        return " ".join(said)

    def _about_the_judge(self) -> str:
        unread = 0
        for trial in self._trials:
            unread += sum(score.status == "unrated" and bool(score.judgments) for score in trial.scores.values())
        if not unread:
            return ""
        return f"The judge gave no readable verdict {count(unread, 'time')}. Consider another judge."

    def _cells(self, trial: Trial) -> list[str]:
        plan = self._plan
        scores = [score_words(self._plan, rated, trial) for rated in self._measures]
        return [
            item_name(plan, trial),
            plan.variants[trial.variant].name,
            plan.models[trial.model].label,
            *(ColouredText(words.text, words.look) for words in scores),
            answer_in_words(plan, trial),
            reply_in_a_line(trial)[:1200],
        ]

    def _show(self, line: int) -> None:
        plan = self._plan
        chosen = self._trials[line]
        sides = []
        for trial in self._trials:
            is_compared = plan.baseline_of(trial.model, trial.variant) == plan.baseline_of(chosen.model, chosen.variant)
            if is_compared and (trial.position, trial.turn) == (chosen.position, chosen.turn):
                sides.append(self._turns_up_to(trial) if plan.last_turn_only else [trial])
        asked = asked_of(plan, sides)
        cards = []
        for (*earlier, trial), own in zip(sides, asked.own, strict=True):
            look = "found" if trial is chosen else "card"
            card = ReplyCard(side_name(plan, trial), plan, trial, look, picture_bytes=self._picture_bytes)
            cards.append(card.fill(earlier=earlier, asked=own))
        self._chats.show_item(item_title(plan, chosen), asked, cards)

    def _turns_up_to(self, last: Trial) -> list[Trial]:
        whose = last.position, last.model, last.variant
        turns = [trial for trial in self._every_turn if (trial.position, trial.model, trial.variant) == whose]
        return turns[: last.turn]
