import shutil
from pathlib import Path

from PySide6.QtWidgets import QScrollArea, QTabBar

from ui.window import SCREENS


def test_no_screen_scrolls_sideways_on_a_full_hd_display_at_200_per_cent(user, tmp_path):
    def look(where):
        user.settle()
        assert user.window.width() == 952
        assert not [area for area in user.all(QScrollArea) if area.horizontalScrollBar().maximum()], where

    path = Path(shutil.copy(Path(__file__).parents[1] / "formats" / "1.tonebench", tmp_path))
    user.window.workspaces.open(path)
    user.wait(lambda: user.desk and user.workspace.path == path.resolve())
    user.window.resize(952, 500)
    for name, id in (*((name, 0) for name in SCREENS), ("Experiments", 1)):
        user.window.go(name, id)
        look(name)
        for tabs in user.all(QTabBar):
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
                if tabs.tabText(index) != "Replies":  # which sets an item's replies side by side, however many
                    look((name, index))
    assert user.find("Launch").visibleRegion().boundingRect().size() == user.find("Launch").size()
