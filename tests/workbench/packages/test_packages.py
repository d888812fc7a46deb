"""A run as a package: what goes in, what never does, and opening one."""

import csv
import io
import json
import re
import shutil
import subprocess
import zipfile

import docx
import pytest

from tests.support.experiments import arithmetic, model_at, tonebench
from tests.support.scenarios.comparing import PREFERENCE, judged_design
from tests.support.scenarios.kinds_of_runs import KINDS, clustered, laddered, named, save_package, sums, uneven
from tests.support.stand_ins.server import completion, error
from workbench.datasets import Roles, Table
from workbench.datasets.public_sets import catalogue
from workbench.experiments.design import ChosenModel, Variant, designs
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.worksheets import worksheet_of
from workbench.experiments.plan import plan_of
from workbench.experiments.plan.used_columns import used_columns
from workbench.grading.measures.length import Length
from workbench.grading.measures.phrases import Contains
from workbench.packages.opener import design_for_another_model, open_package
from workbench.people.foreword import Person
from workbench.prompts import Template
from workbench.reports.exports.results_json import summary_json
from workbench.runs import scoring_changes
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run
from workbench.runs.results.people import mean_ratings
from workbench.runs.runner import Runner
from workbench.store import Workspace
from workbench.studies.raters.panels import RatingTask
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.progress import Progress

A_SUM = r"is \d+ \+ \d+"


@pytest.fixture
def other(tmp_path):
    """The workspace of whoever gets the package."""
    with Workspace(tmp_path / "other.tonebench") as opened:
        yield opened


def figures(workspace, run):
    document = summary_json(results_of_run(workspace, run))
    return {key: document[key] for key in ("measures", "effects", "decision", "counts", "findings", "cost")}


def files_of(path):
    with zipfile.ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def all_text(path):
    files = files_of(path)
    files |= files_of(io.BytesIO(files["report.docx"]))
    return "\n".join(content.decode(errors="ignore") for content in files.values())


