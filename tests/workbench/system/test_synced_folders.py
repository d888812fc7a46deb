from pathlib import Path

import pytest

from workbench.store import Workspace
from workbench.system.synced_folders import syncing_service


@pytest.mark.parametrize(
    ("folder", "service"),
    [
        ("Dropbox (Personal)/work", "Dropbox"),
        ("Library/CloudStorage/OneDrive-Uni/work", "OneDrive"),
        ("OneDrive - Some University/Documents", "OneDrive"),
        ("Library/Mobile Documents/com~apple~CloudDocs", "iCloud"),
        ("Documents/notes about dropbox use", None),
    ],
)
def test_a_synced_folder_is_warned_of_and_gets_no_write_ahead_log(tmp_path, folder, service):
    with Workspace(tmp_path / folder / "w.tonebench") as workspace, workspace.connection.writing() as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete" if service else "wal",)
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert f"that {service} syncs" in workspace.warning if service else not workspace.warning


def test_a_synced_folder_is_also_known_by_its_marks(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("OneDriveCommercial", str(tmp_path / "Uni"))
    (tmp_path / ".dropbox").mkdir()  # the program's own settings, in a home that is not synced
    (tmp_path / "Box").mkdir()
    (tmp_path / "Box" / ".dropbox").touch()
    (tmp_path / "Library/Mobile Documents/com~apple~CloudDocs/Documents").mkdir(parents=True)
    found = [syncing_service(tmp_path / folder / "w") for folder in ("Uni", "Box", "Documents", "Desktop")]
    assert found == ["OneDrive", "Dropbox", "iCloud", None]
