"""A panel's task as a spreadsheet. Each row has a code, so it may be sorted, and saved in any format."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.datasets import Table
from workbench.people.foreword import ForewordQuestion, Particulars
from workbench.people.panel import Panel, Shown
from workbench.people.task import Asking
from workbench.system.errors import UserError
from workbench.system.phrases import listing

_ANSWER = "Your answer"
_ROW_CODE = re.compile(r"TB_([0-9a-f]{6})_(\w{1,20})", re.IGNORECASE)
_SPELLINGS = {
    "Yes": {"y", "true", "1", "ja", "oui", "sí", "si"},
    "No": {"n", "false", "0", "nein", "nee", "non"},
    "A": {"reply a"},
    "B": {"reply b"},
    "Tie": {"t", "=", "equal", "same", "draw"},
}


class FilledSheet(NamedTuple):
    """What one person wrote in a sheet that came back."""

    marks: set[str]
    name: str
    answers: dict[int, str]  # by card, as they were typed
    particulars: Particulars


def sheet_of(panel: Panel, shown: Sequence[Shown]) -> tuple[list[str], list[list[str]]]:
    """Its columns and its rows."""
    asking = panel.asking
    foreword = panel.foreword
    replies = ["Reply A", "Reply B"] if asking.is_pair else ["Reply"]

    def other(code: str, text: str, question: str) -> list[str]:
        return [f"TB_{panel.mark}_{code}", text, *[""] * len(replies), question, ""]

    rows = [other("name", "", "Make up a name for yourself, and use it again if you send more. It is not kept.")]
    if foreword.consent:
        rows.append(other("consent", foreword.consent, "Do you agree to take part? Type Yes or No."))
    rows += (other(f"about{number}", "", _spelt(question)) for number, question in enumerate(foreword.questions, 1))
    if panel.background:
        rows.append(other("background", panel.background, "This is background. It needs no answer."))
    how = asking.hint or f"Type {listing(asking.options, 'or')}."
    question = f"{asking.question} {how}"
    cards = [
        [f"TB_{panel.mark}_{number}", card.input, *card.replies, question, ""] for number, card in enumerate(shown, 1)
    ]
    if foreword.check:
        cards.insert(len(cards) // 2, other("c", "", _spelt(foreword.check)))
    return ["Code", "Input", *replies, "Question", _ANSWER], rows + cards


def column_widths(asking: Asking) -> list[int]:
    return [8, 45, *([45, 45] if asking.is_pair else [70]), 32, 14]


def read_sheet(table: Table, questions: int, source: str) -> FilledSheet:
    place = next((at for at, name in enumerate(table.columns) if name.strip().casefold() == _ANSWER.casefold()), None)
    coded = [(found, row) for row in table.rows for cell in row if (found := _ROW_CODE.fullmatch(cell.strip()))]
    if place is None or not coded:
        raise UserError(f"{source} has no answer codes, and no column “{_ANSWER}”.")
    typed = {found[2].lower(): row[place].strip() for found, row in coded}
    particulars = Particulars(
        consents=_is_spelt(typed.get("consent", ""), "Yes"),
        answers=[typed.get(f"about{number}", "") for number in range(1, questions + 1)],
        check=typed.get("c", ""),
    )
    answers = {int(code) - 1: text for code, text in typed.items() if code.isdecimal() and text}
    return FilledSheet({found[1].lower() for found, _ in coded}, typed.get("name", "").casefold(), answers, particulars)


def option_in(typed: str, asking: Asking) -> int | None:
    """None if it is none of the options."""
    return next((place for place, option in enumerate(asking.options) if _is_spelt(typed, option)), None)


def _is_spelt(typed: str, option: str) -> bool:
    plain = re.sub(r"(?<=\d)[.,]0+$", "", typed.strip().rstrip(".!").casefold())
    return plain == option.casefold() or plain in _SPELLINGS.get(option, ())


def _spelt(question: ForewordQuestion) -> str:
    return f"{question.text} Type {listing(question.options, 'or')}." if question.options else question.text
