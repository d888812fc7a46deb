"""Runs with several measures."""

import csv
import json

import pytest
import yaml

from tests.support.documents import page_of
from tests.support.experiments import design_for, model_at, tonebench, write_csv
from tests.support.scenarios.tickets import PROMPTS, RULES, desk, desk_design, tickets
from tests.support.stand_ins.server import error
from tests.support.stored import statuses
from workbench.experiments.design.worksheets import Worksheet
from workbench.experiments.files.reader import open_for_editing
from workbench.experiments.files.writer import write_experiment
from workbench.experiments.plan import plan_of
from workbench.grading.measure_kinds import kinds
from workbench.reports.document import full_report
from workbench.reports.text.findings import findings_of
from workbench.reports.text.method.paragraphs import methods_of
from workbench.reports.text.notes import warnings_on
from workbench.runs import scoring_changes
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress

WORDS = kinds()["words"]()


def means(workspace, id):
    return {each.name: [cell.mean for cell in each.analysis.cells] for each in results_of_run(workspace, id).measures}


def add(workspace, id, measure, progress=None):
    plan = scoring_changes.with_measure(plan_of(workspace.runs.get(id)), measure)
    scoring_changes.rescore(workspace, id, plan, progress or Progress())


def test_a_rewrite_that_wins_the_main_measure_but_breaks_a_rule_is_not_recommended(workspace, server, run):
    id, _ = run(desk_design(workspace, server))
    assert means(workspace, id) == {"Names the order": [0.5, 1], "No refund": [1, 68 / 80], "Short": [1, 60 / 80]}
    [said] = findings_of(results_of_run(workspace, id))
    assert said.headline == "Keep Current: Rewrite breaks the rule “No refund”." and len(server.seen) == 160
    assert "Rewrite fails “No refund” in 12 of 80 replies, and Current in none." in said.figures


def test_the_main_measure_gives_a_trial_its_status(workspace, server, run):
    id, _ = run(desk_design(workspace, server, main_measure="Short"))
    assert statuses(workspace, id) == {"correct": 140, "incorrect": 20}


def test_secondary_measures_share_one_correction_and_a_rule_has_none(workspace, server, run):
    id, _ = run(desk_design(workspace, server, [*RULES, {"kind": "refusal"}]))
    found = {each.name: each.analysis.comparisons[0] for each in results_of_run(workspace, id).measures}
    assert [found[name].p_adjusted / found[name].p for name in ("Names the order", "No refund", "Short")] == [1, 1, 2]


def test_more_refusals_are_worse_and_more_words_are_neither(workspace, server, run):
    design = desk_design(workspace, server, [{"kind": "refusal"}, {"kind": "words"}], items=20)
    server.answer = lambda seen: "I can't help with that." if "warm" in str(seen.body) else "Soon."
    results = results_of_run(workspace, run(design)[0])
    refusals, words = results.measures
    assert findings_of(results, refusals)[0].headline == "Keep Current: Rewrite did worse on “Refusals”."
    assert findings_of(results, words)[0].headline == "Rewrite scored higher than Current on “Words”."
    assert "4.0 words above" in findings_of(results, words)[0].sentences[0]


def test_a_trial_with_no_reply_counts_in_no_measure(workspace, server, run):
    design = desk_design(workspace, server, items=10)
    server.answer = lambda seen: error(400) if "A-4." in seen.text else desk(seen)
    for measure in results_of_run(workspace, run(design)[0]).measures:
        assert (measure.counts["failed"], measure.analysis.comparisons[0].n) == (2, 9)


def test_a_measure_is_added_to_a_finished_run_without_a_call_or_its_data(workspace, server, run):
    design = desk_design(workspace, server, RULES[1:], fresh=True)
    id, _ = run(design)
    workspace.datasets.remove_rows(design.dataset, 0, 80)
    add(workspace, id, kinds()["contains"](name="Order", text=["{{ order }}"]))
    assert means(workspace, id)["Order"] == [0.5, 1] and len(server.seen) == 160
    results = results_of_run(workspace, id)
    assert (
        results.run.state == "done" and "after the launch, so for exploring only: “Order”" in warnings_on(results)[-1]
    )
    assert "chosen after the launch" in methods_of(results)[0]


def test_adding_a_measure_to_a_paused_run_asks_nothing_more(workspace, services, server, run):
    design = desk_design(workspace, server, items=10)
    id, _ = run(design.but(max_calls=7))
    add(workspace, id, WORDS)
    assert (len(server.seen), results_of_run(workspace, id).by("Words").counts["rated"]) == (7, 7)
    assert run(design)[0] == id and results_of_run(workspace, id).by("Words").counts["rated"] == len(server.seen) == 20


