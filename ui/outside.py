"""Hands a web address or a folder to the system's own program for it."""

import os
import shutil
import subprocess
import sys

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices


def open_outside(url: QUrl) -> None:
    if sys.platform == "linux" and getattr(sys, "frozen", False) and shutil.which("xdg-open"):
        # The bundle points these at its own libraries, with which a browser or a file manager may not start.
        own = {"LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"}
        environment = {name: value for name, value in os.environ.items() if name not in own}
        if before := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            environment["LD_LIBRARY_PATH"] = before
        subprocess.Popen(["xdg-open", url.toString()], env=environment, start_new_session=True)
    else:
        QDesktopServices.openUrl(url)
