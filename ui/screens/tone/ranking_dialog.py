"""Taking the survey in the window."""

import secrets
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, card, column, label, row, scrolling
from ui.widgets.inputs import Picker
from workbench.studies.lans import Survey, SurveyIntake
from workbench.system import UserError, shorten

_RANKS = [(0, "Rank…"), (1, "1, most polite"), (2, "2"), (3, "3"), (4, "4"), (5, "5, least polite")]


class RankingDialog(dialogs.Dialog):
    """Lets one person rank the wordings, question by question."""

    def __init__(self, parent: QWidget, survey: Survey, keep: Callable[[SurveyIntake], object]) -> None:
        super().__init__(parent, "Rank the wordings", "Finish", self._finish)
        self._survey = survey
        self._keep = keep
        self.ranks: list[list[Picker]] = []
        cards = []
        for number in range(len(survey.questions)):
            texts = survey.shown(number)
            pickers = [Picker(f"Rank of: {shorten(text)}", None, _RANKS) for text in texts]
            self.ranks.append(pickers)
            lines = [
                row((label(text), 4), (picker, 1), spacing=14) for text, picker in zip(texts, pickers, strict=True)
            ]
            secrets.SystemRandom().shuffle(lines)
            cards.append(card(label(f"Question {number + 1}", "heading"), *lines, spacing=10))
        about = label("Rank each question's wordings from 1, the most polite, to 5, using each number once.", "soft")
        self.arrange(about, (scrolling(column(*cards, STRETCH)), 1), size=(860, 640))

    def _finish(self) -> None:
        given = []
        for number, pickers in enumerate(self.ranks, 1):
            given.append([picker.value for picker in pickers])
            if sorted(given[-1]) != [1, 2, 3, 4, 5]:
                raise UserError(f"In question {number}, give each wording a different number.")
        intake = SurveyIntake(self._survey)
        intake.add(secrets.token_hex(5), given, "this window")
        self.closing(self._keep)(intake)
