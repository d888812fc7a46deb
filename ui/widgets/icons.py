"""Icons, drawn from the Material Design font that qtawesome ships.

qtawesome itself is never imported: it builds every class of Qt and loads twelve fonts, a sixth of the window's start.
"""

import functools
import json
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap

GREY = "#7d879c"  # reads on light and on dark
BRAND = "#5f78ee"  # so does this
_PIXELS = 168  # the largest icon, on a screen of three times the usual density
_GLYPH_PIXELS = 147


@functools.cache
def icon(name: str, colour: str = GREY) -> QIcon:
    picture = QPixmap(_PIXELS, _PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setFont(_font())
        painter.setPen(QColor(colour))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(_code_points()[name], 16)))
    return QIcon(picture)


@functools.cache
def _font() -> QFont:
    loaded = QFontDatabase.addApplicationFontFromData(_font_file("ttf").read_bytes())
    font = QFont(QFontDatabase.applicationFontFamilies(loaded))
    font.setPixelSize(_GLYPH_PIXELS)
    return font


@functools.cache
def _code_points() -> dict[str, str]:
    return dict(json.loads(_font_file("json").read_bytes()))


def _font_file(suffix: str) -> Path:
    package = find_spec("qtawesome")
    assert package and package.origin
    return next(Path(package.origin).parent.glob(f"fonts/materialdesignicons6-*.{suffix}"))
