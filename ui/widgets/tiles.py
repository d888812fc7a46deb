"""Large buttons that hold words and pictures."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget

from ui.widgets.basics import STRETCH, button, column, label, row
from ui.widgets.icons import BRAND, icon


def tile(name: str, about: str, action: Callable[[], object], picture: str = "") -> QPushButton:
    words = column(STRETCH, label(name, "strong"), label(about, "soft"), STRETCH, spacing=2)
    contents = row(*([badge(picture)] if picture else []), (words, 1), spacing=12)
    contents.setContentsMargins(14, 2, 10, 2)
    made = tile_of(name, contents, action)
    made.setAccessibleDescription(about)
    made.setFixedHeight(70)
    return made


def tile_of(name: str, contents: QLayout, action: Callable[[], object]) -> QPushButton:
    """`name` is what a screen reader says."""
    made = button("", action, "tile")
    made.setAccessibleName(name)
    made.setLayout(contents)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
    return made


def badge(picture: str, size: int = 36) -> QWidget:
    """An icon on a tinted square."""
    made = label(look="badge", wrap=False)
    made.setPixmap(icon(picture, BRAND).pixmap(round(0.6 * size)))
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made.setFixedSize(QSize(size, size))
    return made
