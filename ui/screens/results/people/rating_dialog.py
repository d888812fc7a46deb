"""Rating a sample in the window, one reply at a time and by keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from ui.screens.results.replies.asked_box import AskedBox
from ui.widgets.basics import STRETCH, button, column, label, row, set_look
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Number
from ui.widgets.texts.marked_text import MarkedText
from workbench.people import ME, Person
from workbench.studies.raters import RatingTask

_MOST_BUTTONS = 11
_LONGEST = 50_000  # characters shown of one text
_LONGEST_DOCUMENTS = 1_000_000


class RatingDialog(Dialog):
    """Each answer is saved at once, and it opens at the first reply that has none."""

    def __init__(self, parent: QWidget, task: RatingTask) -> None:
        super().__init__(parent, "Rate the replies")
        self._task = task
        self._panel = task.panel
        self._given = task.options().get(ME, {})
        self._place = self._next_open(0) or 0
        asking = task.asking
        self._progress = label(look="soft")
        self._input = AskedBox("Input")
        self._documents = task.documents
        self._replies = [MarkedText(name) for name in (["Reply A", "Reply B"] if asking.is_pair else ["Reply"])]
        self._buttons: list[QPushButton] = []
        self._number = Number(asking.values[0], asking.values[-1])
        ways = [self._keyed("Back", "Backspace", partial(self._go, -1)), self._keyed("Skip", "S", partial(self._go, 1))]
        boxes = [(column(label(box.accessibleName(), "strong"), box), 1) for box in self._replies]
        if self._documents:
            ways.append(self._keyed("Documents", "D", self._show_documents))
        question = label(f"{asking.question} {self._panel.hint}".strip(), "heading")
        answers = row(*self._choices(), STRETCH, *ways, spacing=6)
        self.arrange(
            self._progress, (row((self._input, 1), *boxes, spacing=12), 1), question, answers, size=(1100, 640)
        )
        self._show()

    def _choices(self) -> list[QWidget]:
        options = self._task.asking.options
        if len(options) > _MOST_BUTTONS:
            self._number.setAccessibleName("Rating")

            def give() -> None:
                self._give(options.index(str(self._typed())))

            return [self._number, self._keyed("Give this rating", "Return", give)]
        for place, option in enumerate(options):
            key = option[0] if option.isalpha() or len(option) == 1 else ""
            if option == "10":
                key = "X" if "0" in options else "0"
            self._buttons.append(self._keyed(option, key, partial(self._give, place)))
        return list(self._buttons)

    def _show_documents(self) -> None:
        dialog = Dialog(self, "The documents")
        dialog.arrange((MarkedText("Documents", self._documents[:_LONGEST_DOCUMENTS]), 1), size=(760, 600))
        dialog.open()

    def _typed(self) -> int:
        self._number.interpretText()
        return int(self._number.number)

    def _keyed(self, name: str, key: str, action: Callable[[], object]) -> QPushButton:
        made = button(name if key in {name, ""} else f"{name} ({key})", action)
        made.setShortcut(QKeySequence(key))
        return made

    def _give(self, option: int) -> None:
        self._task.keep({ME: self._panel.people.get(ME, Person())}, {ME: {self._place: option}})
        is_a_change = self._place in self._given
        self._given[self._place] = option
        following = self._next_open(self._place + 1)
        if following is None and not (is_a_change and self._place + 1 < len(self._panel.cards)):
            self.accept()
            return
        self._place = self._place + 1 if following is None else following
        self._show()

    def _go(self, step: int) -> None:
        self._place = (self._place + step) % len(self._panel.cards) if step > 0 else max(0, self._place + step)
        self._show()

    def _next_open(self, start: int) -> int | None:
        total = len(self._panel.cards)
        return next((place % total for place in range(start, start + total) if place % total not in self._given), None)

    def _show(self) -> None:
        [shown] = self._task.shown(self._panel, [self._place])
        total = len(self._panel.cards)
        self._progress.setText(
            f"Number {self._place + 1:,} of {total:,}; you have answered {len(self._given):,}. "
            "Press an answer's key. You can close this and go on later."
        )
        background = f"\n\nBackground: {self._panel.background}" if self._panel.background else ""
        self._input.show_item(shown.input + background, shown.history, shown.pictures)
        for box, reply in zip(self._replies, shown.replies, strict=True):
            box.setPlainText(reply[:_LONGEST])
        given = self._given.get(self._place)
        for place, choice in enumerate(self._buttons):
            set_look(choice, "primary" if place == given else "")
        if not self._buttons:
            self._number.put(None if given is None else self._task.asking.values[given])
            self._number.setFocus()
            self._number.selectAll()
