"""The manual, in a window of its own so that it can stay open beside the work."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QTextEdit, QWidget

from ui.outside import open_outside
from ui.theme import theme, translucent
from ui.widgets.basics import column, holding, label, named, row, say
from ui.widgets.small_screens import fit_to_screen
from workbench.about import manual_folder, manual_pages

_STYLE = """
h1 {{ font-size: x-large; }} h2 {{ font-size: large; margin-top: 22px; }}
p, li {{ line-height: 130%; }} li {{ margin-bottom: 4px; }}
a {{ color: {0.accent}; }}
pre, th {{ background-color: {0.window}; }} pre {{ white-space: pre-wrap; }}
code, pre {{ font-family: Consolas, Menlo, 'DejaVu Sans Mono'; }}
table {{ border-collapse: collapse; margin: 8px 0; }}
td, th {{ border: 1px solid {0.line}; padding: 5px 8px; text-align: left; }}
"""
_MARGIN = 20


class _Reader(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """A picture, as wide as the page."""
        sharpness = self.devicePixelRatio()
        width = round((self.width() - 2 * _MARGIN - 24) * sharpness)
        image = QImage(str(manual_folder() / QUrl(name).path()))
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(sharpness)
        return image


class HelpWindow(QWidget):
    """Shows the pages of the manual."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Tonebench manual")
        self._pages = manual_pages()
        self.search = named(QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True), "Search")
        self.contents = named(QListWidget(), "Pages")
        self._nothing = label(look="soft")
        self.contents.ensurePolished()  # else its lines are measured without the style sheet
        self.contents.addItems([page.title for page in self._pages])
        self.reader = named(_Reader(openLinks=False), "Page")
        self.search.textChanged.connect(self._search)
        self.contents.currentRowChanged.connect(self._show)
        self.reader.anchorClicked.connect(self._follow)
        theme.changed.connect(self._show)
        for keys, action in ((QKeySequence.StandardKey.Find, self.search.setFocus), ("Esc", self.close)):
            QShortcut(QKeySequence(keys), self).activated.connect(action)
        layout = row(holding(column(self.search, self._nothing, self.contents), 220), (self.reader, 1), spacing=12)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        fit_to_screen(self, QSize(1080, 720))

    def go(self, name: str, anchor: str = "") -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.search.clear()
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow([page.name for page in self._pages].index(name))
        self._show()
        self._search()
        self.reader.setFocus()
        self.reader.scrollToAnchor(anchor)

    def _show(self) -> None:
        document = self.reader.document()
        document.clear()  # with its pictures, which were scaled to the width of that time
        document.setDocumentMargin(_MARGIN)
        document.setDefaultStyleSheet(_STYLE.format(theme.colours))
        self.reader.setHtml(self._pages[self.contents.currentRow()].html())
        self._mark_matches()

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self.go(link.path().removesuffix(".md") or self._pages[self.contents.currentRow()].name, link.fragment())
        else:
            open_outside(link)

    def _search(self) -> None:
        wanted = self.search.text().strip().casefold()
        lines = [line for line, page in enumerate(self._pages) if wanted in " ".join(page.text.casefold().split())]
        for line in range(len(self._pages)):
            self.contents.setRowHidden(line, line not in lines)
        say(self._nothing, "" if lines else "No page has that. Try another word.")
        if lines and self.contents.currentRow() not in lines:
            self.contents.setCurrentRow(lines[0])
        self._mark_matches()

    def _mark_matches(self) -> None:
        wanted = self.search.text().strip()
        cursor = QTextCursor()
        matches = list[QTextEdit.ExtraSelection]()
        style = QTextCharFormat()
        style.setBackground(translucent(theme.colours.series[4], 0.45))
        while wanted and not (cursor := self.reader.document().find(wanted, cursor)).isNull():
            match = QTextEdit.ExtraSelection()
            match.cursor = cursor
            match.format = style
            matches.append(match)
        self.reader.setExtraSelections(matches)
        if matches:
            first = QTextCursor(matches[0].cursor)
            first.clearSelection()
            self.reader.setTextCursor(first)
