"""What must hold of the window in every state. The driver checks it whenever the window comes to rest."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QTabBar,
)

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


def faults(front):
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
