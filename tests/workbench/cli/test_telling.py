"""The command line tells what the window tells."""

import json

from tests.support.experiments import tonebench, write_spec
from workbench.store.file import backups

PRICED = {"price": {"input": 1, "output": 2}}


def test_run_gives_the_importers_warnings_and_the_launch_checks(tmp_path, server):
    spec = write_spec(tmp_path, server.address, 4, variants=[{"name": "Only", "template": "{{ question }} [TICKET]"}])
    data = tmp_path / "sums.csv"
    data.write_bytes(b"Spring exam\n\n" + data.read_bytes())
    done = tonebench("run", spec, "--workspace", tmp_path / "w", "--json")
    warnings = json.loads(done.stdout)["warnings"]
    for words in ("Spring exam", "[TICKET]", "does not show the options"):
        assert words in done.stderr and sum(words in warning for warning in warnings) == 1


def test_an_estimate_asks_nothing_and_a_run_prints_its_cost_and_leaves_a_backup(tmp_path, server):
    workspace = tmp_path / "w.tonebench"
    command = ["run", write_spec(tmp_path, server.address, 4, PRICED), "--workspace", workspace]
    estimate = json.loads(tonebench(*command, "--estimate", "--json").stdout)
    assert estimate["calls"] == 8 and estimate["cost"] > 0 and not server.seen
    assert "Calls: 8" in tonebench(*command, "--estimate").stdout
    command[-1] = workspace = tmp_path / "new.tonebench"
    assert "Cost: $" in tonebench(*command).stdout
    assert len(backups.backups_of(workspace)) == 1


def test_the_address_of_another_provider_may_come_from_the_flag_alone(tmp_path, server):
    spec = write_spec(tmp_path, None, 2, models=[{"model": "test-model", "provider": "other"}])
    assert tonebench("run", spec, "--workspace", tmp_path / "w", "--base-url", server.address).returncode == 0


def test_analyze_takes_columns_and_gives_the_importers_warnings(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Results\n\nQID,variant,score\n1,A,1\n1,B,0\n2,A,1\n2,B,1\n", encoding="utf-8")
    assert "--column item=" in tonebench("analyze", path).stderr
    found = json.loads(tonebench("analyze", path, "--column", "item=QID", "--json").stdout)
    assert [cell["mean"] for cell in found["cells"]] == [1, 0.5]
    assert any("above the table" in warning for warning in found["warnings"])


def test_inspect_gives_doubts_about_roles(tmp_path):
    (tmp_path / "t.csv").write_text("question,answer,label\nIs it?,yes,no\n", encoding="utf-8")
    assert "“label”" in json.loads(tonebench("inspect", tmp_path / "t.csv", "--json").stdout)["warnings"][0]


def test_aliases_that_expand_without_end_are_refused_even_in_a_key(tmp_path):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    (tmp_path / "e.yaml").write_text("\n".join(["a0: &a0 x", *levels, "? *a11", ": 1"]), encoding="utf-8")
    assert "aliases expand" in tonebench("run", tmp_path / "e.yaml", "--workspace", tmp_path / "w").stderr
