"""Works the real window as a user does: by what is written on it."""

import time

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QMenu, QWidget

from tests.support import mouse
from tests.support.auditing import faults
from ui.charts.chart import Chart
from ui.window import Window
from workbench.runs.launcher import launch
from workbench.system.progress import Progress


class Driver:
    def __init__(self, services, path):
        self.clicks = 0  # on buttons
        self.window = Window(services)
        self.window.resize(1280, 720)
        self.window.show()
        self.window.workspaces.open(path)
        self.settle()

    @property
    def desk(self):
        return self.window.desk

    @property
    def workspace(self):
        return self.desk.workspace

    @property
    def screen(self):
        return self.window.current

    @property
    def front(self):
        """The open dialog, else the window."""
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), self.window)

    @property
    def idle(self):
        return self.window.workspaces.jobs.idle and (not self.desk or self.desk.jobs.idle)

    def all(self, kind):
        return [each for each in self.front.findChildren(kind) if each.isVisible()]

    def find(self, name, kind=QWidget):
        found = [each for each in self.all(kind) if each.accessibleName().strip() == name]
        found = found or [each for each in self.all(QAbstractButton) if each.text().strip() == name]
        assert found, f"nothing named {name!r} is on screen; it says: {self.text}"
        return found[-1]

    @property
    def text(self):
        return "\n".join(getattr(each, "plain", each.text()) for each in self.all(QLabel))

    def wait(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if condition():
                return
            assert time.monotonic() < deadline, f"waited in vain; the window says: {self.text}"
            time.sleep(0.005)

    def see(self, words, seconds=60):
        self.wait(lambda: words in self.text, seconds)

    def settle(self, seconds=120):
        """Until no job is left. Then the window is audited."""
        for _ in range(2):
            self.wait(lambda: self.idle, seconds)
        QTest.qWait(1)  # for the layouts
        assert not (found := list(faults(self.front))), f"{found}; the window says: {self.text}"

    def click(self, name, settle=True):
        button = self.find(name, QAbstractButton)
        assert button.isEnabled(), f"{name} is disabled; the window says: {self.text}"
        self.clicks += 1
        if self.idle:
            mouse.click(button)
        else:  # a job's result may move the button between a press and its release
            button.click()
        if settle:
            self.settle()

    def menu(self, name, entry):
        menu = self.find(name, QAbstractButton).menu()
        menu.aboutToShow.emit()
        actions = [action for own in (menu, *menu.findChildren(QMenu)) for action in own.actions()]
        next(action for action in actions if action.text().startswith(entry)).trigger()
        self.settle()

    def pick(self, name, entry):
        """An entry of a drop-down or a list."""
        widget = self.find(name)
        if hasattr(widget, "findText"):
            index = widget.findText(entry, Qt.MatchFlag.MatchStartsWith)
            assert index >= 0
            widget.setCurrentIndex(index)
        elif hasattr(widget, "tabText"):
            index = next(at for at in range(widget.count()) if widget.tabText(at).startswith(entry))
            mouse.click(widget, widget.tabRect(index).center())
        else:
            item = widget.findItems(entry, Qt.MatchFlag.MatchStartsWith)[0]
            mouse.click_line(widget, widget.row(item))
        self.settle()

    def type(self, name, text):
        widget = self.find(name)
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, text)
        if hasattr(widget, "interpretText"):
            widget.interpretText()
        self.settle()

    def look_at_every_view(self):
        """With all that is folded shown. It yields each view's name while that is on screen."""
        views = self.find("Views")
        for line in range(views.count()):
            self.pick("Views", views.tabText(line))
            for name in [each.accessibleName() for each in self.all(QAbstractButton) if each.text() == "Show"]:
                self.find(name, QAbstractButton).click()
                self.settle()
            assert not self.screen.views.charts.banner.text
            yield views.tabText(line)

    def charts(self):
        return [chart.figure for chart in self.all(Chart)]

    def close(self):
        if self.desk:
            self.desk.board.interrupt()
            self.wait(lambda: not self.desk.board.active)
            self.desk.jobs.cancel_all()
            self.settle()
            self.workspace.close()
            self.window.desk = None
        self.window.hide()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def start_run(user, design, name="Sums", settle=True):
    user.desk.begin(id := launch(user.workspace, user.desk.services, name, design, Progress()))
    if settle:
        user.settle()
    return id
