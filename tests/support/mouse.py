"""A mouse whose presses go to the window, which finds the widget under them and moves the focus, as for a user."""

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QScrollArea

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
_NO_KEYS = Qt.KeyboardModifier.NoModifier
_QUICK_MS = 10


def click(widget, place=None, button=LEFT):
    """`place` is a point in the widget: by default its middle, or a checkbox's box."""
    window, point = aim(widget, place)
    QTest.mousePress(window, button, _NO_KEYS, point)
    QTest.mouseRelease(window, button, _NO_KEYS, point)


def double_click(widget, place=None):
    """Two clicks so close in time that Qt takes the second for a double click."""
    window, point = aim(widget, place)
    QTest.mousePress(window, LEFT, _NO_KEYS, point)
    QTest.mouseRelease(window, LEFT, _NO_KEYS, point, _QUICK_MS)
    QTest.mousePress(window, LEFT, _NO_KEYS, point, _QUICK_MS)
    QTest.mouseRelease(window, LEFT, _NO_KEYS, point)


def click_line(view, line, column=0):
    """A line of a list, or a cell of a table."""
    click(view.viewport(), middle_of_line(view, line, column))


def middle_of_line(view, line, column=0):
    _lay_out()
    index = view.model().index(line, column)
    view.scrollTo(index)
    return view.visualRect(index).intersected(view.viewport().rect()).center()


def aim(widget, place=None):
    """Scrolls the place into view and checks that nothing covers it. Gives the window, and the point in that."""
    top = widget.window()
    assert QTest.qWaitForWindowExposed(top)
    _lay_out()
    if place is None:
        place = QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()
    _scroll_to(widget, place)
    point = widget.mapTo(top, place)
    under = top.childAt(point) or top
    assert top.rect().contains(point), f"{widget} is outside its window"
    assert under is widget or widget.isAncestorOf(under), f"{under} covers {widget}"
    return window_of(top), point


def window_of(widget):
    """Not `windowHandle()`, whose result PySide declares deleted once Python lets go of a pop-up that Qt made."""
    id = widget.window().winId()
    return next(each for each in QApplication.topLevelWindows() if each.isVisible() and each.winId() == id)


def _lay_out():
    """A layout that changes asks the one round it to follow, so it takes several rounds."""
    for _ in range(10):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _scroll_to(widget, place):
    outer = widget
    while not outer.isWindow():
        outer = outer.parentWidget()
        if isinstance(outer, QScrollArea) and outer.widget().isAncestorOf(widget):
            point = widget.mapTo(outer.widget(), place)
            outer.ensureVisible(point.x(), point.y())
