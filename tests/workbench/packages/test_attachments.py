"""Pictures, documents and conversations in a package, and when the workspace lets go of them."""

import base64
import io
import json
import zipfile

import pytest
import yaml

from tests.support.experiments import model_at
from tests.support.samples import pictures
from tests.support.scenarios.helpdesk import LOG, LOOKUP, MINE, OLD_PROMPT, POLICY, RULE, desk, picture
from tests.support.scenarios.kinds_of_runs import save_package
from workbench.bin import RemovedRows, restore_all
from workbench.experiments.design import ChosenModel, Variant, designs, keep_document
from workbench.experiments.files.reader import design_of, import_data, read_experiment
from workbench.experiments.plan import plan_of
from workbench.packages import open_package
from workbench.packages.quotations import BLANK, Quotations
from workbench.prompts import Template
from workbench.reports.exports.results_json import summary_json
from workbench.reports.text import methods_of
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.store import Workspace
from workbench.store.attachments import digest_of
from workbench.system.errors import UserError
from workbench.system.progress import Progress


@pytest.fixture
def other(tmp_path):
    with Workspace(tmp_path / "other.tonebench") as opened:
        yield opened


def text_of(file):
    with zipfile.ZipFile(file) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    inner = text_of(io.BytesIO(files.pop("report.docx"))) if "report.docx" in files else ""
    return inner + "\n".join(content.decode(errors="ignore") for content in files.values())


def decision(workspace, run):
    document = summary_json(results_of_run(workspace, run))
    return document["decision"], document["measures"]


def test_unticked_files_leave_no_trace_and_the_package_says_what_it_lacks(
    workspace, other, services, server, run, tmp_path
):
    shouting = Variant(
        name="Loud", template=Template(system=f"{RULE}. {{{{ documents | upper }}}}", user="{{ question }}")
    )
    id, _ = run(desk(workspace, server, [MINE, shouting], items=8, tools=[LOOKUP]))
    path = save_package(workspace, id, tmp_path / "study.zip")
    text = text_of(path)
    photo = base64.b64encode(workspace.attachments.find(picture(workspace, "teal").digest)).decode()
    for secret in ("seventeen", "the receipt", OLD_PROMPT, "LOGGED-", photo):
        assert secret.lower() not in text.lower()
    assert "You may return them." in text and "Were they worn?" in text and "left out: policy.pdf" in text
    opened = open_package(other, path, Progress()).run
    warnings = " ".join(summary_json(results_of_run(other, opened))["warnings"])
    assert decision(other, opened) == decision(workspace, id)
    assert "leaves out its pictures" in warnings and "leaves out its documents" in warnings
    design = designs(other).get(plan_of(other.runs.get(opened)).design).body
    server.seen.clear()
    with pytest.raises(UserError, match="not in the workspace"):
        Runner(other, services, launch(other, services, "Again", design, Progress())).run(Progress())
    assert not server.seen
    assert "policy.pdf" in text_of(save_package(other, opened, tmp_path / "again.zip", documents=True, pictures=True))


def test_with_its_files_a_package_sends_the_same_again(workspace, other, services, server, run, tmp_path):
    id, _ = run(desk(workspace, server, [LOG, MINE], items=8, tools=[LOOKUP]))
    sent = sorted(str(seen.body) for seen in server.seen)
    server.seen.clear()
    path = save_package(workspace, id, tmp_path / "study.zip", documents=True, pictures=True)
    opened = open_package(other, path, Progress()).run
    design = designs(other).get(plan_of(other.runs.get(opened)).design).body
    again = launch(other, services, "Again", design, Progress())
    assert Runner(other, services, again).run(Progress()).reason == "done"
    assert sorted(str(seen.body) for seen in server.seen) == sent


def test_a_conversation_that_no_model_was_asked_stays_out_with_its_recorded_reply(workspace, server, run, tmp_path):
    short = {"name": "Short", "kind": "length", "max_words": 9}
    id, _ = run(desk(workspace, server, [LOG, MINE], max_calls=3, measures=[short]))
    trials = list(workspace.reading.all(id))
    asked = {trial.item for trial in trials if trial.variant == 1 and trial.response}
    assert 0 < len(asked) < sum(trial.variant == 0 and trial.response is not None for trial in trials)
    text = text_of(save_package(workspace, id, tmp_path / "study.zip"))
    assert {f"T{n}" for n in range(24) if f"LOGGED-{n}:" in text or f"order {n} hurt" in text} == asked


