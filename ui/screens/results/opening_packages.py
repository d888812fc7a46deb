"""Opens someone's package on the Results screen, and offers to run it again."""

from functools import partial

from ui.screens.screen import Screen
from ui.widgets import dialogs
from workbench.packages import SUFFIX, Opened, open_package


def ask_for_package(screen: Screen) -> None:
    path = dialogs.file_to_open(screen, "Open a package", "Tonebench packages", [SUFFIX])
    if not path:
        return

    def show(opened: Opened) -> None:
        screen.enter(opened.run)
        screen.desk.board.changed.emit(opened.run)
        said = f"These are the results in {path.name}, as its author saved them. No model was called."
        if not opened.has_data:
            said += " It came without its data."
        screen.banner.note(said)

    screen.desk.jobs.start(screen, partial(open_package, screen.workspace, path), show, bar=screen.bar)
