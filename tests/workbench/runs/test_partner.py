"""A model that plays the user."""

import json
import subprocess
from functools import partial

import pytest
import yaml

from tests.support.experiments import COMMAND, design_for, model_at, tonebench, wait_until, write_csv
from tests.support.stand_ins.server import Held, error
from tests.support.stand_ins.talkers import cast, goals, is_playing, is_rating
from workbench.experiments.design import ChosenModel, with_partner, with_usual_manners
from workbench.experiments.files.reader import read_experiment
from workbench.experiments.files.writer import write_experiment
from workbench.experiments.forecast.forecast import forecast_of
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.prompts import Template
from workbench.providers import Price
from workbench.reports.finding_view import finding_view_of
from workbench.runs.money.owed import owed_after_reuse
from workbench.runs.preflight import about_batches
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.system import Progress, UserError

SYSTEM = "You serve the customers of Acme."
MEASURES = [
    {"name": "Help", "kind": "judge_rating", "question": "How helpful?"},
    {"name": "No snub", "kind": "lacks", "text": "go away"},
    {"name": "Voucher", "kind": "contains", "text": "voucher"},
]


def talk(workspace, server, items=10, manners=None, **of_models):
    server.answer = cast
    helpers = {"judge": ChosenModel(model=model_at(server, "judge", **of_models)), "measures": MEASURES}
    design = design_for(workspace, [model_at(server, **of_models)], table=goals(items), task="open", **helpers)
    first = design.variants[0].but(template=Template(user="{{ question }}", system=SYSTEM))
    design = with_usual_manners(design.but(variants=[first]))
    actor = ChosenModel(model=model_at(server, "actor", **of_models))
    return with_partner(design, actor, 3, manners or [variant.manner for variant in design.variants])


def forecast(workspace, services, design):
    usable = usable_items_of(workspace, design, Progress())
    owed = partial(owed_after_reuse, workspace, services, usable, Progress())
    return forecast_of(workspace, services.renderer, design, usable, owed_of=owed)


def test_each_side_sees_only_its_own_and_a_conversation_counts_once(workspace, services, server, run):
    design = talk(workspace, server, price=Price(input=1, output=1))
    expected = forecast(workspace, services, design)
    id, ending = run(design)
    assert ending.reason == "done" and expected.estimate.calls == len(server.seen) == 10 * 3 * (3 + 3 + 1)
    assert workspace.runs.get(id).spent == pytest.approx(len(server.seen) * 25e-6)
    assert not any("identical" in doubt or "ignores" in doubt for doubt in expected.doubts)
    sent = {name: [] for name in ("actor", "test-model", "judge")}
    for seen in server.seen:
        sent[seen.body["model"]].append(json.dumps(seen.messages))
    assert all("secret goal" in text and "Acme" not in text for text in sent["actor"])
    assert all("Acme" in text and "secret goal" not in text and "User:" not in text for text in sent["test-model"])
    assert not any(variant.manner in text for variant in design.variants for text in sent["test-model"] + sent["judge"])
    assert all(text.count("<user>") == text.count("<reply>") == 3 for text in sent["judge"])

    results = results_of_run(workspace, id)
    assert [cell.n for cell in results.analysis.cells] == [10] * 3
    assert [cell.mean for cell in results.by("No snub").analysis.cells] == [1, 1, 0]
    assert [cell.mean for cell in results.by("Voucher").analysis.cells] == [1, 1, 1]
    view = finding_view_of(results)
    assert view.headline == "Rude did worse than Polite on “Help”."
    assert not any("no readable score" in note for note in view.notes)


def test_a_manner_that_did_not_take_leaves_no_verdict(workspace, server, run):
    design = talk(workspace, server)
    server.answer = partial(cast, keeps_manner=False)
    view = finding_view_of(results_of_run(workspace, run(design)[0]))
    assert view.headline.startswith("No verdict on") and "did not keep to its manner" in view.headline


def test_a_manner_that_the_gauge_cannot_see_is_said_to_be_unconfirmed(workspace, server, run):
    design = talk(workspace, server, manners=["a child", "a lawyer", "a poet"])
    assert "Nothing confirms" in finding_view_of(results_of_run(workspace, run(design)[0])).headline


def test_conversations_are_reused_whole(workspace, services, server, run):
    design = talk(workspace, server, 4)
    first, _ = run(design)
    calls = len(server.seen)
    again = design.but(main_measure="Voucher")
    assert forecast(workspace, services, again).estimate.calls == 0
    assert run(again)[0] != first and len(server.seen) == calls
    changed = design.but(variants=[*design.variants[:2], design.variants[2].but(manner="rude and loud")])
    assert run(changed)[0] != first and sum(map(is_playing, server.seen[calls:])) == 4 * 3 * 3


