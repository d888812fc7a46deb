"""What every screen is given: the open workspace, the helpers, and ways to reach the other screens."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ui.boards import RunBoard, SearchBoard
from ui.jobs import Jobs
from ui.widgets import dialogs
from workbench.providers import ConsentNeeded, Model
from workbench.runs import Services
from workbench.store import Workspace

# In place of an id.
LANS_STUDY = -1  # for the Tone screen: start his study
SPEECH_ACT_STUDY = -1  # for the Lab: offer to repeat Aljanaideh's
EXPERIMENT_LIST = -1  # for the Experiments screen: the list, not the design that was last open


class Desk(QObject):
    """Ties the screens to the workspace and to each other."""

    go = Signal(str, int)  # a screen's name, and the id of what to show there or 0
    step_wanted = Signal(int)  # of the design that was just opened; -1 is the last

    def __init__(self, parent: QObject, workspace: Workspace, services: Services) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.services = services
        self.jobs = Jobs(self)
        self.board = RunBoard(self, workspace, services, self.jobs)
        self.searches = SearchBoard(self, workspace, services, self.jobs)
        self.searches.launched.connect(self.board.start)

    def begin(self, run: int) -> None:
        """Start a run and watch it."""
        self.board.restart(run)
        self.go.emit("Results", run)

    def consents(self, parent: QWidget, models: Iterable[Model]) -> bool:
        """Ask before any of these models sends an environment variable to an address that is new to it."""
        keys = self.services.gateway.keys
        for model in models:
            try:
                keys.check_consent(model)
            except ConsentNeeded as needed:
                question = f"Send your {needed.variable} to {needed.address}?"
                detail = f"{model.label} is set up to do so. Whoever runs that address will be able to read it."
                if not dialogs.confirm(parent, question, detail, "Send it there"):
                    return False
                keys.approve(needed)
        return True
