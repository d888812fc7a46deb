"""How the search came to one text's wordings."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.widgets.dialogs import Dialog
from ui.widgets.tables import TextTable
from workbench.ladders import Generation, LadderRow
from workbench.reports.charts.studies import fitness


class HistoryDialog(Dialog):
    """Shows the generations of one text's search."""

    def __init__(self, parent: QWidget, cell: LadderRow, history: Sequence[Generation]) -> None:
        super().__init__(parent, "How it was made")
        rows = []
        for brood in history:
            name = f"{'Polite' if brood.polite else 'Impolite'} {brood.number}"
            rows += [
                (name, f"{score:.2f}", "Parent" * (place < 2), text)
                for place, (text, score) in enumerate(brood.candidates)
            ]
            rows += [(name, "", f"Dropped. {reason}", text) for text, reason in brood.dropped]
        table = TextTable("Candidates", whole_rows=True)
        table.show_rows(("Round", "Score", "Fate", "Wording"), rows)
        self.arrange(figure_card(fitness(cell, history)), (table, 1), size=(980, 690))
