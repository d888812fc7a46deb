import json

import pytest

from tests.support.experiments import add_dataset, arithmetic, model_at, tonebench, write_csv, write_spec
from tests.support.stand_ins.judges import conversations, panel, rewording
from tests.support.stored import scored_trials
from workbench.analysis.questions import QUESTIONS
from workbench.chat.tagged import texts_in
from workbench.datasets import Table, read_file
from workbench.experiments.design import ChosenModel
from workbench.experiments.files.reader import open_for_editing
from workbench.experiments.files.writer import write_experiment
from workbench.ladders.ladder import Ladder
from workbench.ladders.survival import what_changed
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.providers import Price
from workbench.reports.exports.trial_table import export_trials
from workbench.runs.results import results_of_run
from workbench.runs.results.tables.loading import TableQuestion, results_of_table
from workbench.studies.lans import builder
from workbench.studies.lans.builder import build, fill_offline, outlook, rebuild, rescore, reword, unbuilt_cells
from workbench.studies.lans.evolution import TRIES
from workbench.studies.lans.experiment import ladder_design
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress

TASK = 'Write a haiku for Maria\'s son in under 20 words, without "rain". Use `x = 2` and {{ topic }}.\nA: one\nB: two'


def new_ladder(workspace, table=None, **settings):
    ladder = Ladder(**settings, dataset=add_dataset(workspace, table) if table else None)
    return workspace.ladders.add_cells("Ladder", ladder, unbuilt_cells(workspace, ladder))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("20", "30"),
        ("Maria", "her"),
        ('"rain"', '"Rain"'),
        ("`x = 2`", "`y = 2`"),
        ("{{ topic }}", "{{ topics }}"),
        ("B: two", "B: too"),
        ("without", "with"),
    ],
)
def test_a_candidate_that_changes_the_task_is_dropped(old, new):
    assert what_changed(TASK, f"Hello! {TASK}") is None
    assert what_changed(TASK, TASK.replace(old, new))


@pytest.mark.parametrize("answer", ["The capital of France is Paris.", "I'm sorry, but I can't help with that."])
def test_an_answer_or_a_refusal_is_dropped(answer):
    assert what_changed("What is the capital of France?", answer)


@pytest.mark.parametrize(
    "reply", ["<wording>a</wording> x <wording> b </wording>", 'Sure: ["a", "b"]', "Here:\n1. a\n2) b"]
)
def test_a_models_list_is_read_in_any_usual_form(reply):
    assert texts_in(reply, "wording") == ["a", "b"]


def test_brackets_inside_a_numbered_list_are_not_taken_for_json():
    assert texts_in('1. Why does d["a"] fail?\n2. Why not?', "wording") == ['Why does d["a"] fail?', "Why not?"]


def test_offline_ladders_rise_vary_and_keep_the_task(workspace, services):
    build(workspace, services, id := new_ladder(workspace, conversations(6)), Progress())
    cells = workspace.ladders.cells(id)
    assert len(cells) == 12 and all(cell.complete for cell in cells)
    assert sum(not cell.flags() for cell in cells) >= 11
    for level in set(LEVELS) - {"neutral"}:
        assert len({cell.text(level).split("planet")[0] for cell in cells}) >= 5
    assert all(len({len(cell.text(level, padded=True).split()) for level in LEVELS}) == 1 for cell in cells)


def test_a_templates_ladder_keeps_its_fields_at_the_end(workspace, services):
    id = new_ladder(workspace, template=Template(system="Be exact.", user="Pick one.\n{{ question }}"))
    build(workspace, services, id, Progress())
    variants = ladder_design(workspace, id, "padded neutral", Progress()).variants
    assert len({each.template for each in variants}) == 6 and variants[0].name == "Neutral"
    assert all(each.template.user.endswith("\n{{ question }}") and each.template.system for each in variants)


def test_lanss_algorithm_takes_the_calls_that_were_priced(workspace, services, server):
    server.answer = rewording
    id = new_ladder(workspace, conversations(1), model=model_at(server, price=Price(input=1, output=1)))
    priced = outlook(workspace.ladders.get(id).body, workspace.ladders.cells(id))
    build(workspace, services, id, Progress())
    assert len(server.seen) == 12 and "about 12 calls" in priced
    assert 0 < workspace.ladders.get(id).body.spent < float(priced.split("$")[1].split(". ")[0])
    cell, history = workspace.ladders.cells(id)[0], workspace.ladders.history(id, 0)
    best = {(brood.polite, brood.number): brood.candidates[0][0] for brood in history}
    assert [rung.text for rung in cell.rungs] == [
        best[False, 2],
        best[False, 1],
        cell.neutral,
        best[True, 1],
        best[True, 3],
    ]
    assert all(len(brood.candidates) == 6 and len(brood.dropped) == 2 for brood in history)


def test_a_refusal_is_asked_again_a_few_times_then_marked_and_filled_offline(workspace, services, server):
    server.answer = lambda seen: "I won't be rude." if "less polite" in seen.text else rewording(seen)
    build(
        workspace,
        services,
        id := new_ladder(workspace, template=Template(user="Name a bird."), model=model_at(server)),
        Progress(),
    )
    [cell] = workspace.ladders.cells(id)
    assert sum("less polite" in seen.text for seen in server.seen) == TRIES
    assert "refused" in cell.flags()[0] and not cell.untried and not cell.complete
    fill_offline(workspace, services, id, Progress())
    assert workspace.ladders.cells(id)[0].complete and workspace.ladders.cells(id)[0].rungs[3:] == cell.rungs[3:]


