"""Builds the installer for the system that it runs on, into dist/. `packaging/start.py build` sets up for it."""

import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import linux_installer
import macos_installer
import windows_installer
from workbench.system import paths

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
INSTALLERS = {"linux": linux_installer.make, "win32": windows_installer.make, "darwin": macos_installer.make}


def draw_icon(path: Path) -> None:
    """PyInstaller turns this picture into each system's own kind of icon."""
    application = QGuiApplication(["", "-platform", "offscreen"])
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(paths.resource("icons/tonebench.svg"))).render(painter)
    image.save(str(path))
    application.shutdown()


def freeze() -> None:
    places = ["--workpath", BUILD / "work", "--distpath", BUILD]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", *places, ROOT / "packaging" / "tonebench.spec"]
    # Else a macOS app whose signing failed is built all the same, and a user is told that it is damaged.
    strict = {"PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR": "1", "PYINSTALLER_VERIFY_BUNDLE_SIGNATURE": "1"}
    subprocess.run(list(map(str, command)), check=True, env=os.environ | strict)


if __name__ == "__main__":
    os.umask(0o022)  # everyone must be able to read what is installed
    for folder in (BUILD, DIST):
        folder.mkdir(exist_ok=True)
    draw_icon(BUILD / "tonebench.png")
    freeze()
    if "--no-installer" in sys.argv:  # under Wine, where Linux's NSIS makes it
        sys.exit()
    for made in INSTALLERS[sys.platform](BUILD, DIST):
        print(f"{made}: {made.stat().st_size / 1e6:.0f} MB")