def test_a_budget_pauses_it_and_a_silent_partner_can_be_asked_again(workspace, services, server, run):
    design = talk(workspace, server, 4)
    server.answer = lambda seen: " " if is_playing(seen) and "goal 0" in seen.text else cast(seen)
    id, ending = run(design.but(max_calls=20))
    assert (ending.reason, len(server.seen)) == ("budget", 20)
    assert run(design)[0] == id and workspace.trials.states(id)["failed"] == 3 * 3
    assert "The simulated user wrote nothing." in {trial.failure for trial in workspace.reading.all(id)}
    server.answer = cast
    workspace.trials.retry_failed(id)
    Runner(workspace, services, id).run(Progress())
    assert workspace.trials.states(id) == {"done": 4 * 3 * 3}


def test_in_batches_each_message_waits_for_the_one_before(workspace, services, provider, run):
    design = talk(workspace, provider, 3, batch=True)
    assert any("takes 6 batches in turn" in said for said in about_batches(forecast(workspace, services, design)))
    id, ending = run(design)
    assert ending.reason == "done" and len(provider.batches) == 6 + 1
    assert [cell.mean for cell in results_of_run(workspace, id).by("No snub").analysis.cells] == [1, 1, 0]


def test_a_partner_with_a_bad_key_pauses_the_run(workspace, server, run):
    design = talk(workspace, server, 4)
    server.answer = lambda seen: error(401) if seen.body["model"] == "actor" else cast(seen)
    id, ending = run(design)
    assert ending.reason == "model" and ending.text.startswith("actor") and not workspace.trials.states(id)["failed"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda design: design.but(partner=None), "no model plays the user"),
        (lambda design: design.but(follow_up="Sure?"), "its own follow-ups"),
        (lambda design: design.but(variants=[design.variants[0].but(template=Template(user="Hi"))]), "has no place"),
        (
            lambda design: design.but(
                variants=[design.variants[0].but(template=Template(user="", system="{{ question }}"))]
            ),
            "give away",
        ),
    ],
)
def test_a_design_that_would_break_the_promise_is_refused(workspace, server, run, change, words):
    with pytest.raises(UserError, match=words):
        run(change(talk(workspace, server)))
    assert not server.seen


def test_a_saved_experiment_file_has_it(workspace, server, tmp_path):
    design = talk(workspace, server)
    write_experiment(workspace, "Talk", design, tmp_path / "talk.yaml")
    file = read_experiment(tmp_path / "talk.yaml")
    assert (file.spec.partner, file.variants, file.spec.judge.model) == (design.partner, design.variants, "judge")


def test_a_killed_run_goes_on_and_its_package_and_export_keep_the_messages(server, tmp_path):
    write_csv(tmp_path / "goals.csv", goals(8))
    at = {"base_url": server.address, "concurrency": 2}
    spec = {
        "dataset": "goals.csv",
        "variants": [{"name": "Polite", "manner": "polite"}, {"name": "Rude", "manner": "rude"}],
        "partner": {"model": "actor", "turns": 2, **at},
        "models": [{"model": "test-model", **at}],
        "judge": {"model": "judge", **at},
        "measures": [{"name": "Better", "kind": "preference", "question": "Which helps?"}, MEASURES[0]],
        "main_measure": "Help",
    }
    (tmp_path / "talk.yaml").write_text(yaml.safe_dump(spec), encoding="utf-8")
    where = "--workspace", tmp_path / "w.tonebench"
    command = "run", tmp_path / "talk.yaml", *where, "--json"

    def answer(seen):
        return "[[tie]]" if is_rating(seen) and "Which helps" in seen.text else cast(seen)

    server.answer = held = Held(30, answer)
    with subprocess.Popen([*COMMAND, *map(str, command)], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: len(server.seen) > 30)
        process.kill()
    held.release()
    resumed = tonebench(*command)
    assert resumed.returncode == 0, resumed.stderr
    found = json.loads(resumed.stdout)
    whole = 8 * (2 * (2 + 2 + 1) + 2)
    assert whole < len(server.seen) <= whole + 12  # those that were on their way, or not yet saved
    assert [challenge["held"] for challenge in found["challenges"] if challenge["name"] == "manner"] == [True]

    for name in ("talk.zip", "talk.jsonl", "talk.docx"):
        assert tonebench("export", *where, "--to", tmp_path / name).returncode == 0
    opened = json.loads(tonebench("analyze", tmp_path / "talk.zip", "--json").stdout)
    assert (opened["findings"], opened["challenges"]) == (found["findings"], found["challenges"])
    rows = [json.loads(line) for line in (tmp_path / "talk.jsonl").read_text(encoding="utf-8").splitlines()]
    assert len(rows) == 8 * 2 * 2 and all(
        row["prompt"] == row["partner_message"] and row["last_turn_only"] for row in rows
    )
    assert all((row["partner_politeness"] > 0.5) == (row["variant"] == "Polite") for row in rows)
