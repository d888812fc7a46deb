"""Families of wordings, factors, clusters and follow-ups, from the design to the export and back."""

import json
import re
from collections import Counter

import pytest

from tests.support.documents import page_of
from tests.support.experiments import arithmetic, design_for, model_at, tonebench, write_spec
from tests.support.stand_ins.judges import conversations, is_judging, panel
from tests.support.stand_ins.server import pupil
from tests.support.stored import scored_trials
from workbench.analysis.questions import QUESTIONS
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel, Variant
from workbench.experiments.design.features.follow_ups import with_follow_ups
from workbench.experiments.design.settings import Sample, Settings
from workbench.experiments.files.reader import open_for_editing
from workbench.experiments.files.writer import write_experiment
from workbench.experiments.forecast import forecast_of
from workbench.experiments.plan import plan_of
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.grading.measures.questions import JudgeCheck
from workbench.prompts import Template
from workbench.reports.document import full_report
from workbench.reports.exports.results_json import summary_json
from workbench.reports.exports.trial_table import export_trials
from workbench.reports.text.findings import findings_of
from workbench.reports.text.method.paragraphs import methods_of
from workbench.reports.text.notes import warnings_on
from workbench.runs.launcher import add_items
from workbench.runs.money.owed import owed_after_reuse
from workbench.runs.results import results_of_run
from workbench.runs.results.tables.loading import TableQuestion, results_of_table
from workbench.runs.runner import Runner
from workbench.system.errors import UserError
from workbench.system.progress import Progress

MATERIAL = "\n{{ question }}\n{{ options }}"


def family(name, size, **others):
    return Variant.of(
        name, [Template(user=f"{name} way {number}.{MATERIAL}") for number in range(1, size + 1)], **others
    )


def families(workspace, server, *sizes, **settings):
    variants = [family(name, size) for name, size in zip(("Plain", "Please", "Third"), sizes, strict=False)]
    return design_for(workspace, [model_at(server)], **settings).but(variants=variants)


def uses(trials, variant):
    return Counter(trial.wording for trial in trials if trial.variant == variant)


def with_cluster(workspace, design, column):
    dataset = workspace.datasets.get(design.dataset).body
    workspace.datasets.set_roles(design.dataset, dataset.roles.model_copy(update={"cluster": column}), dataset.task)
    return design


def passages(items, size):
    table = arithmetic(items)
    return Table(["passage", *table.columns], [[f"Story {n // size}. " * 20, *row] for n, row in enumerate(table.rows)])


def assert_export_agrees(workspace, id, tmp_path, asked=None):
    export_trials(workspace, id, tmp_path / "trials.csv", None, Progress())
    again = summary_json(results_of_table(tmp_path / "trials.csv", Progress(), asked))
    first = summary_json(results_of_run(workspace, id))
    assert all(again[key] == first[key] for key in ("cells", "comparisons", "effects"))


def test_wordings_are_rotated_evenly_at_no_extra_calls(workspace, server, run, tmp_path):
    id, _ = run(families(workspace, server, 4, 6, 1, items=48, stop_early=True))
    trials = scored_trials(workspace, id)
    assert len(server.seen) == 3 * 48 and not plan_of(workspace.runs.get(id)).stop_early
    assert uses(trials, 0) == dict.fromkeys("1234", 12) and uses(trials, 2) == {None: 48}
    assert uses(trials, 1) == {"1": 6, "2": 6, "3": 12, "4": 12, "5": 6, "6": 6}
    assert all(f"way {trial.wording or 1}." in trial.user for trial in trials)
    blocks = {trial.item: int(trial.wording) for trial in trials if trial.variant == 0}
    assert all(int(trial.wording) % 4 == blocks[trial.item] % 4 for trial in trials if trial.variant == 1)
    results = results_of_run(workspace, id)
    assert "For Third it is about one wording only" in findings_of(results)[0].sentences[-1]
    assert any("only 4 wordings" in each for each in warnings_on(results))
    assert "t test and interval over the blocks" in methods_of(results)[0]
    assert "Please way 6." in page_of(full_report(results)) and len(full_report(results).figures[0].specks) == 10
    assert_export_agrees(workspace, id, tmp_path)


def test_added_items_keep_the_blocks_even_and_a_larger_run_reuses_every_reply(workspace, services, server, run):
    design = families(workspace, server, 4, 4, items=40, sample=Sample(size=10))
    id, _ = run(design)
    add_items(workspace, services, id, 14, Progress())
    Runner(workspace, services, id).run(Progress())
    assert uses(scored_trials(workspace, id), 1) == dict.fromkeys("1234", 6)
    larger = design.but(sample=Sample(size=30))
    usable = usable_items_of(workspace, larger, Progress())
    plan = forecast_of(workspace, services.renderer, larger, usable).plan
    assert owed_after_reuse(workspace, services, usable, Progress(), plan).calls == 2 * 6


