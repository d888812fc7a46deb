"""What the import asks about a log of conversations: where to cut them, and who the customer is."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QMenu, QWidget

from ui.problems import guarded
from ui.widgets.basics import STRETCH, button, column, form, holding, label, row
from ui.widgets.inputs import Picker
from workbench.datasets import FIRST_SPEAKER, SECOND_SPEAKER, LogOptions, LogSummary, Table
from workbench.system import count, shorten

_BY_ORDER = [((FIRST_SPEAKER,), "Whoever writes first"), ((SECOND_SPEAKER,), "Whoever writes second")]
_COLUMNS = {"conversation": "Conversation", "speaker": "Who wrote it", "messages": "Messages"}


class LogForm(QWidget):
    """`choices` are the user's own. The columns are folded away, since they are seldom guessed wrongly."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.choices = LogOptions()
        self._changed = changed
        self._log: LogSummary | None = None
        self._found = label(look="soft")
        self._cut = Picker("The model answers", lambda: self._choose(replace(self.choices, cut=self._cut.value)))
        self._customer = Picker("The customer is", self._pick_customer)
        self._staff = button("Or tick your staff", None)
        self._staff.setProperty("dropdown", True)
        self._menu = QMenu(self)
        self._staff.setMenu(self._menu)
        self._who = holding(row((self._customer, 1), self._staff))
        self._pickers = {key: Picker(name, self._pick_columns) for key, name in _COLUMNS.items()}
        self._columns = holding(
            row(*((form((_COLUMNS[key], picker)), 1) for key, picker in self._pickers.items()), spacing=14)
        )
        self._plain = button("", self._switch, "quiet")
        self._unfold = button("Choose the columns", self._show_columns, "quiet")
        self._asked = form(("The model answers", self._cut), ("The customer is", self._who))
        self._who.setAccessibleName("")
        self.offer = button("These rows are conversations", self._start, "quiet")
        self._columns.hide()
        self.offer.hide()
        heading = row(self._found, STRETCH, self._unfold, self._plain, spacing=2)
        self._found.setWordWrap(False)
        self.setLayout(column(heading, self._asked, self._columns, spacing=4))
        self.hide()

    def show_table(self, table: Table) -> None:
        log = table.log
        is_declined = self.choices.messages == ""
        self._log = log
        self.setVisible(bool(log) or is_declined)
        self.offer.setVisible(not log and not is_declined and not table.pictures)
        self._asked.setRowVisible(self._cut, bool(log))
        self._asked.setRowVisible(self._who, bool(log and log.speakers))
        for key, picker in self._pickers.items():
            picker.offer([(None, "None"), *((name, name) for name in (log or table).columns)])
            picker.put(log and getattr(log.used, key))
        self._plain.show()
        self._plain.setText("Read as conversations" if is_declined else "Read as plain rows")
        self._unfold.setVisible(bool(log and log.used.messages) and self._columns.isHidden())
        if log is None:
            self._columns.hide()
            self._found.setText("Each row is one input.")
            return
        self._found.setText(f"{count(log.conversations, 'conversation')}, read as {log.kind}.")
        last = f"The customer's last message ({count(log.conversations, 'input')})"
        self._cut.offer([("last", last), ("every", f"Every message of the customer ({count(log.turns, 'input')})")])
        self._cut.put(self.choices.cut)
        self._show_speakers(log)

    def _show_speakers(self, log: LogSummary) -> None:
        unchosen = "Choose…" if log.is_unclear else "Anyone but your staff"
        self._customer.offer([((), unchosen), *_BY_ORDER, *(((name,), shorten(name, 40)) for name in log.speakers)])
        self._customer.put(self.choices.customer)
        self._menu.clear()
        for name in log.speakers:
            action = self._menu.addAction(shorten(name, 40).replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(name in log.staff)
            action.triggered.connect(guarded(self, self._tick_staff))

    def _choose(self, choices: LogOptions) -> None:
        self.choices = choices
        self._changed()

    def _pick_customer(self) -> None:
        self._choose(replace(self.choices, customer=self._customer.value, agent=()))

    def _tick_staff(self) -> None:
        assert self._log
        ticks = zip(self._log.speakers, self._menu.actions(), strict=True)
        staff = tuple(name for name, action in ticks if action.isChecked())
        self._choose(replace(self.choices, customer=(), agent=staff))

    def _show_columns(self) -> None:
        self._unfold.hide()
        self._columns.show()

    def _start(self) -> None:
        """For a log that was not recognised."""
        self.offer.hide()
        self._found.setText("Which columns hold them? If a row is a whole conversation, choose only its messages.")
        self._plain.hide()
        self._columns.show()
        self.show()

    def _pick_columns(self) -> None:
        if not self._pickers["messages"].value:
            return
        self._choose(LogOptions(cut=self.choices.cut, **{key: picker.value for key, picker in self._pickers.items()}))

    def _switch(self) -> None:
        self._choose(LogOptions() if self.choices.messages == "" else LogOptions(messages=""))
