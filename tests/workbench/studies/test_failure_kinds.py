import random
import statistics

import pytest

from tests.support.experiments import design_for, model_at
from tests.support.samples.planted_failures import FOREIGN, REASONS, TOPICS, UNTUNED, planted, planted_design, recovery
from tests.support.scenarios.comparing import NO_PROMISE, PREFERENCE, judged_design, shop, shown
from tests.support.scenarios.kinds_of_runs import KINDS, save_package
from tests.support.scenarios.tickets import RULES, desk_design
from tests.support.scenarios.trimming import FILLERS, expect, listed, trim_with
from workbench.datasets import Roles, Table
from workbench.experiments.design import designs
from workbench.experiments.files.reader import design_of, import_data, read_experiment
from workbench.experiments.files.writer import write_experiment
from workbench.experiments.plan import plan_of, usable_items_of
from workbench.packages.opener import open_package
from workbench.prompts import Template
from workbench.reports import failures_view_of, finding_view_of
from workbench.reports.charts import scorecards
from workbench.reports.document import full_report
from workbench.reports.exports import export_trials
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run, results_of_table
from workbench.starters.from_prompt import belongings_of
from workbench.store import FoundCheck, Workspace
from workbench.studies.failures import Ground, failures, have_labelled, kinds_of_failure, make_check
from workbench.studies.failures.groups import Group, groups_of
from workbench.studies.failures.topics import failing_topics
from workbench.studies.rechecks.checks import recheck_of
from workbench.studies.search.plans import plan_of_round
from workbench.studies.search.preparation import prospect
from workbench.studies.trim import PartMark
from workbench.system.errors import UserError
from workbench.system.progress import Progress

THREE = planted(["refund", "language", "long"], 12, 4)
_FAILING = {"sorry": ["gift", "Case 0.", "Case 1."], "warm": ["Case 2."], "plain": ["Case 3."]}  # on these inputs
RATING = {"name": "Good", "kind": "judge_rating", "question": "How good is it?"}


def looked_at(workspace, id):
    results = results_of_run(workspace, id)
    found = kinds_of_failure(workspace, results, Progress())
    return found, failures_view_of(workspace, results, found)


def test_planted_kinds_are_found_across_topics_and_odd_failures_make_none():
    worlds = [planted(random.Random(seed).sample(list(REASONS), 4), 12, 6, seed) for seed in range(200, 206)]
    found, false = zip(*map(recovery, worlds), strict=True)
    assert statistics.fmean(found) >= 0.65 and statistics.fmean(false) <= 1
    assert sum(recovery(planted([], 0, 20, seed))[1] for seed in range(5)) <= 1


def test_a_kind_that_is_put_in_many_words_is_found_among_reasons_that_set_nothing():
    worlds = [planted(list(UNTUNED.reasons)[seed : seed + 4], 12, 6, seed, sample=UNTUNED) for seed in range(4)]
    assert statistics.fmean(recovery(world)[0] for world in worlds) >= 0.4


def test_a_topic_stands_out_by_luck_in_one_run_of_twenty_and_nearly_always_when_it_fails_far_more():
    lot = random.Random(0)
    topics = [Group(list(range(start, start + size)), []) for start, size in ((0, 20), (20, 5), (25, 8), (33, 40))]

    def hints(chance):
        return failing_topics(topics, [int(lot.random() < (chance if place < 20 else 0.2)) for place in range(120)])

    assert sum(bool(hints(0.2)) for _ in range(200)) <= 14
    assert sum(topics[0] in hints(0.7) for _ in range(50)) >= 45


def test_the_report_has_the_kinds_as_leads_and_no_such_part_without_any(workspace, server, run):
    id, _ = run(planted_design(workspace, server, THREE))
    report = str(full_report(results_of_run(workspace, id), workspace).blocks)
    assert "leads, not findings" in report and looked_at(workspace, id)[1].kinds[0].name in report
    plain = results_of_run(workspace, run(planted_design(workspace, server, THREE[:2]))[0])
    assert "why replies fail" not in str(full_report(plain, workspace).blocks)


@pytest.mark.parametrize("language", FOREIGN)
def test_kinds_are_found_in_other_languages(language):
    assert recovery(planted(list(FOREIGN[language]), 8, language=language))[0] > 0.6