@pytest.mark.parametrize(("cut", "said"), [("last", "only the user's last message"), ("every", "Every message of the")])
def test_an_imported_log_is_described_and_runs_again_from_its_unpacked_package(
    workspace, other, server, run, tmp_path, cut, said
):
    def design_in(home, path):
        file = read_experiment(path)
        return design_of(home, file, import_data(home, file, Progress()).dataset, Progress())

    photo = pictures.picture(colour="red")
    shown = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{base64.b64encode(photo).decode()}"}}
    messages = [{"role": "user", "content": [{"type": "text", "text": "Look."}, shown]}]
    messages += [{"role": "assistant", "content": "I see."}, {"role": "user", "content": "Well?"}]
    (tmp_path / "log.jsonl").write_text(json.dumps({"messages": messages}))
    (tmp_path / "policy.txt").write_text(POLICY)
    keys = {
        "task": "open",
        "dataset": {"file": "log.jsonl", "cut": cut},
        "documents": ["policy.txt"],
        "variants": [{"name": "Mine", "system": "{{ documents }}"}],
        "measures": [{"kind": "refusal"}],
    }
    (tmp_path / "log.yaml").write_text(yaml.safe_dump(keys))
    id, _ = run(design_in(workspace, tmp_path / "log.yaml").but(models=[ChosenModel(model=model_at(server))]))
    assert said in methods_of(results_of_run(workspace, id))[0]
    with zipfile.ZipFile(save_package(workspace, id, tmp_path / "bare.zip")) as packed:
        assert not any("pictures" in name or "documents" in name for name in packed.namelist())
    with zipfile.ZipFile(save_package(workspace, id, tmp_path / "all.zip", documents=True, pictures=True)) as packed:
        packed.extractall(tmp_path / "unpacked")
    design = design_in(other, tmp_path / "unpacked" / "experiment.yaml")
    assert design.documents == plan_of(workspace.runs.get(id)).documents
    assert other.attachments.find(digest_of(photo)) == photo


def test_only_a_long_stretch_counts_as_a_quotation():
    blanked = Quotations([POLICY, "退货必须在收到货物后的十七天之内提出申请"]).blanked
    assert blanked("Shoes that were worn? Keep the receipt.") == "Shoes that were worn? Keep the receipt."
    assert blanked(f"Well: {RULE}! So, **{RULE}**.") == f"Well: {BLANK}! So, **{BLANK}**."
    assert blanked("您好，必须在收到货物后的十七天之内。") == f"您好，{BLANK}。"


def test_a_file_stays_while_anything_uses_it_or_can_be_restored(tmp_path, workspace, server, run):
    design = desk(workspace, server, [MINE], items=2)
    files = {"policy": design.documents[0].digest} | {
        name: picture(workspace, name).digest for name in ("orange", "teal")
    }
    files["stray"] = keep_document(workspace, "stray.txt", "Attached and removed again.").digest
    experiment = designs(workspace).add("Desk", design)

    def after_opening_again():
        workspace.bin.sweep()
        return {name for name, digest in files.items() if workspace.attachments.find(digest)}

    id, _ = run(design)
    RemovedRows(spans={1: workspace.datasets.remove_rows(design.dataset, 1, 1)}).put_in_bin(workspace, design.dataset)
    designs(workspace).delete(experiment)
    assert after_opening_again() == {"policy", "orange", "teal"}
    workspace.bin.empty()
    assert after_opening_again() == {"policy", "orange", "teal"}  # the run has them all
    workspace.runs.delete(id)
    assert after_opening_again() == {"policy", "orange", "teal"}
    workspace.bin.empty()
    assert [name for name, digest in files.items() if workspace.attachments.find(digest)] == ["orange"]
    assert RULE.encode() not in workspace.path.read_bytes()


def test_rows_that_wait_in_the_bin_keep_their_pictures_and_come_back_together_in_order(workspace, server):
    dataset = desk(workspace, server, [MINE], items=3).dataset
    rows = list(workspace.datasets.rows(dataset))
    for start in (1, 0, 0):
        RemovedRows(spans={start: workspace.datasets.remove_rows(dataset, start, 1)}).put_in_bin(workspace, dataset)
    workspace.bin.sweep()
    assert restore_all(workspace, workspace.bin.all()[::-1], Progress()) == "Restored 3 things."
    assert list(workspace.datasets.rows(dataset)) == rows
    assert all(workspace.attachments.find(json.loads(row[3])[0]["digest"]) for row in rows)
