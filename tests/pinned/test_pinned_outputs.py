"""The JSON, the exported tables and the documents change only on purpose. outputs.py says how to accept a change."""

import shutil
from pathlib import Path

import pytest

from tests.pinned.outputs import PINNED, RELEASED, kept_file, results_named, text_of
from workbench.store import Workspace


@pytest.mark.parametrize("run", PINNED)
def test_a_released_run_gives_what_it_gave(run, tmp_path):
    with Workspace(Path(shutil.copy(RELEASED, tmp_path))) as workspace:
        results = results_named(workspace, run)
        for output in PINNED[run]:
            kept = kept_file(run, output)
            now = text_of(output, workspace, results, tmp_path)
            assert now.splitlines() == kept.read_text(encoding="utf-8").splitlines(), kept.name
