"""A panel's task as a spreadsheet. Each row has a code, so it may be sorted, and saved in any format."""

import itertools
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.chat import Image, Message, transcript_of
from workbench.datasets import Table
from workbench.people.foreword import ForewordQuestion, Particulars
from workbench.people.panel import Panel, Shown
from workbench.people.task import Asking
from workbench.system.errors import UserError
from workbench.system.safe_writes import replacing
from workbench.system.text.phrases import listing

_ANSWER = "Your answer"
_NAME_KEPT = "Type your name, or the code that you were given. The researcher will see it."
_NAME_NOT_KEPT = "Make up a name for yourself, and use it again if you send more. It is not kept."
_LONGEST_CELL = 30_000  # characters; Excel holds a few more
_DOCUMENT_CELL = 1_200  # as much as the tallest row of Excel's shows
_ENDINGS = {"image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}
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
    answers: dict[int, str]  # by card, as they were typed
    particulars: Particulars


def sheet_of(panel: Panel, shown: Sequence[Shown], documents: str = "") -> tuple[list[str], list[list[str]]]:
    """Its columns, and its rows in an order of their own. A picture goes by the name that `save_pictures` gives it."""
    asking = panel.asking
    foreword = panel.foreword
    earlier = ["Earlier messages"] if any(card.history for card in shown) else []
    replies = ["Reply A", "Reply B"] if asking.is_pair else ["Reply"]

    def other(code: str, text: str, question: str) -> list[str]:
        return [f"TB_{panel.mark}_{code}", *[""] * len(earlier), text, *[""] * len(replies), question, ""]

    rows = [other("name", "", _NAME_KEPT if panel.keeps_names else _NAME_NOT_KEPT)]
    if foreword.consent:
        rows.append(other("consent", foreword.consent, "Do you agree to take part? Type Yes or No."))
    rows += (other(f"about{number}", "", _spelt(question)) for number, question in enumerate(foreword.questions, 1))
    if panel.background:
        rows.append(other("background", panel.background, "This is background. It needs no answer."))
    pieces = textwrap.wrap(documents, _DOCUMENT_CELL, replace_whitespace=False, break_on_hyphens=False)
    for number, piece in enumerate(pieces, 1):
        rows.append(other(f"documents{number}", piece, "These documents hold the facts. They need no answer."))
    how = panel.hint or f"Type {listing(asking.options, 'or')}."
    question = f"{asking.question} {how}"
    cards = []
    for number in panel.fresh_order():
        card = shown[number]
        history = [_history_in_a_cell(card.history)] if earlier else []
        asked = "\n".join([card.input, *(_as_a_file(picture).text for picture in card.pictures)])
        cards.append([f"TB_{panel.mark}_{number + 1}", *history, asked, *card.replies, question, ""])
    if foreword.check:
        cards.insert(len(cards) // 2, other("c", "", _spelt(foreword.check)))
    return ["Code", *earlier, "Input", *replies, "Question", _ANSWER], rows + cards


def files_for(people: int, path: Path) -> list[Path]:
    """Several are numbered, and pass over the files that exist, since those may hold someone's answers."""
    if people == 1:
        return [path]
    numbered = (path.with_stem(f"{path.stem} {number}") for number in itertools.count(1))
    return list(itertools.islice((file for file in numbered if not file.exists()), people))


def column_widths(columns: Sequence[str]) -> list[int]:
    widths = {"Code": 8, "Reply": 70, "Question": 32, _ANSWER: 14}
    return [widths.get(column, 45) for column in columns]


def save_pictures(shown: Sequence[Shown], sheet: Path) -> Path | None:
    """A sheet can hold none, so they go into a folder beside it. Gives that folder, if there are any."""
    pictures = {picture.digest: picture for card in shown for picture in card.all_pictures}
    folder = sheet.with_name(f"{sheet.stem} pictures")
    for picture in pictures.values():
        with replacing(folder / _as_a_file(picture).name) as draft:
            draft.write_bytes(picture.data)
    return folder if pictures else None


def _as_a_file(picture: Image) -> Image:
    """Its own name may be another's too, may be no file's, or may tell the right answer."""
    ending = _ENDINGS.get(picture.media_type, ".png")
    return replace(picture, name=f"{picture.digest[:10]}{ending}")


def _history_in_a_cell(history: Sequence[Message]) -> str:
    """If it is too long, its start is cut, since the reply answers its end."""
    messages = []
    for message in history:
        parts = tuple(_as_a_file(part) if isinstance(part, Image) else part for part in message.parts)
        messages.append(Message(message.role, parts))
    text = transcript_of(messages)
    return text if len(text) <= _LONGEST_CELL else f"[The start is cut.] …{text[-_LONGEST_CELL:]}"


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
        name=typed.get("name", ""),
    )
    answers = {int(code) - 1: text for code, text in typed.items() if code.isdecimal() and text}
    return FilledSheet({found[1].lower() for found, _ in coded}, answers, particulars)


def option_in(typed: str, asking: Asking) -> int | None:
    """None if it is none of the options."""
    return next((place for place, option in enumerate(asking.options) if _is_spelt(typed, option)), None)


def _is_spelt(typed: str, option: str) -> bool:
    plain = re.sub(r"(?<=\d)[.,]0+$", "", typed.strip().rstrip(".!").casefold())
    return plain == option.casefold() or plain in _SPELLINGS.get(option, ())


def _spelt(question: ForewordQuestion) -> str:
    return f"{question.text} Type {listing(question.options, 'or')}." if question.options else question.text