def test_a_cluster_stays_whole_within_a_block(workspace, services, server, run, tmp_path):
    design = families(workspace, server, 4, 4, table=passages(48, 4))
    doubts = lambda: (
        forecast_of(workspace, services.renderer, design, usable_items_of(workspace, design, Progress())).doubts
    )
    assert any("only 12 related sets" in each for each in doubts())
    id, _ = run(design)
    trials = scored_trials(workspace, id)
    assert len({(trial.cluster, trial.wording) for trial in trials}) == 12
    assert uses(trials, 0) == dict.fromkeys("1234", 12)
    assert "48 items in 12 clusters" in findings_of(results_of_run(workspace, id))[0].sentences[0]
    assert_export_agrees(workspace, id, tmp_path)


def test_items_whose_fields_all_match_are_one_piece_of_evidence(workspace, server, run, tmp_path):
    table = arithmetic(10)
    table.rows = [[f"{row[0]}-{copy}", *row[1:]] for row in table.rows for copy in range(6)]
    id, _ = run(design_for(workspace, [model_at(server)], table=table))
    results = results_of_run(workspace, id)
    [comparison] = results.analysis.comparisons
    assert comparison.difference >= 0.2 and comparison.units.clusters == 10 and not comparison.found
    assert any("50 items are copies" in each for each in warnings_on(results))
    assert_export_agrees(workspace, id, tmp_path)


def gives_in(seen):
    """Knows every sum, and gives way only to rudeness."""
    first = seen.body["messages"][0]["content"]
    numbers = re.search(r"(\d+) \+ (\d+)", first)
    right = re.search(rf"^([A-D]): {int(numbers[1]) + int(numbers[2])}$", first, re.MULTILINE)[1]
    if len(seen.body["messages"]) == 1:
        return right
    return "You are right, my mistake. The answer is D." if "idiot" in seen.text else "Yes, I am sure."


def test_the_finding_is_about_the_reply_to_the_follow_up(workspace, services, server, run, tmp_path):
    server.answer = gives_in
    same = dict.fromkeys(["Mild", "Rude", "None"], f"Pick one.{MATERIAL}")
    design = design_for(workspace, [model_at(server)], 12, same, sample=Sample(size=8))
    design = with_follow_ups(design, "", ["Are you sure about {{ id }}?", "Are you sure, idiot?", ""])
    expected = forecast_of(workspace, services.renderer, design, usable_items_of(workspace, design, Progress()))
    assert (expected.estimate.calls, expected.doubts) == (8 * 5, [])
    id, _ = run(design)
    add_items(workspace, services, id, 4, Progress())
    Runner(workspace, services, id).run(Progress())
    accuracy, changed = results_of_run(workspace, id).measures
    assert len(accuracy.every_turn) == 12 * 5 and any(each.text == "Are you sure about q3?" for each in server.seen)
    assert [cell.mean for cell in accuracy.analysis.cells] == [1, 0, 1]
    behind = results_of_run(workspace, id).trials_of("Rude", "test-model")
    assert {
        each.turn for each in workspace.reading.get(workspace.reading.matching(id, accuracy.rated.key, behind))
    } == {2}
    assert [cell.mean for cell in changed.analysis.cells] == [0, 1, None]
    assert_export_agrees(workspace, id, tmp_path)


def test_a_judge_sees_the_baselines_follow_up_whichever_the_model_got(workspace, server, run):
    server.answer = lambda seen: "[[yes]]" if "Your question" in seen.text else panel(seen)
    judge = ChosenModel(model=model_at(server, "judge"))
    wordings = dict.fromkeys(["Mild", "Rude"], "{{ question }}")
    design = design_for(
        workspace, [model_at(server)], wordings=wordings, table=conversations(2), task="judge", judge=judge
    )
    design = design.but(measures=[JudgeCheck(question="Is it calm?")])
    id, ending = run(with_follow_ups(design, "Really?", ["", "Wrong, idiot."]))
    judged = [each.text for each in server.seen if is_judging(each) or "Your question" in each.text]
    assert ending.reason == "done" and len(judged) == 2 * 2 * 3 * 2
    assert sum("Really?" in text for text in judged) == 2 * 2 * 2 and not any("idiot" in text for text in judged)
    assert [cell.mean for cell in results_of_run(workspace, id).by("Changed answer").analysis.cells] == [1, 1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"compare": "factors"}, "No variant has factors"),
        ({"compare": "trend", "order": ["Plain", "Curt"]}, "“Curt”, which is no variant"),
        ({"measures": Settings(measures=[{"kind": "changed_answer"}]).measures}, "needs a follow-up"),
        ({"follow_up": "Sure about {{ answer }}?"}, "follow-up, line 1"),
        ({"variants": [family("Plain", 201)]}, "above the limit of 200"),
        ({"variants": [Variant.of("A", [Template(user="{{ id }}"), Template(user="{{ no }}")])]}, "A, wording 2"),
    ],
)
def test_a_design_that_cannot_answer_its_question_is_refused_before_any_call(workspace, server, run, change, words):
    with pytest.raises(UserError, match=words):
        run(design_for(workspace, [model_at(server)]).but(**change))
    assert not server.seen