@pytest.mark.parametrize("measure", [RATING, PREFERENCE])
def test_each_low_rating_or_loss_is_counted_once_and_alike_every_time(workspace, server, run, measure):
    id, _ = run(planted_design(workspace, server, THREE, measure=measure))
    found, view = looked_at(workspace, id)
    by_side = [sum(mark.x for mark in view.chart.marks if mark.series == side) for side in (0, 1)]
    assert by_side == ([10, 40] if measure is RATING else [0, 30])
    assert len(found.patterns) >= 2 and "leads, not findings" in view.caution
    assert looked_at(workspace, id)[1] == view


def test_where_a_variant_wins_the_failure_and_its_example_are_the_baselines(workspace, server, run):
    design = planted_design(workspace, server, THREE, measure=PREFERENCE)
    _, view = looked_at(workspace, run(design.but(variants=design.variants[::-1]))[0])
    examples = [example for kind in view.kinds for example in kind.examples]
    assert {(example.side, example.reply) for example in examples} == {("Rewrite", "BAD: we will see.")}


def test_without_reasons_a_kind_is_its_check(workspace, server, run):
    _, view = looked_at(workspace, run(desk_design(workspace, server))[0])
    assert [(kind.name, kind.counts) for kind in view.kinds] == [
        ("Fails “Names the order”", "Current: 40 of 80  ·  Rewrite: 0 of 80"),
        ("Fails “Short”", "Current: 0 of 80  ·  Rewrite: 20 of 80"),
        ("Fails “No refund”", "Current: 0 of 80  ·  Rewrite: 12 of 80"),
    ]
    assert not any(kind.offered_check for kind in view.kinds)


@pytest.mark.parametrize("is_by_topic", [True, False])
def test_a_topic_is_a_kind_only_if_it_fails_more_than_the_others(workspace, server, run, is_by_topic):
    lot = random.Random(0)
    rows = [[f"What became of my {TOPICS[max(0, n % 8 - 3)]}? Case {n}.", "yes" if n else "no"] for n in range(96)]
    wrong = [text for text, _ in rows if ("gift" in text if is_by_topic else lot.random() < 0.3)]
    server.answer = lambda seen: "no" if any(text in seen.text for text in wrong) else "yes"
    table = Table(["text", "label"], rows)
    design = design_for(workspace, [model_at(server)], table=table, wordings={"A": "{{ text }}"}, task="label")
    found, view = looked_at(workspace, run(design)[0])
    if is_by_topic:
        [kind] = found.patterns
        assert kind.ground is Ground.INPUT and "gift" in kind.words and len(kind.failures) == 12
    else:
        assert not found.patterns and "no distinct kinds" in view.headline


def test_a_rule_that_often_fails_has_one_bar_and_odd_failures_have_none(workspace, server, run):
    rows = [[f"What became of my {TOPICS[max(0, n % 8 - 3)]}? Case {n}."] for n in range(96)]
    data = workspace.datasets.add_table(
        "Cases", Table(["message"], rows), Roles(question="message"), "open", Progress()
    )
    rules = [NO_PROMISE | {"name": name, "question": f"Is it {name}?", "must_pass": True} for name in _FAILING]

    def judges(seen):
        rule = next(name for name in _FAILING if f"Is it {name}?" in seen.text)
        fails = any(words in seen.text for words in _FAILING[rule])
        return "There is no sign of it. [[no]]" if fails else "It is. [[yes]]"

    design = judged_design(workspace, server, [PREFERENCE, *rules])
    server.answer = shop(lambda seen: "Hello.", judges)
    _, view = looked_at(workspace, run(design.but(dataset=data, variants=design.variants[:1]))[0])
    assert [(kind.name, kind.counts) for kind in view.kinds] == [
        ("Fails “sorry”", "Current: 14 of 96"),
        ("The rest", "Current: 2"),
    ]


def test_a_rule_that_fails_for_several_reasons_is_named_in_each_of_its_bars(workspace, server, run):
    design = planted_design(workspace, server, THREE, measure=NO_PROMISE | {"must_pass": True})
    found, view = looked_at(workspace, run(design.but(measures=[*design.measures, RULES[2]]))[0])
    assert found.patterns and not found.rest
    assert all(kind.name.startswith("Fails “No promise”") for kind in view.kinds)


@pytest.mark.parametrize("number", [0, 2])
def test_few_failures_or_none_make_no_pattern(workspace, server, run, number):
    _, view = looked_at(workspace, run(planted_design(workspace, server, THREE[:number], passing=4))[0])
    assert view.headline == (
        "3 replies failed. They fall into no distinct kinds." if number else "No reply that has a score has failed."
    )


