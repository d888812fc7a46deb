"""What Try 5 brought back: prompt, reply and grade."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import column, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.marked_text import MarkedText
from ui.widgets.tables import TextTable
from workbench.runs.tryout import Tried


class TryoutDialog(Dialog):
    def __init__(self, parent: QWidget, tried: Sequence[Tried]) -> None:
        super().__init__(parent, "A first look")
        self._tried, self.table = tried, TextTable("Tried items", whole_rows=True)
        self._prompt, self._reply = MarkedText("Prompt"), MarkedText("Reply")
        rows = [(each.item, each.variant, each.model, each.status, each.target, each.parsed or "") for each in tried]
        self.table.rows.status_column = 3
        self.table.show_rows(["Item", "Variant", "Model", "Grade", "Right answer", "Read from the reply"], rows)
        self.table.selectionModel().currentRowChanged.connect(lambda index: self._show(index.row()))
        counts = ", ".join(f"{n} {status}" for status, n in Counter(each.status for each in tried).most_common())
        about = label(f"{counts}. Check that the prompts read well and that the grades are fair.", "soft")
        texts = [(column(label(box.accessibleName(), "strong"), box), 1) for box in (self._prompt, self._reply)]
        self.arrange(about, (self.table, 3), (row(*texts, spacing=12), 2), size=(940, 620))
        self.table.selectRow(0)

    def _show(self, line: int) -> None:
        tried = self._tried[line]
        self._prompt.setPlainText(tried.prompt[:50_000])
        judgment = f"\n\n[The judge]\n{tried.judgment.text[:10_000]}" if tried.judgment else ""
        self._reply.setPlainText(tried.reply.text[:50_000] + judgment if tried.reply else tried.parsed or "")
