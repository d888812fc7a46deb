"""What Try 5 brought back: prompt, reply and scores."""

from collections import Counter

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from ui.widgets.basics import column, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.marked_text import MarkedText
from ui.widgets.tables import ColouredText, TextTable
from workbench.reports.text import answer_in_words, item_name, score_words
from workbench.runs import Tryout
from workbench.store import Trial
from workbench.system import count

_LONGEST = 50_000  # characters shown of one text


class TryoutDialog(Dialog):
    """Shows the trials of a tryout."""

    def __init__(self, parent: QWidget, tryout: Tryout) -> None:
        super().__init__(parent, "A first look")
        self._trials = tryout.trials
        self._plan = plan = tryout.plan
        self._measures = plan.rated_measures
        self._prompt = MarkedText("Prompt")
        self._reply = MarkedText("Reply")
        self.table = TextTable("Tried items", whole_rows=True)
        columns = ["Item", "Variant", "Model", *(rated.name for rated in self._measures), "Right answer", "Reply"]
        self.table.show_rows(columns, list(map(self._cells, self._trials)))
        self.table.fit_columns(170)
        self.table.setColumnHidden(columns.index("Model"), len(plan.models) < 2)
        self.table.setColumnHidden(len(columns) - 2, not any(trial.target for trial in self._trials))
        self.table.selectionModel().currentRowChanged.connect(lambda index: self._show(index.row()))
        about = label(f"{self._summary()} Check that the prompts read well and that the scores are fair.", "soft")
        texts = [(column(label(box.accessibleName(), "strong"), box), 1) for box in (self._prompt, self._reply)]
        self.arrange(about, (self.table, 3), (row(*texts, spacing=12), 3), size=(1000, 640))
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

    def _cells(self, trial: Trial) -> list[str]:
        plan = self._plan
        scores = [score_words(self._plan, rated, trial) for rated in self._measures]
        return [
            item_name(trial),
            plan.variants[trial.variant].name,
            plan.models[trial.model].label,
            *(ColouredText(words.text, words.look) for words in scores),
            answer_in_words(plan, trial),
            (trial.response or trial.failure or "")[:1200],
        ]

    def _show(self, line: int) -> None:
        trial = self._trials[line]
        parts = [(trial.response or trial.failure or "")[:_LONGEST]]
        for rated in self._measures:
            words = score_words(self._plan, rated, trial)
            if trial.response is not None and (words.detail or words.reasons):
                parts.append(f"[{rated.name}: {words.text}] {words.detail}\n{words.reasons[:_LONGEST]}".rstrip())
        self._prompt.setPlainText(trial.conversation.shown[:_LONGEST])
        self._prompt.moveCursor(QTextCursor.MoveOperation.End)  # where the item is
        self._reply.setPlainText("\n\n".join(parts))