def test_scoring_that_was_cancelled_is_finished_by_resuming(workspace, services, server, run):
    id, _ = run(desk_design(workspace, server, items=300))
    progress = Progress(lambda step: progress.cancel())
    with pytest.raises(Cancelled):
        add(workspace, id, WORDS, progress)
    assert results_of_run(workspace, id).provisional and workspace.runs.get(id).state == "paused"
    assert Runner(workspace, services, id).run(Progress()).reason == "done"
    assert results_of_run(workspace, id).by("Words").counts["rated"] == len(server.seen) == 600


def test_a_changed_measure_is_scored_anew_and_a_removed_one_leaves_nothing(workspace, server, run):
    id, _ = run(desk_design(workspace, server, items=8))
    plan = scoring_changes.with_measure(
        plan_of(workspace.runs.get(id)), kinds()["length"](name="Short", max_words=6), "Short"
    )
    scoring_changes.rescore(workspace, id, scoring_changes.without(plan, plan.rated_measures[1]), Progress())
    assert means(workspace, id) == {"Names the order": [0.5, 1], "Short": [1, 0]}
    assert {key.measure for trial in workspace.reading.all(id) for key in trial.scores} == {"Names the order", "Short"}


def test_a_task_with_right_answers_may_have_measures_too(workspace, server, run):
    id, _ = run(design_for(workspace, [model_at(server)], measures=[{"kind": "length", "max_characters": 1}]))
    assert list(means(workspace, id)) == ["Accuracy", "Length"]
    assert [each.analysis.setting.chance for each in results_of_run(workspace, id).measures] == [0.25, None]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"measures": []}, "Add a measure"),
        ({"measures": [RULES[0], RULES[0]]}, "Two measures are named"),
        ({"main_measure": "Long"}, "“Long” is not among the measures"),
        ({"measures": [{"kind": "words", "must_pass": True}]}, "cannot be one that must pass"),
        ({"measures": [{"name": "N", "kind": "contains", "text": "{{ id }}"}]}, "“N”: The data has no column “id”"),
        ({"measures": [{"name": str(n), "kind": "words"} for n in range(31)]}, "limit of 30"),
    ],
)
def test_bad_measures_are_refused_before_any_call(workspace, server, run, settings, words):
    with pytest.raises(UserError, match=words):
        run(desk_design(workspace, server, **settings))
    assert not server.seen and not workspace.runs.all()


def test_measures_survive_being_saved_as_a_file(workspace, server, tmp_path):
    design = desk_design(workspace, server, [*RULES, {"kind": "words"}], main_measure="Short")
    write_experiment(workspace, "Desk", design, tmp_path / "e.yaml")
    assert open_for_editing(workspace, tmp_path / "e.yaml", Progress()) == ("Desk", Worksheet(design=design))


def test_the_report_has_every_measure_and_their_names_stay_text(workspace, server, run):
    id, _ = run(desk_design(workspace, server, [*RULES, {"name": "<b>Words", "kind": "words"}]))
    page = page_of(full_report(results_of_run(workspace, id)))
    assert all(words in page for words in ("Keep Current: ", "12 of 80 fail", "at most 30 words", "&lt;b&gt;Words"))
    assert "<b>Words" not in page


def test_the_command_line_carries_all_measures_and_takes_one_more_for_free(server, tmp_path):
    def ran(measures):
        document = {
            "task": "open",
            "dataset": write_csv(tmp_path / "tickets.csv", tickets()).name,
            "variants": [{"name": name, "system": text, "template": "{{ message }}"} for name, text in PROMPTS.items()],
            "models": [{"model": "test-model", "base_url": server.address}],
            "measures": measures,
            "fresh": True,
        }
        (tmp_path / "desk.yaml").write_text(yaml.safe_dump(document), encoding="utf-8")
        return tonebench("run", tmp_path / "desk.yaml", "--json")

    server.answer = desk
    first = json.loads(ran(RULES[:2]).stdout)
    second = json.loads(ran(RULES).stdout)
    assert first["run"] == second["run"] and len(server.seen) == 160
    assert [(each["name"], each["kind"], each["must_pass"]) for each in second["measures"]] == [
        ("Names the order", "contains", False),
        ("No refund", "lacks", True),
        ("Short", "length", False),
    ]
    assert second["cells"] == second["measures"][0]["cells"] and second["measures"][2]["cells"][1]["mean"] == 0.75
    assert [(each["verdict"], each["because"]) for each in second["decision"]] == [("breaks_a_rule", ["No refund"])]
    for name in ("trials.jsonl", "trials.csv"):
        tonebench("export", "--to", tmp_path / name, "--no-politeness")
    lines = [json.loads(line) for line in (tmp_path / "trials.jsonl").read_text(encoding="utf-8").splitlines()]
    rows = list(csv.DictReader((tmp_path / "trials.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (
        sum(line["scores"]["No refund"] for line in lines) == sum(float(row["score_No refund"]) for row in rows) == 148
    )
    assert "There is no kind of measure “lenght”" in ran([{"kind": "lenght"}]).stderr
    assert "did you mean “max_words”" in ran([{"kind": "length", "max_word": 3}]).stderr
