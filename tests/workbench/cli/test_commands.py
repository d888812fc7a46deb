import csv
import json
import subprocess

import pytest

from tests.support.experiments import COMMAND, tonebench, wait_until, write_spec
from tests.support.stand_ins.server import error, slowly
from tests.support.stored import statuses
from workbench.reports.exports.trial_table import COLUMNS
from workbench.store import Workspace


def document(done, status=0):
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def test_run_export_and_analyze_agree_and_a_complete_run_calls_nothing(tmp_path, server):
    workspace, out = tmp_path / "w.tonebench", tmp_path / "trials.csv"
    command = ["run", write_spec(tmp_path, server.address, items=60), "--workspace", workspace, "--json"]
    first = document(tonebench(*command))
    assert first["counts"]["correct"] + first["counts"]["incorrect"] == len(server.seen) == 120
    assert first["comparisons"][0]["p_adjusted"] < 0.05 and first["cost"] is None
    server.stop()
    assert document(tonebench(*command)) == first
    server.start()
    assert tonebench("export", "--workspace", workspace, "--to", out).returncode == 0
    with out.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert tuple(rows[0]) == (*COLUMNS, "score_Accuracy") and float(rows[1]["politeness"]) != float(
        rows[0]["politeness"]
    )
    again = document(tonebench("analyze", out, "--json"))
    assert (again["cells"], again["comparisons"]) == (first["cells"], first["comparisons"])


def test_flags_override_the_file(tmp_path, server, dead_address):
    flags = ["--sample", 4, "--seed", 7, "--model", "one", "--model", "two", "--base-url", server.address, "--json"]
    result = document(tonebench("run", write_spec(tmp_path, dead_address), "--workspace", tmp_path / "w", *flags))
    assert [(cell["model"], cell["n"]) for cell in result["cells"]] == [("one", 4)] * 2 + [("two", 4)] * 2


def test_a_run_that_stops_for_the_budget_or_a_key_exits_with_3(tmp_path, server):
    spec = write_spec(tmp_path, server.address, model={"price": {"input": 100, "output": 100}, "max_tokens": 5})
    command = ["run", spec, "--workspace", tmp_path / "w", "--json"]
    done = tonebench(*command, "--budget", 0.02)
    assert document(done, 3)["counts"]["pending"] and "budget" in done.stderr
    server.answer = lambda seen: error(401)
    assert "key was not accepted" in tonebench(*command).stderr


def test_after_kill_9_nothing_is_lost_or_doubled_and_little_is_paid_twice(tmp_path, server):
    server.answer, workspace = slowly(0.01), tmp_path / "w.tonebench"
    command = ["run", write_spec(tmp_path, server.address, 300, {"concurrency": 4}), "--workspace", workspace]
    for calls in (50, 200, 400):
        with subprocess.Popen([*COMMAND, *map(str, command)]) as process:
            wait_until(lambda calls=calls: len(server.seen) >= calls)
            process.kill()
    assert tonebench(*command).returncode == 0
    with Workspace(workspace) as opened:
        [run] = opened.runs.all()
        counts = statuses(opened, run.id)
    assert counts["correct"] + counts["incorrect"] == counts.total() == 600
    assert len(server.seen) <= 600 + 3 * 2 * 4


def test_a_strangers_file_cannot_send_a_variable_to_a_new_address(tmp_path):
    spec = write_spec(tmp_path, "https://example.invalid/v1", model={"key_env": "UNSET_IN_TESTS"})
    done = tonebench("run", spec, "--workspace", tmp_path / "w")
    assert done.returncode == 1 and "--allow-address https://example.invalid/v1" in done.stderr
    allowed = tonebench("run", spec, "--workspace", tmp_path / "w", "--allow-address", "https://example.invalid/v1/")
    assert allowed.returncode == 3 and "holds no key" in allowed.stderr


@pytest.mark.parametrize(
    ("task", "data", "template", "reply"),
    [
        ("COSMOS_MULTIPLE_CHOICE_QA", "cosmos-qa/valid.csv", "{{ input.context }} {{ input.question }}\n", "A"),
        ("TWEET_SENTIMENT_ANALYSIS", "airline-tweets/tweets.csv", "{{ sample_text }}\n", "Negative"),
    ],
)
def test_rakovans_own_files_run_unchanged(tmp_path, server, task, data, template, reply, public_data):
    loop = "  {% for key, text in input.choices.items() %}\n{{ key }}) {{ text }}\n  {% endfor %}\nGo." * ("QA" in task)
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "system.jinja2").write_text("Be brief.\n", encoding="utf-8")
    (tmp_path / "templates" / "plain.jinja2").write_text(template + loop, encoding="utf-8")
    (tmp_path / "his.yaml").write_text(
        f'name: "Test"\nexperiment_type: "LANGUAGE_CORRECTNESS"\ntask_type: "{task}"\nmodels: ["gpt-3.5-turbo-0613"]\n'
        'prompts:\n  system: "system.jinja2"\n  user:\n    - {name: "Baseline", file: "plain.jinja2"}\n',
        encoding="utf-8",
    )
    server.answer = lambda seen: reply
    flags = ["--dataset", public_data.file(data), "--sample", 40, "--base-url", server.address, "--json"]
    counts = document(tonebench("run", tmp_path / "his.yaml", "--workspace", tmp_path / "w", *flags))["counts"]
    assert counts["correct"] > 0 and counts["correct"] + counts["incorrect"] == 40
    body = server.seen[0].body
    assert (body["messages"][0]["content"], body["max_tokens"]) == ("Be brief.", 100 if loop else 30)
    assert server.seen[0].text.count("\n") == (5 if loop else 0)


def test_inspect_and_score_print_json(tmp_path):
    path = tmp_path / "texts.csv"
    path.write_bytes(
        "id;text\r\n007;Thank you, could you please help? Café\r\nNA;What is wrong with you?\r\n".encode("cp1252")
    )
    assert document(tonebench("inspect", path, "--json"))["rows"][0] == {
        "id": "007",
        "text": "Thank you, could you please help? Café",
    }
    polite, rude = document(tonebench("score", "--file", path, "--json"))
    assert polite["score"] > 0.5 > rude["score"] and rude["scorer"] == "tonebench-3"


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "lost.yaml"],
        ["inspect", "."],
        ["score"],
        ["export", "--to", "o.csv"],
        ["export", "--to", "o.doc"],
        ["fly"],
    ],
)
def test_errors_are_one_line_on_standard_error(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    done = tonebench(*arguments)
    assert done.returncode and not done.stdout
    assert done.stderr.count("\n") == 1 and "unexpected" not in done.stderr
