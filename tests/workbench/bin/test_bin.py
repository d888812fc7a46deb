"""The bin: what comes back from it, and what leaves the file."""

import time
from pathlib import Path

import pytest

from tests.support.experiments import add_dataset, arithmetic, design_for, model_at
from tests.support.scenarios.comparing import NO_PROMISE, PREFERENCE, judged_design
from tests.support.scenarios.kinds_of_runs import family, laddered, named, sums
from workbench.bin import parts
from workbench.bin.restoration import restore
from workbench.experiments.design import designs, with_partner, without_partner
from workbench.experiments.design.features.follow_ups import with_follow_ups
from workbench.experiments.plan import plan_of
from workbench.grading.measures.length import Length
from workbench.prompts import Template
from workbench.reports.exports.results_json import summary_json
from workbench.runs import scoring_changes
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.store import Kind, StoreError, Workspace
from workbench.studies.lans.survey import Survey, surveys
from workbench.system.errors import UserError
from workbench.system.progress import Progress


def restore_latest(workspace):
    return restore(workspace, workspace.bin.all()[0], Progress())


def is_in_the_file(workspace, words):
    files = [workspace.path, Path(f"{workspace.path}-wal")]
    return any(words.encode() in file.read_bytes() for file in files if file.exists())


def test_a_simulated_user_comes_back_with_its_manners(workspace, server):
    design = with_partner(design_for(workspace, [model_at(server)]), None, 5, ["kind", "rude"])
    id = designs(workspace).add("Talk", without_partner(design))
    parts.RemovedPartner.of(design).put_back(workspace, id)
    assert designs(workspace).get(id).body == design


def test_the_first_of_two_deleted_runs_comes_back_whole(workspace, server, run):
    first, _ = run(sums(workspace, server, items=4), name="First")
    second, _ = run(sums(workspace, server, items=5), name="Second")
    before = summary_json(results_of_run(workspace, first))
    workspace.runs.delete(first)
    workspace.runs.delete(second)
    lines = workspace.bin.all()
    assert {(line.name, line.title) for line in lines} == {("Second", "Run"), ("First", "Run")}
    assert restore(workspace, next(line for line in lines if line.id == first), Progress()) == "Restored “First”."
    assert summary_json(results_of_run(workspace, first)) == before
    assert [line.name for line in workspace.bin.all()] == ["Second"]


def test_a_name_that_was_taken_meanwhile_gets_a_number(workspace):
    workspace.templates.delete(workspace.templates.add("Draft", Template(user="old")))
    workspace.templates.add("Draft", Template(user="new"))
    assert "as “Draft (2)”" in restore_latest(workspace)
    assert {entry.name: entry.body.user for entry in workspace.templates.all()} == {"Draft (2)": "old", "Draft": "new"}


def test_an_experiment_brings_back_its_data_and_its_ladder(workspace, server):
    design = laddered(workspace, server)
    workspace.datasets.delete(design.dataset)
    workspace.ladders.delete(design.variants[0].ladder)
    designs(workspace).delete(designs(workspace).add("Study", design))
    [line] = (line for line in workspace.bin.all() if line.kind is Kind.EXPERIMENT)
    assert "It needs “Sums” and “Tones”" in restore(workspace, line, Progress())
    assert workspace.bin.all() == []


def test_a_survey_changes_places_with_its_successor_and_goes_with_its_ladder(workspace, server):
    ladder = laddered(workspace, server).variants[0].ladder
    old = surveys(workspace).add("Survey", Survey.of(ladder, [["a"]]))
    surveys(workspace).delete(old)
    new = surveys(workspace).add("Survey", Survey.of(ladder, [["b"]]))
    restore_latest(workspace)
    assert [entry.id for entry in surveys(workspace).all()] == [old] and workspace.bin.all()[0].id == new
    workspace.ladders.delete(ladder)
    workspace.bin.empty()
    assert surveys(workspace).ever() == []