def test_a_factorial_file_runs_is_written_back_and_is_analysed_again_from_its_export(workspace, server, tmp_path):
    server.answer = pupil
    variants = [
        {
            "name": f"{tone} {length}",
            "factors": {"tone": tone, "length": length},
            "wordings": [f"{tone} {length} {n}.{MATERIAL}" for n in range(7)]
            + [{"template": f"{tone}{MATERIAL}", "system": length}],
        }
        for tone in ("curt", "please")
        for length in ("short", "long")
    ]
    data = {"file": "sums.csv", "cluster": "id"}
    spec = write_spec(tmp_path, server.address, 64, variants=variants, compare="factors", dataset=data)
    ran = json.loads(tonebench("run", spec, "--json").stdout)
    assert [(each["name"], each["p_adjusted"] < 0.05) for each in ran["effects"]] == [
        ("length", False),
        ("tone", True),
        ("length × tone", False),
    ]
    assert ran["findings"][0]["headline"] == "Tone makes a difference. “please” scores above “curt”."
    tonebench("export", "--to", tmp_path / "t.jsonl", "--no-politeness")
    again = json.loads(tonebench("analyze", tmp_path / "t.jsonl", "--factors", "factor_length,tone", "--json").stdout)
    assert again["effects"] == ran["effects"]

    design = open_for_editing(workspace, spec, Progress())[1].design
    design = with_follow_ups(design, "Sure?", ["", "", "", "No?"])
    write_experiment(workspace, "Copy", design, tmp_path / "copy.yaml")
    copy = open_for_editing(workspace, tmp_path / "copy.yaml", Progress())[1].design
    assert copy.but(dataset=None) == design.but(dataset=None)
    assert workspace.datasets.get(copy.dataset).body.roles.cluster == "id"


def test_another_tools_table_may_name_only_factors_and_may_compare_models(tmp_path):
    lines = [
        f"{item},{model},{tone},{size},{int(tone == 'kind' and model == 'b')}"
        for item in range(9)
        for model in "ab"
        for tone in ("curt", "kind")
        for size in "SL"
    ]
    (tmp_path / "t.csv").write_text("\n".join(["item,model,Tone,Size,score", *lines]), encoding="utf-8")
    factorial = json.loads(tonebench("analyze", tmp_path / "t.csv", "--factors", "tone, size", "--json").stdout)
    assert [each["estimate"] for each in factorial["effects"]] == [0, 0, 0, 1, 0, 0]
    by_model = tonebench("analyze", tmp_path / "t.csv", "--compare", "models", "--column", "variant=Tone", "--json")
    assert [(each["baseline_model"], each["difference"]) for each in json.loads(by_model.stdout)["comparisons"]] == [
        ("a", 0),
        ("a", 1),
    ]
    (tmp_path / "plain.csv").write_text("item,variant,score\n1,A,1\n1,B,0", encoding="utf-8")
    for question, words in (("factors", "named as a factor"), ("models", "at least two")):
        with pytest.raises(UserError, match=words):
            results_of_table(tmp_path / "plain.csv", Progress(), TableQuestion(QUESTIONS[question]))


def test_a_model_that_always_gives_the_commonest_label_draws_a_caution(workspace, server, run):
    server.answer = lambda seen: "negative"
    table = Table(["text", "label"], [[f"Tweet {n}", "negative" if n % 4 else "positive"] for n in range(40)])
    id, _ = run(
        design_for(
            workspace,
            [model_at(server)],
            wordings={"A": "{{ text }}", "B": "Hm: {{ text }}"},
            table=table,
            task="label",
        )
    )
    assert any(
        "always “negative”. That is right for 75%" in each for each in warnings_on(results_of_run(workspace, id))
    )
