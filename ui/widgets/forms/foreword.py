"""Edits what a page for people asks besides its task."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from ui.widgets.basics import column, form, holding, label, named
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import checkbox
from workbench.people import Foreword, ForewordQuestion
from workbench.system import UserError

_USUAL_CHECK = ForewordQuestion(
    text="To show that you are reading, please choose Green.", options=["Red", "Blue", "Green", "Yellow"]
)
_EXAMPLES = "For example: What is your age group? 18–29; 30–49; 50 or over\nWhat is your first language?"


class ForewordDialog(Dialog):
    """Edits the consent, the questions about the person and the attention check."""

    def __init__(
        self, parent: QWidget, foreword: Foreword, has_answers: bool, save: Callable[[Foreword], object]
    ) -> None:
        super().__init__(parent, "Consent and questions", "Save", self._save)
        self._before = foreword
        self._has_answers = has_answers
        self._use = save
        consent = QPlainTextEdit(foreword.consent, tabChangesFocus=True, placeholderText="Leave it empty for none")
        self._consent = named(consent, "Consent text")
        lines = "\n".join(f"{question.text} {'; '.join(question.options)}".strip() for question in foreword.questions)
        self._questions = named(QPlainTextEdit(lines, tabChangesFocus=True, placeholderText=_EXAMPLES), "Questions")
        self._questions.setFixedHeight(84)
        check = foreword.check or _USUAL_CHECK
        self._check = QLineEdit(check.text)
        self._options = QLineEdit("; ".join(check.options))
        self._right = QLineEdit(foreword.right_answer if foreword.check else "Green")
        details = holding(
            form(("It asks", self._check), ("Its answers", self._options), ("The right one", self._right))
        )
        self._has_check = checkbox("Add an attention check, and exclude those who fail it")
        self._has_check.toggled.connect(details.setEnabled)
        self._has_check.setChecked(foreword.check is not None)
        details.setEnabled(foreword.check is not None)
        how = "One on each line. After its question mark you can list answers to choose from, with semicolons between."
        self.arrange(
            (column(label("Consent text, which people must agree to first", "strong"), self._consent, spacing=4), 1),
            column(label("Questions about them", "strong"), self._questions, label(how, "small"), spacing=4),
            self._has_check,
            details,
            label("Set this before you send anything out. Files that were sent keep what they had.", "small"),
            size=(720, 620),
        )

    def _save(self) -> None:
        lines = filter(str.strip, self._questions.toPlainText().splitlines())
        check = ForewordQuestion(text=self._check.text().strip(), options=_listed(self._options.text()))
        has_check = self._has_check.isChecked()
        foreword = Foreword(
            consent=self._consent.toPlainText().strip(),
            questions=[_question(line) for line in lines],
            check=check if has_check else None,
            right_answer=self._right.text().strip() if has_check else "",
        ).checked()
        if self._has_answers and foreword != self._before:
            raise UserError("People have answered already, so this can no longer be changed.")
        self._use(foreword)
        self.accept()


def _question(line: str) -> ForewordQuestion:
    text, mark, options = line.strip().partition("?")
    if ";" not in options:
        return ForewordQuestion(text=line.strip())
    return ForewordQuestion(text=text + mark, options=_listed(options))


def _listed(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.split(";")))))