def test_emptying_leaves_no_trace_but_of_what_another_run_uses(workspace, server, run):
    design = sums(workspace, server, items=4)
    server.answer = lambda seen: "A, shared remark"
    paying, _ = run(design)
    reusing, _ = run(design.but(variants=[v.model_copy(update={"name": f"{v.name}!"}) for v in design.variants]))
    assert len(server.seen) == 8
    table = arithmetic(3)
    table.rows[0][1] += " anna@example.org"
    private = sums(workspace, server, named("Private"), table=table)
    server.answer = lambda seen: "A, private remark"
    workspace.runs.delete(run(private)[0])
    workspace.runs.delete(paying)
    workspace.datasets.delete(private.dataset)
    assert is_in_the_file(workspace, "anna@example.org") and is_in_the_file(workspace, "private remark")
    workspace.bin.empty()
    assert not is_in_the_file(workspace, "anna@example.org") and not is_in_the_file(workspace, "private remark")
    assert workspace.bin.all() == []
    assert [trial.response for trial in workspace.reading.all(reusing)] == ["A, shared remark"] * 8
    with pytest.raises(StoreError, match="no longer in the bin"):
        workspace.bin.restore(Kind.RUN, paying)


@pytest.mark.parametrize(("days", "left"), [(29, 2), (31, 0)])
def test_what_has_waited_for_thirty_days_goes_by_itself(workspace, server, run, monkeypatch, days, left):
    design = sums(workspace, server, items=3)
    server.answer = lambda seen: "A, private remark"
    workspace.runs.delete(run(design)[0])
    parts.RemovedRows(spans={0: [["a row"]]}).put_in_bin(workspace, design.dataset)
    workspace.close()
    later = time.time() + days * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    with Workspace(workspace.path) as reopened:
        assert len(reopened.bin.all()) == left
        assert is_in_the_file(reopened, "private remark") == bool(left)


def test_rows_come_back_to_a_dataset_that_was_changed_and_deleted(workspace):
    datasets = workspace.datasets
    id = add_dataset(workspace, arithmetic(6))
    spans = {5: datasets.remove_rows(id, 5, 1), 1: datasets.remove_rows(id, 1, 2)}
    parts.RemovedRows(spans=spans).put_in_bin(workspace, id)
    datasets.remove_rows(id, 2, 1)
    datasets.add_column(id, "note")
    datasets.delete(id)
    [line] = (line for line in workspace.bin.all() if line.part)
    assert line.title == "Rows of “Sums”" and line.name.startswith("3 rows: q1")
    restore(workspace, line, Progress())
    assert [(row[0], row[-1]) for row in datasets.rows(id)] == [(f"q{n}", "") for n in (0, 1, 2, 3, 5)]
    assert datasets.get(id).body.rows == 5 and workspace.bin.all() == []


def test_parts_of_a_design_come_back_beside_what_it_has_by_now(workspace, server):
    polite = family("Polite", 3)
    design = sums(workspace, server, [polite.with_wordings(polite.wordings[:1])], measures=[Length(max_words=9)])
    id = designs(workspace).add("Study", design)
    for part in (
        parts.RemovedWordings(variant="Polite", wordings=polite.wordings[1:]),
        parts.RemovedVariant(variant=named("Polite")[0]),
        parts.RemovedMeasure(measure=Length(max_words=5), was_main=True),
        parts.RemovedFollowUp.of(with_follow_ups(design, "Sure?", [""])),
    ):
        part.put_in_bin(workspace, id)
        restore_latest(workspace)
    design = designs(workspace).get(id).body
    assert [(variant.name, len(variant.wordings)) for variant in design.variants] == [("Polite", 3), ("Polite (2)", 1)]
    assert design.main_measure == design.measures[1].name != design.measures[0].name and design.follow_up == "Sure?"
    parts.RemovedFollowUp.of(design).put_in_bin(workspace, id)
    with pytest.raises(UserError, match="another follow-up"):
        restore_latest(workspace)
    assert len(workspace.bin.all()) == 1


def test_a_run_s_judged_measure_comes_back_without_a_call(workspace, services, server, run):
    id, _ = run(judged_design(workspace, server, [PREFERENCE, NO_PROMISE], items=4))
    before = summary_json(results_of_run(workspace, id))["measures"]
    plan = plan_of(workspace.runs.get(id))
    parts.RemovedScores.of(plan, plan.rated_measures[1]).put_in_bin(workspace, id)
    scoring_changes.rescore(workspace, id, scoring_changes.without(plan, plan.rated_measures[1]), Progress())
    server.seen.clear()
    restore_latest(workspace)
    Runner(workspace, services, id).run(Progress())
    assert plan_of(workspace.runs.get(id)) == plan and not server.seen
    assert summary_json(results_of_run(workspace, id))["measures"] == before
