"""Adds a reply's input, a row of any data or a pasted conversation to a prompt's inputs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit

from ui.desk import Desk
from ui.widgets.basics import Choice, named
from ui.widgets.dialogs import Dialog
from ui.widgets.notices import Banner
from workbench.reports.text import added_in_words
from workbench.starters import AddedInputs, Cases, add_inputs, pasted_case, take_back
from workbench.system import Progress

_HOW = "Paste one message, or a conversation:\n\nCustomer: …\nAgent: …\nCustomer: …"


def add_to_inputs(
    desk: Desk, banner: Banner, prompt: int, cases: Cases, changed: Callable[[], object] = lambda: None
) -> None:
    desk.jobs.start(banner, lambda _: add_inputs(desk.workspace, prompt, cases), partial(_tell, desk, banner, changed))


def ask_for_a_conversation(desk: Desk, banner: Banner, prompt: int, changed: Callable[[], object]) -> None:
    def add() -> None:
        text = box.toPlainText()

        def work(progress: Progress) -> AddedInputs:
            return add_inputs(desk.workspace, prompt, pasted_case(text, progress))

        desk.jobs.start(dialog, work, dialog.closing(partial(_tell, desk, banner, changed)), bar=dialog.bar)

    box = named(QPlainTextEdit(tabChangesFocus=True, placeholderText=_HOW), "Conversation")
    dialog = Dialog(banner.window(), "Add one that went wrong", "Add it", add)
    dialog.arrange((box, 1), size=(620, 420))
    dialog.open()


def _tell(desk: Desk, banner: Banner, changed: Callable[[], object], added: AddedInputs) -> None:
    def undo() -> None:
        desk.jobs.start(banner, lambda _: take_back(desk.workspace, added), lambda _: changed())

    actions: list[Choice] = []
    if added.unfilled:
        actions.append(("Fill it in", partial(desk.go.emit, "Data", added.dataset)))
    if added.rows:
        actions.append(("Undo", undo))
    changed()
    banner.note(added_in_words(added, desk.workspace.templates.get(added.prompt).name), *actions)
