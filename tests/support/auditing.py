"""What must hold of the window in every state. The driver checks it whenever the window comes to rest."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QGraphicsTextItem,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QTabBar,
)

from ui.charts.chart import Chart
from ui.widgets.tab_order import stops

CONTROLS = QAbstractButton, QComboBox, QAbstractSpinBox, QLineEdit, QTabBar, QAbstractScrollArea


def controls(front):
    """Not the parts that Qt puts inside one, such as a spin box's line edit."""

    def is_part(widget):
        owner = widget.parentWidget()
        return isinstance(widget, QScrollArea | QHeaderView) or (
            isinstance(owner, CONTROLS) and not isinstance(owner, QScrollArea) and owner.layout() is None
        )

    found = (each for kind in CONTROLS for each in front.findChildren(kind))
    return [each for each in found if each.isVisible() and each.window() is front and not is_part(each)]


def labels_of(chart):
    """Each text that is drawn, with its place."""
    texts = [item for item in chart.scene().items() if isinstance(item, QGraphicsTextItem) and item.isVisible()]
    return [(item, item.sceneBoundingRect().adjusted(0.5, 0.5, -0.5, -0.5)) for item in texts if item.toPlainText()]


def label_faults(chart):
    labels = sorted(labels_of(chart), key=lambda label: label[1].top())
    for number, (item, place) in enumerate(labels, 1):
        is_cut = item.isClipped() or item.document().idealWidth() > item.boundingRect().width() + 0.5
        if is_cut or not chart.scene().sceneRect().contains(place):
            yield f"“{item.toPlainText()}” is clipped in “{chart.figure.title}”"
        for other, other_place in labels[number:]:
            if other_place.top() > place.bottom():
                break
            if place.intersects(other_place):
                yield f"“{item.toPlainText()}” covers “{other.toPlainText()}” in “{chart.figure.title}”"


def faults(front):
    for chart in front.findChildren(Chart):
        if chart.isVisible():
            yield from label_faults(chart)
    reached = set(stops(front.layout()))
    for each in controls(front):
        name = each.accessibleName() or (each.text() if isinstance(each, QAbstractButton) else "")
        # The arrow keys lead to a group's buttons, and F2 to a cell's editor.
        otherwise = each.group() if isinstance(each, QAbstractButton) else name == "Cell"
        if not name.strip():
            yield f"{each} has no accessible name"
        elif each.isEnabled() and each not in reached and not otherwise:
            yield f"Tab does not lead to {name}"
    if front.minimumSizeHint().width() > 940 or front.minimumSizeHint().height() > 500:
        yield f"it needs {front.minimumSizeHint()}, more than a screen of 1920 by 1080 has at 200%"
    for area in front.findChildren(QScrollArea):
        sideways = isinstance(area.parent(), QSplitter)  # an item's variants, side by side
        if area.isVisible() and not sideways and front.width() >= 1280 and area.horizontalScrollBar().maximum():
            yield f"a page is {area.horizontalScrollBar().maximum()} pixels too wide"
