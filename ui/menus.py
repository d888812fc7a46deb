"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from ui.outside import open_outside
from ui.problems import guarded
from ui.theme import theme
from ui.widgets.basics import fill_menu
from workbench.system import paths, preferences

if TYPE_CHECKING:
    from ui.window import Window

Key = QKeySequence.StandardKey


def add_menus(window: "Window", screens: list[str]) -> None:
    def add(menu: QMenu, text: str, action: Callable[[], object], key: Key | str = "") -> QAction:
        made = menu.addAction(text)
        made.setShortcut(QKeySequence(key))
        made.triggered.connect(guarded(window, action))
        return made

    def on(screen: str, method: str) -> None:
        window.go(screen)
        if window.current:
            guarded(window.current, getattr(window.current, method))()

    workspaces, bar = window.workspaces, window.menuBar()
    file = bar.addMenu("&File")
    add(file, "&New workspace…", workspaces.create, Key.New)
    add(file, "&Open workspace…", workspaces.choose, Key.Open)
    recent = file.addMenu("Open &recent")
    recent.aboutToShow.connect(
        lambda: fill_menu(recent, [(each.stem, partial(workspaces.open, each)) for each in _recent()])
    )
    add(file, "Save a &copy…", workspaces.save_copy, "Ctrl+Shift+S")
    add(file, "Restore a &backup…", workspaces.restore)
    file.addSeparator()
    add(file, "&Import data…", partial(on, "Data", "import_file"), "Ctrl+I")
    add(file, "Open an &experiment file…", partial(on, "Experiments", "open_file"), "Ctrl+E")
    add(file, "&Analyse a table of trials…", partial(on, "Results", "analyze_table"))
    file.addSeparator()
    add(file, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    edit = bar.addMenu("&Edit")
    for text, method, key in (
        ("&Undo", "undo", Key.Undo),
        ("&Redo", "redo", Key.Redo),
        ("Cu&t", "cut", Key.Cut),
        ("&Copy", "copy", Key.Copy),
        ("&Paste", "paste", Key.Paste),
        ("Select &all", "selectAll", Key.SelectAll),
    ):
        add(edit, text, partial(_edit, window, method), key)

    view = bar.addMenu("&View")
    for number, name in enumerate(screens, 1):
        add(view, name, partial(window.go, name), f"Ctrl+{number}")
    view.addSeparator()
    themes = QActionGroup(view)
    for choice, text in zip(get_args(preferences.Theme), ("Follow the system", "Light", "Dark"), strict=True):
        action = themes.addAction(add(view, text, partial(_choose_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == theme.choice)

    help = bar.addMenu("&Help")
    add(help, "&Help for this screen", window.show_help).setShortcuts([QKeySequence("F1"), QKeySequence("Ctrl+?")])
    add(help, "&First steps", partial(window.show_help, "first-steps"))
    add(help, "&Keyboard", partial(window.show_help, "keyboard"))
    help.addSeparator()
    add(help, "Show the &log's folder", lambda: open_outside(QUrl.fromLocalFile(paths.home())))
    add(help, "&About Tonebench", partial(_about, window)).setMenuRole(QAction.MenuRole.AboutRole)


def _recent() -> list[Path]:
    return [path for path in map(Path, preferences.load().recent) if path.exists()]


def _edit(window: "Window", method: str) -> None:
    """Goes to the focused widget, or to the nearest one round it that can do it."""
    widget = QApplication.focusWidget()
    while widget is not None and not hasattr(widget, method):
        widget = widget.parentWidget()
    widget = widget or (window.current if hasattr(window.current, method) else None)
    if widget is not None:
        guarded(widget, getattr(widget, method))()


def _choose_theme(choice: preferences.Theme) -> None:
    theme.apply(choice)
    with preferences.editing() as saved:
        saved.theme = choice


def _about(window: "Window") -> None:
    from ui.about import AboutDialog

    AboutDialog(window, window.workspaces.jobs).open()
