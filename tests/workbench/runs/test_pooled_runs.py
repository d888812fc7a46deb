"""Runs of a workspace made again, pooled, and asked another question."""

import json

import pytest

from tests.support.experiments import WORDINGS, design_for, model_at, tonebench
from tests.support.scenarios.kinds_of_runs import sorted_sums
from workbench.datasets import Table
from workbench.experiments.design.settings import Sample
from workbench.experiments.plan import plan_of, without_copies
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.experiments.registration import register
from workbench.packages import open_package
from workbench.reports.document import full_report, html_of, one_page_summary, report_paper
from workbench.reports.exports import export_trials, summary_json
from workbench.reports.text import notes_on
from workbench.runs.results import AnotherQuestion, results_of_run, results_of_runs, results_of_table, runs_like
from workbench.studies import replica_of
from workbench.system.errors import UserError
from workbench.system.progress import Progress


def pool(workspace, *ids):
    return results_of_runs(workspace, ids, Progress())


def package(workspace, id, path):
    assert tonebench("export", "--workspace", workspace.path, "--run", id, "--to", path).returncode == 0
    return path


def text_of(document):
    return html_of(document, [b""] * len(document.figures))


def test_a_replica_asks_afresh_and_its_items_are_repeats_or_new(workspace, server, run):
    first, _ = run(design_for(workspace, [model_at(server)], 600, sample=Sample(size=60)))
    same, _ = run(replica_of(workspace, first, on_new_items=False))
    other, _ = run(replica_of(workspace, first, on_new_items=True))
    assert len(server.seen) == 360 and [alike.id for alike in runs_like(workspace, other)] == [first, same, other]
    assert pool(workspace, first, same).analysis.comparisons[0].n == 60
    both = pool(workspace, other, first)
    items = len(workspace.runs.items(first) | workspace.runs.items(other))
    assert both.analysis.comparisons[0].n == items and both.circumstances.runs.later_items == items - 60
    pooled = summary_json(both)["pooled"]
    assert set(pooled) == {"runs", "disagreements", "replications"}
    assert set(pooled["runs"][0]) == {"name", "cells", "comparisons"}
    assert set(pooled["disagreements"][0]) == {"model", "variant", "baseline", "p", "p_adjusted"}
    assert pooled["replications"] == [
        {"model": "test-model", "variant": "Polite", "outcome": "replicated", "new_items": True}
    ]
    paper = text_of(report_paper(workspace, both))
    assert "It replicated on new items." in paper and "Run by Run" in paper and "Please pick." in paper


def test_a_reused_reply_counts_once(workspace, server, run, tmp_path):
    design = design_for(workspace, [model_at(server)], 80, sample=Sample(size=30))
    first, _ = run(design)
    larger, _ = run(design.but(sample=Sample(size=50)))
    files = [tmp_path / "a.csv", tmp_path / "b.xlsx"]
    for id, path in zip((first, larger), files, strict=True):
        export_trials(workspace, id, path, None, Progress())
    for results in (pool(workspace, first, larger), results_of_table(files, Progress())):
        assert len(results.trials) == 100 and results.circumstances.runs.later_items == 20
        assert results.analysis.setting.sequential
        assert "shares 60 replies" in " ".join(notes_on(results))


def test_a_run_and_its_copy_from_a_package_count_once(workspace, server, run, tmp_path):
    first, _ = run(design_for(workspace, [model_at(server)], 40))
    second, _ = run(replica_of(workspace, first, on_new_items=False))
    paths = [
        package(workspace, id, tmp_path / f"{name}.zip") for name, id in (("a", first), ("b", first), ("c", second))
    ]
    copy = open_package(workspace, paths[0], Progress()).run
    assert [own.id for own in without_copies(workspace.runs.all())] == [second, first]
    assert pool(workspace, first, copy).circumstances.runs is None
    assert len(pool(workspace, first, copy, second).trials) == 160
    found = json.loads(tonebench("analyze", *paths, "--json").stdout)
    assert len(found["pooled"]["runs"]) == 2 and found["comparisons"][0]["n"] == 40
    asked = json.loads(tonebench("analyze", paths[0], "--compare", "trend", "--json").stdout)
    assert asked["asked_afterwards"] == {"compare": "trend", "planned": "baseline"}