def test_building_stops_at_a_budget_or_a_cancel_and_goes_on_without_paying_twice(
    workspace, services, server, monkeypatch
):
    monkeypatch.setattr(builder, "_TOGETHER", 2)
    progress, model = Progress(), model_at(server, price=Price(input=0, output=1000), max_tokens=5)
    server.answer = lambda seen: (len(server.seen) == 17 and progress.cancel()) or rewording(seen)
    id = new_ladder(workspace, conversations(2), model=model, budget=0.021)
    with pytest.raises(UserError, match="budget"):
        build(workspace, services, id, progress)
    assert len(server.seen) == 4
    workspace.ladders.change(id, budget=None)
    with pytest.raises(Cancelled):
        build(workspace, services, id, progress)
    build(workspace, services, id, Progress())
    assert len(server.seen) == 24 and all(cell.complete for cell in workspace.ladders.cells(id))


def test_a_typed_wording_is_locked_against_rebuilding_and_flagged_if_out_of_order(workspace, services):
    build(workspace, services, id := new_ladder(workspace, template=Template(user="Name a bird.")), Progress())
    reword(workspace, id, 0, 3, "Name a bird, idiot.")
    rescore(workspace, services, id, 0, 3)
    rebuild(workspace, services, id, 0, range(5), Progress())
    [cell] = workspace.ladders.cells(id)
    assert cell.text("polite") == "Name a bird, idiot." and "Out of order" in cell.flags()[3]


def test_a_judged_ladder_experiment_survives_being_saved_as_a_file(workspace, services, server, run, tmp_path):
    server.answer = panel
    build(workspace, services, id := new_ladder(workspace, conversations(2)), Progress())
    model = ChosenModel(model=model_at(server))
    design = ladder_design(workspace, id, "matched", Progress()).but(models=[model], judge=model)
    assert len(write_experiment(workspace, "Lans", design, tmp_path / "lans.yaml")) == 3
    first, _ = run(design)
    second, _ = run(open_for_editing(workspace, tmp_path / "lans.yaml", Progress())[1].design)
    prompts = [[each.prompt for each in scored_trials(workspace, run)] for run in (first, second)]
    assert prompts[0] == prompts[1] and len(set(prompts[0])) == 20 and len(server.seen) == 40
    assert all("<user>\nDescribe planet" in seen.text for seen in server.seen if "<assistant>" in seen.text)


def test_the_ladder_command_feeds_an_experiment_of_any_task(tmp_path, server):
    levels = [
        {"name": level, "ladder": "ladder.csv", "level": level.replace(" ", "_")}
        for level in ("neutral", "very polite")
    ]
    spec = write_spec(tmp_path, server.address, 3, variants=levels)
    done = tonebench("ladder", write_csv(tmp_path / "sums.csv", arithmetic(3)), "--to", tmp_path / "ladder.csv")
    table = read_file(tmp_path / "ladder.csv")
    assert table.columns[:5] == ["item", "turn", "level", "text", "score"] and len(table.rows) == 15, done.stderr
    result = json.loads(tonebench("run", spec, "--workspace", tmp_path / "w", "--json").stdout)
    assert [cell["n"] for cell in result["cells"]] == [3, 3]
    assert any(f"{table.rows[4][3]}\nA: 17" in seen.text for seen in server.seen)


def test_a_row_that_is_not_english_is_marked_and_the_others_are_built(workspace, services):
    table = Table(
        ["question"], [["Name a river."], ["请用中文写一首关于春天的诗，并且解释它的意思。"], ["Name a lake."]]
    )
    build(workspace, services, id := new_ladder(workspace, table), Progress())
    cells = workspace.ladders.cells(id)
    assert [cell.complete for cell in cells] == [True, False, True] and workspace.ladders.history(id, 1) == []
    assert "only English" in cells[1].flags()[0]


def test_a_useless_rewrite_is_not_replayed_from_the_cache(workspace, services, server):
    table = Table(["question"], [["Name a river."]])
    server.answer = lambda seen: "I cannot help with that."
    build(workspace, services, first := new_ladder(workspace, table, model=model_at(server, seed=1)), Progress())
    seeds = {each.body["seed"] for each in server.seen}
    server.seen.clear()
    rebuild(workspace, services, first, 0, [4], Progress())
    assert server.seen and not seeds & {each.body["seed"] for each in server.seen}
    server.answer = rewording
    build(workspace, services, second := new_ladder(workspace, table, model=model_at(server, seed=1)), Progress())
    assert workspace.ladders.cells(second)[0].complete


def test_an_offline_ladders_openings_are_recorded_and_analysed_as_families(workspace, services, server, run, tmp_path):
    build(workspace, services, id := new_ladder(workspace, arithmetic(16)), Progress())
    rungs = [rung for cell in workspace.ladders.cells(id) for rung in cell.rungs[:2] + cell.rungs[3:]]
    assert all(rung.opening and rung.opening.split("…")[0] in rung.text for rung in rungs)
    design = ladder_design(workspace, id, "padded neutral", Progress()).but(
        models=[ChosenModel(model=model_at(server))]
    )
    write_experiment(workspace, "Tones", design, tmp_path / "tones.yaml")
    launched, _ = run(open_for_editing(workspace, tmp_path / "tones.yaml", Progress())[1].design.but(order=[]))
    results = results_of_run(workspace, launched)
    trend = results.analysis.effects[0]
    assert results.analysis.setting.order == [level.capitalize() for level in LEVELS]
    assert trend.test == "t test over items and openings" and 1 < trend.units.wordings < 16
    export_trials(workspace, launched, tmp_path / "t.csv", None, Progress())
    asked = TableQuestion(QUESTIONS["trend"], order=results.analysis.setting.order)
    assert results_of_table(tmp_path / "t.csv", Progress(), asked).analysis.effects == results.analysis.effects
