"""Light and dark colours, and the style sheet made from them."""

import string
from dataclasses import asdict, dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from workbench.system import paths, preferences

_FONT_PIXELS = 13


@dataclass(frozen=True, slots=True)
class Colours:
    """The colours of one look, named for what they are used for."""

    window: str
    surface: str
    hover: str
    line: str
    edge: str
    text: str
    soft: str
    faint: str
    accent: str
    tint: str
    selection: str
    good: str
    bad: str
    bad_tint: str
    warning: str
    warning_tint: str
    warning_line: str
    # Okabe and Ito's colours, which stay apart for colour-blind readers. The first two also mean "up" and "down".
    series: tuple[str, ...]
    ramp: tuple[str, str]  # for ordered levels: the lowest and the highest


LIGHT = Colours(
    *("#f4f5f9", "#ffffff", "#eceef5", "#dfe2ea", "#c5cad8", "#1c2230", "#5a6376", "#949cae", "#3450c8", "#eef1fd"),
    *("#dbe2fc", "#14714a", "#b3261e", "#fdeeed", "#7d5200", "#fff8e6", "#ecd594"),
    ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b6b6b", "#b8a800"),
    ("#6cb8e6", "#2a1a7a"),
)
DARK = Colours(
    *("#12151d", "#1c202b", "#272c3a", "#2d3342", "#434b5f", "#e7eaf2", "#a2abbe", "#6c758a", "#93a7ff", "#212946"),
    *("#2f3b6b", "#5fd39b", "#ff8f87", "#3a2022", "#f0c468", "#2d2718", "#5c4c1f"),
    ("#56b4e9", "#f08a3c", "#2fc79b", "#e09ac2", "#f0e442", "#3d8fd1", "#b0b0b0", "#e69f00"),
    ("#5a55d6", "#bdeeff"),
)


class Theme(QObject):
    """Applies the light or the dark look, and says when it changes."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.choice: preferences.Theme = "system"

    def apply(self, choice: preferences.Theme) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.choice = choice
        self.colours = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
        application.setPalette(_palette(self.colours))
        sheet = string.Template(paths.resource("style.qss").read_text(encoding="utf-8"))
        application.setStyleSheet(sheet.substitute(asdict(self.colours), icons=paths.resource("icons").as_posix()))
        font = application.font()
        font.setPixelSize(_FONT_PIXELS)
        application.setFont(font)  # last, or Windows gives lists, tables, menus and message boxes their own fonts again
        self.changed.emit()


theme = Theme()


def translucent(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def fixed_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setFamilies(["Cascadia Mono", "Consolas", "Menlo", "DejaVu Sans Mono", font.family()])
    font.setPixelSize(_FONT_PIXELS)
    return font


def _palette(colours: Colours) -> QPalette:
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (colours.surface, (role.Base, role.Button, role.ToolTipBase)),
        (colours.window, (role.Window, role.AlternateBase)),
        (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (colours.selection, (role.Highlight,)),
        (colours.accent, (role.Link, role.Accent)),
        (colours.faint, (role.PlaceholderText,)),
    ):
        for part in roles:
            palette.setColor(part, QColor(colour))
    for part in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(colours.faint))
    return palette