def test_of_many_failures_only_the_first_items_are_read_and_it_says_so(workspace, server, run, monkeypatch):
    monkeypatch.setattr(failures, "MOST", 20)
    found, view = looked_at(workspace, run(desk_design(workspace, server))[0])
    assert 15 < found.failures <= 20 and f"a random {found.sample} of" in view.caution
    assert all(f"of {found.sample}" in kind.counts for kind in view.kinds)


@pytest.mark.parametrize("kind", ["models compared", "follow-up", "rated turns", "several measures", "unfinished"])
def test_the_failures_of_a_check_are_those_of_the_scorecard(workspace, server, run, kind):
    id, _ = run(KINDS[kind](workspace, server))
    found, _ = looked_at(workspace, id)
    assert found.failures
    for measure in results_of_run(workspace, id).measures:
        if measure.evidence.failures:
            own = [kind for kind in (*found.kinds, *found.rest) if kind.rated == measure.rated]
            failed = sum(tally.failed for tally in measure.evidence.failures.values())
            assert sum(len(kind.failures) for kind in own) == failed


def test_a_models_names_are_marked_and_kept_and_an_unreadable_one_changes_nothing(workspace, services, server, run):
    id, _ = run(planted_design(workspace, server, THREE))
    kinds = looked_at(workspace, id)[0].patterns
    have_labelled(workspace, services, Progress(), run=id, kinds=kinds, model=model_at(server, "namer"))
    server.answer = lambda seen: "I would rather not."
    with pytest.raises(UserError, match="no name"):
        have_labelled(workspace, services, Progress(), run=id, kinds=kinds, model=model_at(server, "other"))
    first = looked_at(workspace, id)[1].kinds[0]
    assert first.name == "Promises money back (model-labelled)" and "by namer" in first.origin
    assert first.offered_check.question == "Is it free of promises of money?"


def test_a_check_has_no_say_on_the_inputs_where_it_was_found_and_has_on_others(workspace, server, run):
    workspace.models.add("judge", model_at(server, "judge"))
    lenient = {"name": "Short", "kind": "length", "max_words": 30}
    id, _ = run(planted_design(workspace, server, THREE, measure=lenient))
    verdicts = [claim.verdict for claim in results_of_run(workspace, id).decisions]
    make_check(workspace, id, "key", FoundCheck(name="First try", question="Is it good?"))
    make_check(workspace, id, "key", FoundCheck(name="No promise", question="Is it free of promises?"))
    design = designs(workspace).get(workspace.failure_notes.of(id).design).body
    assert [measure.name for measure in design.measures] == ["Short", "No promise"]
    assert len(results_of_run(workspace, id).measures) == 1
    assert recheck_of(workspace, id, 0).design.measures == design.measures
    prompt = workspace.templates.add("Desk", design.variants[0].template)
    assert belongings_of(workspace, prompt).design.measures == design.measures
    design = design.but(measures=[design.measures[0], design.measures[1].but(name="Renamed", must_pass=True)])
    for same_inputs in (design, design.but(sample=design.sample.but(seed=7))):  # it goes on, and then is a new run
        results = results_of_run(workspace, run(same_inputs)[0])
        assert [claim.verdict for claim in results.decisions] == verdicts
        assert scorecards(results)[0].rows[1].entries[1].verdict == "only a lead"
        assert "Renamed" not in finding_view_of(results.by("Renamed")).headline
    with pytest.raises(UserError, match="these very inputs"):
        run(design.but(main_measure="Renamed"))
    others = [failure._replace(input=f"Hello. {failure.input}") for failure in THREE]
    fresh = design.but(dataset=planted_design(workspace, server, others, passing=0).dataset)
    assert "breaks the rule “Renamed”" in finding_view_of(results_of_run(workspace, run(fresh)[0])).headline


@pytest.fixture
def with_a_lead(workspace, server, run):
    """A design whose rewrite clearly fails a rule that was found on its inputs."""
    workspace.models.add("judge", model_at(server, "judge"))
    id, _ = run(planted_design(workspace, server, THREE, measure={"name": "Short", "kind": "length", "max_words": 30}))
    make_check(workspace, id, "key", FoundCheck(name="No promise", question="Is it free of promises?"))
    design = designs(workspace).get(workspace.failure_notes.of(id).design).body
    return design.but(measures=[design.measures[0], design.measures[1].but(must_pass=True)])


def leads_in(workspace, services, design):
    id = launch(workspace, services, "Again", design, Progress(), again=True)
    return plan_of(workspace.runs.get(id)).leads


