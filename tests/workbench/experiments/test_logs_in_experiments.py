"""From a log to what the model is sent, and to a file that opens again."""

import base64
import json

import pytest
import yaml

from tests.support.experiments import model_at
from tests.support.samples.pictures import picture
from workbench.experiments.design import ChosenModel, Design, Pasted, Variant, Worksheet
from workbench.experiments.files.reader import design_of, import_data, read_experiment
from workbench.experiments.files.writer import write_experiment
from workbench.prompts import Template, apply, on_user_message, recipes
from workbench.starters import right_answers_of, with_inputs
from workbench.starters.right_answers import usual_measure
from workbench.store import Workspace
from workbench.system import UserError
from workbench.system.progress import Progress

DESK = "ticket,who,words,expected\n" + "".join(
    f"T{n},Ann,Order {n}?,\nT{n},Tom,One moment.,\nT{n},Ann,Well?,\nT{n},Tom,SENT,It is on its way to you.\n"
    for n in range(3)
)


def opened(workspace, folder, dataset, **variant):
    keys = {
        "task": "open",
        "dataset": dataset,
        "variants": [{"name": "Mine", "system": "Rules.", **variant}],
        "measures": [{"kind": "refusal"}],
    }
    (path := folder / "test.yaml").write_text(yaml.safe_dump(keys))
    return design_in(workspace, path)


def design_in(workspace, path):
    file = read_experiment(path)
    return design_of(workspace, file, import_data(workspace, file, Progress()).dataset, Progress())


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "desk.csv").write_text(DESK)
    keys = {"conversation": "ticket", "speaker": "who", "question": "words", "target": "expected"}
    return {"file": "desk.csv", "customer": "Ann", **keys}


def sent(server, run, design):
    server.seen.clear()
    run(design.but(models=[ChosenModel(model=model_at(server))]))
    return [[message["content"] for message in seen.body["messages"]] for seen in server.seen]


def test_a_tone_changes_only_the_customers_last_message(workspace, tmp_path, desk, server, run):
    ladder = ["item,turn,very impolite,impolite,neutral,polite,very polite"]
    ladder += [f"T{n},1,Well fool?,Well?!,Well?,Well please?,Well kindly?" for n in range(3)]
    (tmp_path / "ladder.csv").write_text("\n".join(ladder))
    design = opened(workspace, tmp_path, desk, ladder="ladder.csv", level="polite")
    [rude] = on_user_message([Template(system="Rules.")], lambda bare: [apply(bare[0], [recipes()["rude"]])])
    calls = sent(server, run, design.but(variants=[*design.variants, Variant(name="Rude", template=rude)]))
    assert ["Rules.", "Order 1?", "One moment.", "Well please?"] in calls
    assert ["Rules.", "Order 1?", "One moment.", "Stop wasting my time and just do this. Hurry up.\nWell?"] in calls


def test_one_prompt_is_compared_with_the_log_and_the_judge_gets_answers_in_prose(workspace, tmp_path, desk):
    dataset = opened(workspace, tmp_path, desk).dataset
    design = with_inputs(workspace, Design(task="open", measures=[usual_measure()]), dataset)
    assert right_answers_of(workspace, design) == "expected" and design.measures == [usual_measure("expected")]
    assert workspace.datasets.get(dataset).body.roles.history == "history"

    def names(**pasted):
        sheet = Worksheet(design=design, pasted=Pasted(**pasted)).followed(workspace)
        sheet.check_is_pasted()
        return [variant.name for variant in sheet.design.variants]

    assert names(texts=("", "New.")) == ["What was sent", "Rewrite"]
    assert names(texts=("Old.", "New.")) == ["Current", "Rewrite"]
    assert names(texts=("Old.", "New."), against_log=True) == ["What was sent", "Current", "Rewrite"]
    with pytest.raises(UserError, match="Paste your prompt first"):
        names(against_log=True)


def test_a_saved_experiment_opens_elsewhere_with_its_chats_and_pictures(workspace, tmp_path, server, run):
    def user(colour):
        url = "data:image/png;base64," + base64.b64encode(picture(colour=colour)).decode()
        return {"role": "user", "content": [{"type": "text", "text": colour}, {"type": "image_url", "image_url": url}]}

    messages = [user("red"), {"role": "assistant", "content": "I see."}, user("blue")]
    (tmp_path / "log.jsonl").write_text(json.dumps({"messages": messages}))
    design = opened(workspace, tmp_path, {"file": "log.jsonl", "cut": "every"})
    write_experiment(workspace, "Saved", design, path := tmp_path / "out" / "saved.yaml")
    other = Workspace(tmp_path / "other.tonebench")
    try:
        again = design_in(other, path)
        before, after = workspace.datasets.get(design.dataset).body, other.datasets.get(again.dataset).body
        assert after.roles == before.roles and after.rows == 2
        assert other.datasets.page(again.dataset, 1, 1)[0][after.columns.index("history")].count("I see.") == 1
        digests = [file.stem for file in (tmp_path / "out" / "saved pictures").iterdir()]
        assert sorted(map(other.attachments.find, digests)) == sorted(picture(colour=name) for name in ("red", "blue"))
    finally:
        other.close()
    assert sorted(json.dumps(call).count("data:image/png") for call in sent(server, run, design)) == [1, 2]