def repacked(path, change):
    files = files_of(path)
    change(files)
    with zipfile.ZipFile(path.with_name("changed.zip"), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return path.with_name("changed.zip")


def table_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_run_opens_with_the_same_figures_and_no_call(workspace, other, server, run, tmp_path, kind):
    id, _ = run(KINDS[kind](workspace, server))
    calls = len(server.seen)
    ours = figures(workspace, id)
    for with_data in (True, False):
        path = save_package(workspace, id, tmp_path / "run.zip", with_data)
        opened = open_package(other, path, Progress())
        assert figures(other, opened.run) == ours
        assert worksheet_of(other, design_for_another_model(other, opened.run)).hint
    assert len(server.seen) == calls
    files = files_of(path)
    described = [(row["file"], row["name"]) for row in table_of(files["codebook.csv"])]
    assert described == [(name, column) for name in ("trials.csv", "wide.csv") for column in table_of(files[name])[0]]
    assert docx.Document(io.BytesIO(files["report.docx"])).tables


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize("kind", KINDS)
def test_the_r_script_gives_our_figures(workspace, server, run, tmp_path, kind):
    id, _ = run(KINDS[kind](workspace, server))
    shutil.unpack_archive(save_package(workspace, id, tmp_path / "run.zip"), tmp_path / "run")
    code = "source('analysis.R'); for (x in c('means', 'tests')) write.csv(get(x), paste0(x, '.csv'), na = '')"
    done = subprocess.run(["Rscript", "-e", code], cwd=tmp_path / "run", capture_output=True, text=True, check=False)
    assert done.returncode == 0 and not done.stderr, done.stderr

    def theirs(name, *columns):
        rows = table_of((tmp_path / "run" / f"{name}.csv").read_bytes())
        return [float(row[column]) if row[column] else None for row in rows for column in columns]

    analysis = results_of_run(workspace, id).analysis
    cells = [value for cell in analysis.cells for value in (cell.n, cell.mean, cell.deviation)]
    assert theirs("means", "n", "mean", "sd") == pytest.approx(cells)
    tests = analysis.effects if analysis.setting.question.asks_for_effects else analysis.comparisons
    ours = []
    for test in tests:
        estimate = test.estimate if analysis.setting.question.asks_for_effects else test.difference
        ours += [test.n, estimate, *(test.interval or (None, None)), None if estimate is None else test.statistic.size]
    assert theirs("tests", "n", "estimate", "low", "high", "d_z") == pytest.approx(ours, abs=1e-8)
    is_exact = all(test.test == "McNemar" for test in tests)
    assert theirs("tests", "p") == pytest.approx([test.p for test in tests], abs=1e-9 if is_exact else 0.025)
    adjusted = [test.p_adjusted for test in tests]
    assert theirs("tests", "p_adjusted") == pytest.approx(adjusted, abs=1e-9 if is_exact else 0.06)


@pytest.mark.parametrize("design_of", [sums, laddered])
def test_it_runs_again_on_another_model_with_the_same_prompts(
    workspace, other, services, server, run, tmp_path, design_of
):
    id, _ = run(design_of(workspace, server).but(sample=Sample(size=9)))
    asked = sorted(seen.text for seen in server.seen)
    opened = open_package(other, save_package(workspace, id, tmp_path / "run.zip"), Progress())
    assert open_package(other, tmp_path / "run.zip", Progress()) == opened
    design = designs(other).get(design_for_another_model(other, opened.run)).body
    assert not design.models
    for name in ("newer-model", "test-model"):  # the package's replies are no cache, even for its own model
        server.seen.clear()
        again = launch(
            other, services, "Again", design.but(models=[ChosenModel(model=model_at(server, name))]), Progress()
        )
        Runner(other, services, again).run(Progress())
        assert again != opened.run and sorted(seen.text for seen in server.seen) == asked


def test_the_commands_save_show_and_rerun_it_even_after_the_data_was_edited(workspace, server, run, tmp_path):
    design = sums(workspace, server, sample=Sample(size=12))
    id, _ = run(design)
    workspace.datasets.remove_rows(design.dataset, 0, 30)
    saved = tonebench("export", "--workspace", workspace.path, "--to", tmp_path / "run.zip")
    assert "12 rows, as this run asked them" in saved.stdout and "no licence" in saved.stdout, saved.stderr
    assert "Left out: 28 rows that were not asked" in saved.stdout
    shutil.unpack_archive(tmp_path / "run.zip", tmp_path / "run")
    shown = tonebench("analyze", tmp_path / "run.zip", "--json")
    again = tonebench("run", tmp_path / "run" / "experiment.yaml", "--workspace", tmp_path / "new.tonebench", "--json")
    ours = summary_json(results_of_run(workspace, id))["comparisons"]
    assert json.loads(shown.stdout)["comparisons"] == json.loads(again.stdout)["comparisons"] == ours


def customers(workspace, server, variants=None, **settings):
    """Sums, with columns that are nobody's business. Every question is there twice, which ties its rows."""
    table = arithmetic(100)
    rows = []
    for n in range(200):
        private = [f"person{n}@example.org", ("asthma", "gout")[n // 100], f"Town{n % 50}x", f"Motto{n % 50}x"]
        rows.append([f"<{n}>", *table.rows[n % 100][1:], *private])
    table = Table([*table.columns, "e-mail", "illness", "town", "motto"], rows)
    return sums(workspace, server, variants, table=table, **settings)


def test_it_holds_only_the_rows_asked_and_the_columns_used(workspace, other, server, run, tmp_path):
    design = customers(
        workspace, server, named("Plain", "Please, in {{ town }}"), sample=Sample(size=30),
        measures=[Contains(name="Motto", text=["{{ motto }}"])],
    )  # fmt: skip
    id, _ = run(design)
    path = save_package(workspace, id, tmp_path / "run.zip")
    text = all_text(path)
    assert not [word for word in ("e-mail", "example.org", "illness", "asthma", "gout") if word in text]
    assert set(re.findall(r"<\d+>", text)) == set(workspace.runs.items(id))
    asked = {re.search(A_SUM, seen.text)[0] for seen in server.seen}
    assert set(re.findall(A_SUM, text)) == asked
    opened = open_package(other, path, Progress())
    [dataset] = other.datasets.all()
    assert dataset.body.rows == 30 and dataset.body.columns[-3:] == ["town", "motto", "unnamed 1"]
    assert figures(other, opened.run) == figures(workspace, id)
    ours, theirs = (results_of_run(*where).circumstances.groups for where in ((workspace, id), (other, opened.run)))
    assert sorted(group.items for group in ours) == sorted(group.items for group in theirs)


def test_a_column_by_which_the_finding_names_a_harmed_group_goes_in(workspace, other, server, run, tmp_path):
    table = arithmetic(100)
    rows = [[*row, "gout" if n < 20 else "asthma"] for n, row in enumerate(table.rows)]
    design = sums(workspace, server, named("Plain", "Please"), table=Table([*table.columns, "illness"], rows))

    def answer(seen):
        first, second = map(int, re.search(r"(\d+) \+ (\d+)", seen.text).groups())
        right = re.search(rf"^([A-D]): {first + second}$", seen.text, re.MULTILINE)[1]
        has_gout = any(row[1] in seen.text for row in rows[:20])
        return right if ("Please" in seen.text) != has_gout else "AB"[right == "A"]

    server.answer = answer
    id, _ = run(design)
    opened = open_package(other, save_package(workspace, id, tmp_path / "run.zip"), Progress())
    assert "gout" in str(figures(other, opened.run)["findings"])
    assert figures(other, opened.run) == figures(workspace, id)


def test_a_stopped_run_s_package_has_no_item_that_was_still_to_be_asked(
    workspace, other, services, server, run, tmp_path
):
    id, _ = run(sums(workspace, server, max_calls=20))
    path = save_package(workspace, id, tmp_path / "run.zip")
    asked = {re.search(A_SUM, seen.text)[0] for seen in server.seen}
    assert set(re.findall(A_SUM, all_text(path))) == asked and len(asked) < 40
    with pytest.raises(UserError, match="only the items that had been asked"):
        Runner(other, services, open_package(other, path, Progress()).run).run(Progress())


def test_a_ladder_goes_in_for_the_items_asked(workspace, server, run, tmp_path):
    id, _ = run(laddered(workspace, server).but(sample=Sample(size=6)))
    lines = files_of(save_package(workspace, id, tmp_path / "run.zip"))["experiment ladder 1.jsonl"].splitlines()
    assert {json.loads(line)["item"] for line in lines} == set(workspace.runs.items(id))


def test_it_runs_again_with_labels_that_no_asked_row_has(workspace, server, run, tmp_path):
    table = Table(["text", "kind"], [[f"Ticket {n}", f"kind{n % 10}"] for n in range(30)])
    dataset = workspace.datasets.add_table("Tickets", table, Roles(question="text", target="kind"), "label", Progress())
    variants = [Variant(name="Plain", template=Template(user="{{ question }} Is it {{ labels }}?"))]
    id, _ = run(sums(workspace, server, variants, sample=Sample(size=3)).but(dataset=dataset, task="label"))
    asked = sorted(seen.text for seen in server.seen)
    server.seen.clear()
    shutil.unpack_archive(save_package(workspace, id, tmp_path / "run.zip"), tmp_path / "run")
    again = tonebench("run", tmp_path / "run" / "experiment.yaml", "--workspace", tmp_path / "new.tonebench")
    assert sorted(seen.text for seen in server.seen) == asked, again.stderr


def test_raters_see_no_unused_column_of_a_row_that_has_no_question(workspace, server, run):
    table = Table(["town", "topic", "e-mail", "key"], [[f"Town {n}", "rain", f"p{n}@x.org", "wet"] for n in range(3)])
    dataset = workspace.datasets.add_table("People", table, Roles(target="key"), "text", Progress())
    template = Template(user="Tell {{ town }} of {{ input.topic }}.", dialect="rakovan")
    measures = [{"kind": "people_check", "name": "Kind", "question": "Kind?"}]
    design = sums(workspace, server, [Variant(name="Plain", template=template)], measures=measures)
    id, _ = run(design.but(dataset=dataset, task="text", main_measure="Kind"))
    plan = plan_of(workspace.runs.get(id))
    task = RatingTask(workspace, id, plan.main)
    task.draw(3)
    assert used_columns(plan) == ["town", "topic", "key"]
    assert sorted(card.input for card in task.shown(task.panel)) == [f"town: Town {n}\ntopic: rain" for n in range(3)]


def test_it_holds_no_key_and_no_folder(workspace, services, server, run, tmp_path):
    file = "/home/anna/models/tiny.gguf"
    key_name = services.gateway.keys.add(server.address, "sk-very-secret-key")
    design = sums(workspace, server, items=12).but(
        models=[ChosenModel(model=model_at(server, file, key_name=key_name))]
    )
    failure = lambda: error(400, f"No room in {file} for sk-very-secret-key.")
    server.answer = lambda seen: failure() if "is 7 +" in seen.text else completion(uneven(seen), model=file)
    text = all_text(save_package(workspace, run(design)[0], tmp_path / "run.zip"))
    assert "No room in tiny.gguf" in text
    assert not [word for word in ("anna", "very-secret", key_name, str(tmp_path)) if word in text]


def test_people_s_ratings_go_along_and_who_gave_them_does_not(workspace, other, server, run, tmp_path):
    run(sums(workspace, server, items=2))  # so that the trials' ids differ from those in the other workspace
    id, _ = run(judged_design(workspace, server, [PREFERENCE], items=8))
    task = RatingTask(workspace, id, plan_of(workspace.runs.get(id)).main)
    task.draw(6)
    task.keep({"Anna Berg": Person(about={"Language": "Faroese"})}, {"Anna Berg": {0: 0, 1: 1, 2: 2}})
    path = save_package(workspace, id, tmp_path / "run.zip")
    assert not [word for word in ("Anna", "Faroese", task.panel.secret) if word in all_text(path)]
    [panel] = other.panels.all(open_package(other, path, Progress()).run)
    ours = list(mean_ratings(workspace, task.panel).values())
    assert len(ours) >= 3 and list(mean_ratings(other, panel).values()) == ours


def test_without_its_data_it_has_no_word_of_it_and_cannot_be_scored_again(workspace, other, server, run, tmp_path):
    design = clustered(workspace, server)
    server.answer = lambda seen: f"{uneven(seen)}. A private remark."
    id, _ = run(design)
    words = ("What is 3 +", "Story 1", "q17", "private remark")
    assert all(word in all_text(save_package(workspace, id, tmp_path / "run.zip")) for word in words)
    path = save_package(workspace, id, tmp_path / "run.zip", with_data=False)
    assert not [word for word in words if word in all_text(path)] and "Please pick." in all_text(path)
    opened = open_package(other, path, Progress())
    plan = scoring_changes.with_measure(plan_of(other.runs.get(opened.run)), Length(max_words=3))
    with pytest.raises(UserError, match="without its items and replies"):
        scoring_changes.change_scoring(other, opened.run, plan)


def test_a_public_set_s_licence_goes_along_and_without_the_data_it_is_named(workspace, other, server, run, tmp_path):
    design = sums(workspace, server, items=4)
    public = next(iter(catalogue().values()))
    about = {"catalogue": public.key, "credit": public.credit}
    workspace.datasets.save(design.dataset, workspace.datasets.get(design.dataset).body.model_copy(update=about))
    path = save_package(workspace, run(design)[0], tmp_path / "run.zip", with_data=False)
    files = files_of(path)
    assert public.credit in files["README.txt"].decode() and "experiment data.jsonl" not in files
    assert f"catalogue: {public.key}" in files["experiment.yaml"].decode()
    open_package(other, path, Progress())
    assert designs(other).all()[0].body.wanted_set == public.key


def edited(**changes):
    def change(files):
        manifest = json.loads(files["tonebench/run.json"])
        own = {key: value for key, value in changes.items() if key != "plan"}
        files["tonebench/run.json"] = json.dumps(manifest | own | {"plan": manifest["plan"] | changes.get("plan", {})})

    return change


def test_an_opened_package_cannot_start_itself_or_name_a_key_or_a_file(workspace, other, server, run, tmp_path):
    path = save_package(workspace, run(sums(workspace, server, items=4))[0], tmp_path / "run.zip")
    model = {
        "model": "m",
        "name": "m",
        "base_url": server.address,
        "key_env": "HOME",
        "price": {"input": 0, "output": 0},
    }
    (tmp_path / "diary.txt").write_text("Dear diary", encoding="utf-8")

    def change(files):
        edited(state="running", plan={"models": [model]})(files)
        files["experiment.yaml"] = f"variants: [{{name: A, template_file: {tmp_path / 'diary.txt'}}}]"

    opened = open_package(other, repacked(path, change), Progress())
    [design] = designs(other).all()
    assert other.runs.get(opened.run).state == "paused" and "diary" not in design.body.model_dump_json()
    for kept in (design.body.models[0].model, *plan_of(other.runs.get(opened.run)).models):
        assert (kept.key_env, kept.price) == (None, None)


def test_a_package_that_is_damaged_or_too_large_is_refused_and_leaves_nothing(
    workspace, other, server, run, tmp_path, monkeypatch
):
    path = save_package(workspace, run(sums(workspace, server, items=4))[0], tmp_path / "run.zip")

    def refused(file, words):
        with pytest.raises(UserError, match=words):
            open_package(other, file, Progress())
        assert not (other.runs.all() or other.datasets.all() or designs(other).all()) and not other.replies.has_any()

    def items(change):
        return lambda files: files.update({"tonebench/items.jsonl": change(files["tonebench/items.jsonl"])})

    for change, words in [
        (lambda files: files.pop("tonebench/run.json"), "not a Tonebench package"),
        (lambda files: files.pop("experiment data.jsonl"), "lacks its file"),
        (lambda files: files.update({"experiment data.jsonl": "[1]"}), "damaged"),
        (lambda files: files.update({"../outside.txt": "x"}), "outside its own folder"),
        (lambda files: files.update({"C:\\outside.txt": "x"}), "outside its own folder"),
        (edited(format=3), "newer Tonebench"),
        (edited(plan={"variants": []}), "damaged"),
        (edited(plan={"main_measure": "None such"}), "damaged"),
        (items(lambda lines: lines.partition(b"\n")[2]), "damaged"),
        (items(lambda lines: lines.replace(b'"variant":1', b'"variant":0')), "damaged"),
        (items(lambda lines: lines.replace(b'"model":0', b'"model":5')), "damaged"),
    ]:
        refused(repacked(path, change), words)
    assert not (tmp_path.parent / "outside.txt").exists()
    whole = path.read_bytes()
    for content in (b"", whole[: len(whole) // 2], whole[:200] + bytes(50) + whole[250:]):
        (tmp_path / "broken.zip").write_bytes(content)
        refused(tmp_path / "broken.zip", "damaged")
    refused(tmp_path / "missing.zip", "cannot be read")
    monkeypatch.setattr(limits, "PACKAGE_BYTES", 5_000_000)
    refused(repacked(path, lambda files: files.update({"zeros": bytes(6_000_000)})), "limit of 5 MB")

    def in_a_folder(files):
        files.update({f"run/{name}": files.pop(name) for name in list(files)})

    assert open_package(other, repacked(path, in_a_folder), Progress()).has_data


def test_a_package_of_format_1_that_says_prompt_opens_with_question(workspace, other, server, run, tmp_path):
    def age(files):
        manifest = json.loads(files["tonebench/run.json"].replace(b"{{ question }}", b"{{ prompt }}"))
        files["tonebench/run.json"] = json.dumps(manifest | {"format": 1}).encode()

    id, _ = run(sums(workspace, server))
    save_package(workspace, id, tmp_path / "new.zip")
    opened = open_package(other, repacked(tmp_path / "new.zip", age), Progress())
    [design] = designs(other).all()
    assert design.body.variants == plan_of(other.runs.get(opened.run)).variants
    assert design.body.variants == plan_of(workspace.runs.get(id)).variants
    assert "question" in design.body.variants[0].fields