def test_a_lead_stays_one_in_an_experiment_file(workspace, services, with_a_lead, tmp_path):
    write_experiment(workspace, "Shared", with_a_lead, tmp_path / "shared.yaml")
    experiment = read_experiment(tmp_path / "shared.yaml")
    with Workspace(tmp_path / "other.tonebench") as other:
        design = design_of(other, experiment, import_data(other, experiment, Progress()).dataset, Progress())
        assert leads_in(other, services, design) == ["No promise"]


def test_a_lead_stays_one_in_a_package_and_in_an_export(workspace, services, run, with_a_lead, tmp_path):
    id, _ = run(with_a_lead)
    with Workspace(tmp_path / "other.tonebench") as other:
        opened = open_package(other, save_package(workspace, id, tmp_path / "run.zip"), Progress())
        design = designs(other).get(plan_of(other.runs.get(opened.run)).design).body
        assert leads_in(other, services, design.but(models=with_a_lead.models)) == ["No promise"]
    export_trials(workspace, id, tmp_path / "trials.csv", None, Progress())
    [exported] = results_of_table(tmp_path / "trials.csv", Progress()).decisions
    assert exported.verdict == results_of_run(workspace, id).decisions[0].verdict


def test_a_lead_stays_one_when_it_is_reworded_or_the_prompt_shows_another_column(workspace, services, with_a_lead):
    table = Table(["message", "name"], [[failure.input, "Al"] for failure in THREE])
    data = workspace.datasets.add_table("Named", table, Roles(question="message"), "open", Progress())
    named = Template(system="Greet {{ name }}.", user="{{ message }}")
    design = with_a_lead.but(
        dataset=data,
        variants=[with_a_lead.variants[0].but(template=named), with_a_lead.variants[1]],
        measures=[with_a_lead.measures[0], with_a_lead.measures[1].but(name="Careful", question="Is it careful?")],
    )
    assert leads_in(workspace, services, design) == ["Careful"]


def test_a_lead_marks_no_part_of_a_trim_and_is_kept_from_a_searchs_race(workspace, services, with_a_lead):
    rules = Template(system=listed([*FILLERS, "Be warm."]), user="{{ message }}")
    design = with_a_lead.but(variants=[with_a_lead.variants[0].but(template=rules)])
    assert "no say in the trim: “No promise”" in " ".join(expect(workspace, services, design).doubts)
    _, findings, _ = trim_with(workspace, services, design)
    assert {part.mark for part in findings.parts} == {PartMark.NOT_SHOWN}
    planned = design.but(measures=[design.measures[0], design.measures[1].but(found_on="")])
    assert trim_with(workspace, services, planned)[1].parts[-1].mark is PartMark.HURTS
    search = prospect(workspace, services, with_a_lead, usable_items_of(workspace, with_a_lead, Progress())).search
    assert [measure.name for measure in plan_of_round(search, 10).measures] == ["Short"]


def test_a_name_is_true_of_each_member_and_has_no_word_of_position():
    reasons = [f"Second: {failure.reason}" if failure.kind == "refund" else failure.reason for failure in THREE]
    groups = groups_of(reasons, range(len(reasons)), Progress(), [failure.input for failure in THREE])
    assert len(groups) >= 2
    for group in groups:
        assert "second" not in group.words
        assert all(any(word[:5] in reasons[place].lower() for word in group.words) for place in group.places)


def test_a_reply_that_loses_for_breaking_a_rule_is_one_failure(workspace, server, run):
    def picky(seen):
        first, second = ("refund" in shown(seen, tag) for tag in ("reply_a", "reply_b"))
        return "Alike. [[tie]]" if first == second else f"One promises a refund. [[{'B' if first else 'A'}]]"

    design = judged_design(workspace, server, [PREFERENCE, RULES[1]], items=40)
    server.answer = shop(judges=picky)
    _, view = looked_at(workspace, run(design)[0])
    assert view.headline.startswith("6 replies failed") and [kind.name for kind in view.kinds] == ["Fails “No refund”"]


def test_the_judges_reasons_are_told_from_the_side_of_the_reply_that_lost(workspace, server, run):
    design = judged_design(workspace, server, [PREFERENCE], items=8)
    server.answer = shop(
        judges=lambda seen: "B is vague. [[A]]" if "Order" in shown(seen, "reply_a") else "A is vague. [[B]]"
    )
    [kind] = looked_at(workspace, run(design)[0])[1].kinds
    assert kind.examples[0].side == "Current" and kind.examples[0].reason.startswith("With this reply as A: A is vague")
