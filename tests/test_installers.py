import importlib
import shutil

import pytest
from PySide6.QtGui import QImage

from tests.support.experiments import ROOT
from workbench import __version__


@pytest.mark.skipif(not shutil.which("makensis"), reason="NSIS is not installed")
def test_the_windows_installer_compiles_without_a_warning_and_asks_for_no_administrator(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    monkeypatch.delenv("WINDOWS_CERTIFICATE", raising=False)
    (tmp_path / "tonebench").mkdir()
    (tmp_path / "tonebench" / "tonebenchw.exe").write_bytes(b"a stand-in")
    picture = QImage(256, 256, QImage.Format.Format_ARGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "tonebench.png"))
    [installer] = importlib.import_module("windows_installer").make(tmp_path, tmp_path)
    assert __version__ in installer.name and b'level="asInvoker"' in installer.read_bytes()
