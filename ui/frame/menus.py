"""The menu bar and its shortcuts."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

from ui.frame.undo_key import offered_undo
from ui.frame.workspaces import Workspaces
from ui.outside import open_outside
from ui.problems import guarded
from ui.theme import theme
from ui.widgets.basics import fill_menu
from workbench.system import paths, preferences

Key = QKeySequence.StandardKey


def add_file_menu(
    bar: QMenuBar, workspaces: Workspaces, ask_screen: Callable[[str, str], object], close: Callable[[], object]
) -> None:
    """`ask_screen` gets a screen's name, and that of the method which the entry stands for."""
    menu = bar.addMenu("&File")
    _add(menu, "&New workspace…", workspaces.create, Key.New)
    _add(menu, "&Open workspace…", workspaces.choose, Key.Open)
    recent = menu.addMenu("Open &recent")
    recent.aboutToShow.connect(lambda: _list_recent(recent, workspaces))
    _add(menu, "Save a &copy…", workspaces.save_copy, "Ctrl+Shift+S")
    _add(menu, "Restore a &backup…", workspaces.restore)
    menu.addSeparator()
    _add(menu, "&Import data…", partial(ask_screen, "Data", "import_file"), "Ctrl+I")
    _add(menu, "Open an &experiment file…", partial(ask_screen, "Experiments", "open_file"), "Ctrl+E")
    _add(menu, "Open a &package…", partial(ask_screen, "Results", "open_package"))
    _add(menu, "&Analyse another tool's results…", partial(ask_screen, "Results", "analyze_table"))
    menu.addSeparator()
    awake = _add(menu, "&Keep the computer awake during runs", lambda: _keep_awake(awake.isChecked()))
    awake.setCheckable(True)
    awake.setChecked(preferences.load().keep_awake)
    menu.addSeparator()
    quitting = _add(menu, "&Quit", close, "Ctrl+Q")
    quitting.setMenuRole(QAction.MenuRole.QuitRole)


def add_edit_menu(bar: QMenuBar, screen_in_front: Callable[[], QWidget | None]) -> None:
    menu = bar.addMenu("&Edit")
    for text, method, key in (
        ("&Undo", "undo", Key.Undo),
        ("&Redo", "redo", Key.Redo),
        ("Cu&t", "cut", Key.Cut),
        ("&Copy", "copy", Key.Copy),
        ("&Paste", "paste", Key.Paste),
        ("Select &all", "selectAll", Key.SelectAll),
    ):
        _add(menu, text, partial(_edit, method, screen_in_front), key)


def add_view_menu(bar: QMenuBar, screens: Iterable[str], go: Callable[[str], object]) -> None:
    menu = bar.addMenu("&View")
    for number, name in enumerate(screens, 1):
        _add(menu, name, partial(go, name), f"Ctrl+{number}")
    menu.addSeparator()
    themes = QActionGroup(menu)
    for choice, text in zip(get_args(preferences.Theme), ("Follow the system", "Light", "Dark"), strict=True):
        action = _add(menu, text, partial(_choose_theme, choice))
        themes.addAction(action)
        action.setCheckable(True)
        action.setChecked(choice == theme.choice)


def add_help_menu(bar: QMenuBar, show_help: Callable[[str], object], show_about: Callable[[], object]) -> None:
    """`show_help` gets a page of the manual, or no name for the page of the screen in front."""
    menu = bar.addMenu("&Help")
    this_screen = _add(menu, "&Help for this screen", partial(show_help, ""))
    this_screen.setShortcuts([QKeySequence("F1"), QKeySequence("Ctrl+?")])
    _add(menu, "&First steps", partial(show_help, "first-steps"))
    _add(menu, "&Keyboard", partial(show_help, "keyboard"))
    menu.addSeparator()
    _add(menu, "Show the &log's folder", lambda: open_outside(QUrl.fromLocalFile(paths.home())))
    about = _add(menu, "&About Tonebench", show_about)
    about.setMenuRole(QAction.MenuRole.AboutRole)


def _add(menu: QMenu, text: str, action: Callable[[], object], key: Key | str = "") -> QAction:
    made = menu.addAction(text)
    made.setShortcut(QKeySequence(key))
    made.triggered.connect(guarded(menu, action))
    return made


def _list_recent(menu: QMenu, workspaces: Workspaces) -> None:
    recent = [Path(name) for name in preferences.load().recent]
    fill_menu(menu, [(path.stem, partial(workspaces.open, path)) for path in recent if path.exists()])


def _edit(method: str, screen_in_front: Callable[[], QWidget | None]) -> None:
    """Goes to the focused widget, or to the nearest one round it that can do it, or else to the screen."""
    undo = offered_undo() if method == "undo" else None
    if undo:
        undo.click()
        return
    widget = QApplication.focusWidget()
    while widget is not None and not hasattr(widget, method):
        widget = widget.parentWidget()
    if widget is None:
        widget = screen_in_front()
    if widget is not None and hasattr(widget, method):
        guarded(widget, getattr(widget, method))()


def _keep_awake(wanted: bool) -> None:
    with preferences.editing() as saved:
        saved.keep_awake = wanted


def _choose_theme(choice: preferences.Theme) -> None:
    theme.apply(choice)
    with preferences.editing() as saved:
        saved.theme = choice
