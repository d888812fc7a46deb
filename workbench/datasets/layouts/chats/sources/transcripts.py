"""A row for each conversation, written out in one cell: “Customer: … Agent: …”."""

import re
from collections import Counter
from collections.abc import Iterator

from workbench.chat import Role, Text
from workbench.datasets.cells import turns_in
from workbench.datasets.layouts.chats import vocabulary
from workbench.datasets.layouts.chats.html_text import without_html
from workbench.datasets.layouts.chats.log import (
    Chat,
    ChatLayout,
    Line,
    Log,
    column_named,
    records_of,
    sample_cells,
    without,
)
from workbench.datasets.layouts.chats.vocabulary import CONVERSATION_COLUMNS, THREAD_COLUMNS, role_of
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.roles.column_names import plain
from workbench.datasets.table import DatasetError, LogOptions, Table

_MOMENT = r"\d[\d/.,:T -]{2,24}(?: ?[AaPp][Mm])?(?: ?(?:Z|UTC))?"
_TIME = rf"(?:[\[(]{_MOMENT}[\])]|{_MOMENT})"
_NAME = r"(?P<name>[^\W\d_][\w.'’@-]{0,40}(?: [\w.'’@-]{1,20}){0,2}?(?: \([^\W\d][^()\n]{0,24}\))?)"
_ON_A_LINE = re.compile(
    rf"^[ \t]*(?:#+ |[-*>] )?(?P<before>{_TIME}[ -]*)?[*\[]{{0,2}}{_NAME}[*\]]{{0,2}}"
    rf"(?P<after> ?[\[(]{_MOMENT}[\])])? ?[:：](?!//)\**",
    re.MULTILINE,
)
_IN_A_LINE = re.compile(r"(?:^|(?<=[\s|]))(?P<name>Customer|Agent|Human|Assistant|User|Client|Bot|AI):", re.IGNORECASE)
_NEVER_ALONE = {"in", "out", "sent", "received", "contact", "model", "company", "member", "function", "tool", "me"}
_OTHER_TASKS = ("question", "summary", "prompt", "instruction")  # then the transcript is what is asked about
_SIDES = {Role.USER, Role.ASSISTANT}


class Transcripts(ChatLayout):
    """A line that starts with any other word and a colon, such as “Order: 1234”, belongs to the message above it."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        cells = sample_cells(table)
        if self.choices.messages:
            column: str | None = table.named(self.choices.messages)
        elif self.choices.question:
            return None
        else:
            column = next((name for name in cells if self._is_a_log(name, cells)), None)
        if column is None:
            return None
        if not any(_labels(_text_of(cell)) for cell in cells[column]):
            raise DatasetError(
                f"“{column}” holds no conversations that Tonebench can read. It needs messages in JSON, "
                "or lines such as “Customer: …” and “Agent: …”."
            )
        others = [name for name in table.columns if name != column]
        thread = self.choices.conversation
        thread = table.named(thread) if thread else column_named(others, (*THREAD_COLUMNS, "id"))
        used = LogOptions(messages=column, conversation=thread)
        return Log("a transcript in each row", self._chats(table, column, thread), used)

    def _is_a_log(self, column: str, cells: dict[str, list[str]]) -> bool:
        others = [name for name in cells if name != column]
        if column in self.choices.kept or column_named(others, _OTHER_TASKS):
            return False
        texts = [_text_of(cell[:20_000]) for cell in cells[column][:50] if ":" in cell or "：" in cell]
        if len(texts) <= len(cells[column][:50]) / 2:
            return False
        is_named = plain(column) in CONVERSATION_COLUMNS
        dialogues = 0
        for text in texts:
            labels = _labels(text)
            names = {label["name"] for label in labels}
            opens_so = bool(labels) and not text[: labels[0].start()].strip()
            take_turns = 1 < len(names) < len(labels)
            is_telling = _sides(labels) == len(_SIDES) or (_sides(labels) > 0 and take_turns)
            dialogues += (is_telling and opens_so) or (is_named and len(names) > 1)
        return dialogues > len(texts) / 2

    def _chats(self, table: Table, column: str, thread: str | None) -> Iterator[Chat]:
        for record in records_of(table):
            yield Chat(record.get(thread or "", ""), self._lines(record[column]), without(record, column, thread))

    def _lines(self, cell: str) -> list[Line]:
        text = _text_of(cell)
        labels = _labels(text)
        if text.strip() and not labels:
            return [Line("user", [], "in which no speaker is named")]
        has_a_model = any(vocabulary.names_a_model(label["name"]) for label in labels)
        lines: list[Line] = []
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            speaker = label["name"]
            said = text[label.end() : following.start() if following else None].strip().removesuffix("|").strip()
            unseen = vocabulary.unseen_kind({}, speaker, said)
            if role_of(speaker) is Role.SYSTEM and (lines or not has_a_model):
                unseen = vocabulary.EVENT
            if unseen:
                self.omissions.add(unseen)
            elif said:
                lines.append(Line(speaker, [Text(said)]))
        return lines


def _text_of(cell: str) -> str:
    text = "\n".join(turns_in(cell))
    if "Assistant:" not in text:  # a model's answer may be about HTML
        text = without_html(text)
    return text if "\n" in text else text.replace("\\n", "\n")


def _labels(text: str) -> list[re.Match[str]]:
    """Where each speaker starts."""
    labels = _of_speakers(list(_ON_A_LINE.finditer(text)))
    running = list(_IN_A_LINE.finditer(text))
    if _sides(running) > _sides(labels) or (len(labels) < 2 and running):
        return running
    return labels


def _sides(labels: list[re.Match[str]]) -> int:
    return len(_SIDES.intersection(role_of(label["name"]) for label in labels))


def _of_speakers(labels: list[re.Match[str]]) -> list[re.Match[str]]:
    timed = [label for label in labels if label["before"] or label["after"]]
    if len(timed) > 1:
        return timed
    labels = [label for label in labels if plain(label["name"]) not in _NEVER_ALONE]
    times = Counter(label["name"] for label in labels)
    known = {name for name in times if role_of(name) and (len(name.split()) < 3 or "(" in name)}
    notes = {name for name in times if vocabulary.unseen_kind({}, name, "") and plain(name) not in {"note", "notes"}}
    names = [name for name in times if name not in known | notes and name[0].isupper() and plain(name) != "note"]
    lacking = len(_SIDES - set(map(role_of, known)))
    likeliest = sorted(names, key=lambda name: -times[name])[:lacking]
    speakers = {*known, *notes, *likeliest, *(name for name in names if lacking and times[name] > 1)}
    return [label for label in labels if label["name"] in speakers]