def test_other_wordings_are_not_pooled(workspace, server, run):
    first, _ = run(design_for(workspace, [model_at(server)]))
    other, _ = run(design_for(workspace, [model_at(server)], wordings=WORDINGS | {"Polite": "Do: {{ question }}"}))
    with pytest.raises(UserError, match="variants are not the same"):
        pool(workspace, first, other)


def test_another_question_is_marked_everywhere_and_leaves_the_plan(workspace, server, run):
    design = design_for(workspace, [model_at(server)], 60)
    plan = make_plan(design, usable_items_of(workspace, design, Progress()))
    id, _ = run(design.but(registration=register(workspace, plan, "Politeness helps.")))
    results = results_of_run(workspace, id, AnotherQuestion("trend", ["Polite", "Plain"]))
    [finding] = summary_json(results)["findings"]
    assert finding["headline"].startswith("Asked afterwards – For these") and finding["shape"] == "falls"
    for document in (report_paper(workspace, results), full_report(results), one_page_summary(workspace, results)):
        assert "Asked afterwards" in text_of(document) and "kept to the plan" not in text_of(document)
    assert plan_of(workspace.runs.get(id)).compare == "baseline"
    assert "asked_afterwards" not in summary_json(results_of_run(workspace, id, AnotherQuestion("baseline")))
    with pytest.raises(UserError, match="asked one model"):
        results_of_run(workspace, id, AnotherQuestion("models"))


def test_a_moderator_and_equivalence_can_be_asked_afterwards_and_of_a_pool(workspace, server, run):
    design = sorted_sums(workspace, server)
    first, _ = run(design)
    afterwards = results_of_run(workspace, first, AnotherQuestion("moderator", by="kind"))
    assert afterwards.planned and [effect.value for effect in afterwards.analysis.effects] == ["", "a", "b", "c"]
    alike = results_of_run(workspace, first, AnotherQuestion("equivalence", smallest_difference=20))
    assert "20.0 points" in summary_json(alike)["findings"][0]["headline"]
    with pytest.raises(UserError, match="no column “colour”"):
        results_of_run(workspace, first, AnotherQuestion("moderator", by="colour"))
    planned = [run(design.but(by="age", fresh=True, repeats=repeats))[0] for repeats in (1, 2)]
    pooled = results_of_runs(workspace, planned, Progress())
    assert pooled.parts and [effect.n for effect in pooled.analysis.effects] == [72, 42, 30]
    assert len(pooled.circumstances.columns) == 72 and pooled.breakdown_columns[0] == "age"


def test_a_moderator_is_asked_afterwards_and_replicates_on_new_items(workspace, server, run):
    rows = [[f"Case {n}", "1", ("billing", "login")[n % 2]] for n in range(400)]
    server.answer = lambda seen: "1" if "Now" in seen.text and int(seen.text.split()[-1]) % 4 in (0, 2) else "2"
    wordings = {"Current": "{{ question }}", "Rewrite": "Now: {{ question }}"}
    table = Table(["question", "answer", "topic"], rows)
    design = design_for(
        workspace, [model_at(server)], wordings=wordings, table=table, task="number", sample=Sample(size=60)
    )
    plain, _ = run(design)
    asked = summary_json(results_of_run(workspace, plain, AnotherQuestion("baseline", by="topic")))
    assert asked["asked_afterwards"] == {"compare": "moderator", "planned": "baseline"}
    assert asked["effects"][0]["kind"] == "moderator" and asked["effects"][0]["p_adjusted"] < 0.05
    alike = results_of_run(workspace, plain, AnotherQuestion("equivalence", smallest_difference=10))
    assert "10" in summary_json(alike)["findings"][0]["headline"]
    with pytest.raises(UserError, match="no column “mood”"):
        results_of_run(workspace, plain, AnotherQuestion("moderator", by="mood"))
    first, _ = run(design.but(by="topic"))
    both = pool(workspace, first, run(replica_of(workspace, first, on_new_items=True))[0])
    assert summary_json(both)["findings"][0]["headline"].startswith("It replicated on new items.")
    assert both.claims[0].stands and "topic" in both.breakdown_columns
