import re

import pytest

from tests.support.experiments import COLUMNS, add_dataset, arithmetic, model_at
from tests.support.scenarios.comparing import NO_PROMISE, PREFERENCE, judged_design
from tests.support.scenarios.searching import MATERIAL, expect, finish, rivals, search_design, search_with, skilled
from tests.support.stand_ins.server import completion, error
from workbench.datasets import Table
from workbench.experiments.design import Variant, designs
from workbench.experiments.design.search_settings import Improving
from workbench.prompts import Template
from workbench.providers import Price
from workbench.reports.text.studies.search_outcome import outcome_of
from workbench.runs.launcher import add_items, launch
from workbench.runs.results import results_of_run
from workbench.studies.search import Fate, Origin, books_of, searches, set_budget
from workbench.studies.search.course import Stopped
from workbench.studies.search.designs import keep_winner, search_after_a_run
from workbench.studies.search.preparation import store
from workbench.studies.search.race import Race
from workbench.studies.search.writer import proposal_in
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress


def sums_in(requests):
    return {number for seen in requests for number in re.findall(r"What is (\d+) \+", seen.text)}


def test_the_better_wording_wins_and_only_the_sealed_items_give_the_figure(workspace, services, server):
    design = search_design(workspace, server, rivals(8, best=5))
    forecast = expect(workspace, services, design).estimate.calls
    search, test = search_with(workspace, services, design)
    assert search.winner.variant.name == "Rival 5"
    assert len(server.seen) == forecast == books_of(workspace, search).calls < 9 * 200 / 2
    race, sealed = server.seen[:-200], server.seen[-200:]
    assert len(sums_in(sealed)) == 100 and not sums_in(sealed) & sums_in(race)
    [comparison] = test.analysis.comparisons
    outcome = outcome_of(search, test)
    assert outcome.found and f"{100 * comparison.difference:.1f} points better" in outcome.headline
    assert "on 100 items that the search never saw" in outcome.headline
    assert [run.id for run in workspace.runs.all()] == [search.run]


def test_among_equals_the_leader_is_tested_and_nothing_is_confirmed(workspace, services, server):
    search, test = search_with(workspace, services, search_design(workspace, server, rivals(8)))
    assert search.winner.lead > 0
    assert outcome_of(search, test).headline == "Nothing better was confirmed. Keep yours."


def test_the_writer_reads_failures_of_open_items_only(workspace, services, server):
    design = search_design(workspace, server, rivals(0), writer=model_at(server, "writer"), candidates=4)
    search, test = search_with(workspace, services, design)
    briefs = [seen for seen in server.seen if seen.body["model"] == "writer"]
    sealed = {trial.item.removeprefix("q") for trial in workspace.reading.all(search.run)}
    assert len(briefs) == 4 and sums_in(briefs) and not sums_in(briefs) & sealed
    assert "carefully" in briefs[-1].text or "carefully" in briefs[-2].text  # it builds on the first leaders
    assert (search.winner.origin, search.winner.reason) == (Origin.WRITER, "It hurries.")
    assert outcome_of(search, test).found


@pytest.mark.parametrize(
    ("wording", "why"),
    [
        (f"Pick the best.{MATERIAL}", "loses the phrase"),
        ("Pick one now.\n{{ question }}", "loses the field options"),
        (f"Pick one. {'Really think. ' * 30}{MATERIAL}", "above the limit"),
        (f"Pick one. For What is 3 + 20? say A.{MATERIAL}", "copies an input"),
        (f"Pick one. It is {{{{ answer }}}}.{MATERIAL}", "a field that the original does not"),
        ("", "no wording"),
    ],
)
def test_a_candidate_that_breaks_a_limit_is_never_sent(workspace, services, server, wording, why):
    design = search_design(
        workspace, server, rivals(0), writer=model_at(server, "writer"), candidates=1, keep=["pick one"]
    )
    server.answer = lambda seen: f"<wording>{wording}</wording>" if seen.body["model"] == "writer" else skilled(seen)
    search, test = search_with(workspace, services, design)
    [candidate] = search.candidates
    assert candidate.fate is Fate.REFUSED and why in candidate.why
    assert test is None and not outcome_of(search, test).found
    assert all(seen.text.startswith("Pick one.\n") for seen in server.seen if seen.body["model"] != "writer")


def test_a_writers_reply_is_text_and_never_template_code(renderer):
    parent = Template(user='Reply as {{ "{" }}"a": 1}.\n{{ question }}')
    reply = "<wording>Use {% for x in range(9) %}JSON{% endfor %}.\n{{question}}</wording>"
    [prompt] = renderer.render(proposal_in(reply, parent, "template").template, [{"question": "Why?"}])
    assert prompt.user == "Use {% for x in range(9) %}JSON{% endfor %}.\nWhy?"
    assert proposal_in("```\nBe exact.\n```", parent, "template").template.user == "Be exact.\n{{ question }}"


def test_a_judges_preference_is_raced_and_one_that_breaks_a_rule_is_out(workspace, services, server):
    design = judged_design(workspace, server, (PREFERENCE, NO_PROMISE), items=240)
    others = [
        Variant(name=name, template=Template(system=name, user="{{ message }}")) for name in ("Be kind.", "Be calm.")
    ]
    search, test = search_with(
        workspace, services, design.but(variants=[*design.variants, *others], improve=Improving())
    )
    warm = search.candidates[0]
    assert warm.lead > 0 and warm.fate is Fate.DISQUALIFIED and "No promise" in warm.why
    assert not outcome_of(search, test).found


def test_recipes_run_with_no_writer_but_only_when_asked_for(workspace, services, server):
    with pytest.raises(UserError, match="no candidate"):
        expect(workspace, services, search_design(workspace, server, rivals(0)))
    search = expect(
        workspace, services, search_design(workspace, server, rivals(0), recipes=True, part="template")
    ).search
    names = [each.variant.name for each in search.candidates]
    assert {"Instruction last", "List", "Polite"} <= set(names) and "In the system message" not in names


def test_too_few_items_are_told_of_before_any_call(workspace, services, server):
    with pytest.raises(UserError, match="too few inputs to confirm"):
        expect(workspace, services, search_design(workspace, server, rivals(2), items=20))
    assert "too few" in expect(workspace, services, search_design(workspace, server, rivals(2), items=50)).doubts[0]
    assert not server.seen


def test_no_cluster_is_on_both_sides(workspace, services, server):
    table = Table([*COLUMNS, "passage"], [[*row, f"p{n // 5}"] for n, row in enumerate(arithmetic(200).rows)])
    id = add_dataset(workspace, table, "Passages")
    dataset = workspace.datasets.get(id).body
    workspace.datasets.set_roles(id, dataset.roles.model_copy(update={"cluster": "passage"}), dataset.task)
    search = expect(workspace, services, search_design(workspace, server, rivals(2)).but(dataset=id)).search
    assert len(search.sealed) == 100 and not {n // 5 for n in search.open} & {n // 5 for n in search.sealed}


def test_a_tight_budget_ends_the_race_and_still_pays_for_the_test(workspace, services, server):
    model = model_at(server, price=Price(input=100, output=100), max_tokens=8)
    design = search_design(workspace, server, rivals(8, best=2), model=model, settings={"budget": 2.0})
    server.answer = lambda seen: completion(skilled(seen), usage=(30, 1))
    search, test = search_with(workspace, services, design)
    assert search.is_cut_short and test.run.state == "done" and test.analysis.comparisons[0].n == 100
    assert books_of(workspace, search).spent == pytest.approx(len(server.seen) * 0.0031)
    assert books_of(workspace, search).spent <= 2


def test_a_budget_that_only_just_covers_the_test_is_refused_or_pauses(workspace, services, server):
    with pytest.raises(UserError, match="200 calls must be set aside"):
        expect(workspace, services, search_design(workspace, server, rivals(8), settings={"max_calls": 200}))
    design = search_design(workspace, server, rivals(8, best=1), settings={"max_calls": 201})
    id = store(workspace, "Sums", expect(workspace, services, design).search)
    with pytest.raises(Stopped, match="budget ran out"):
        finish(workspace, services, id)
    set_budget(workspace, id, None, 450)
    search, test = finish(workspace, services, id)
    assert len(server.seen) == 450 and outcome_of(search, test).found


def test_paused_again_and_again_it_buys_nothing_twice_and_ends_the_same(workspace, services, server):
    design = search_design(workspace, server, rivals(3), writer=model_at(server, "writer"), candidates=5)
    id = store(workspace, "Sums", expect(workspace, services, design).search)
    pauses = 0
    while not searches(workspace).get(id).body.has_ended:
        progress = Progress()

        def answer(seen, progress=progress):
            if len(server.seen) % 70 == 0:
                progress.cancel()
            return skilled(seen)

        server.answer = answer
        try:
            Race(workspace, services, id).run(progress)
        except Cancelled:
            pauses += 1
    asked = [seen.text for seen in server.seen]
    assert pauses > 2 and len(asked) == len(set(asked))
    assert outcome_of(*finish(workspace, services, id)).found


def test_a_writer_with_a_bad_key_pauses_the_search_and_says_why(workspace, services, server):
    design = search_design(workspace, server, rivals(0), writer=model_at(server, "writer"), candidates=2)
    server.answer = lambda seen: error(401, "Bad key.") if seen.body["model"] == "writer" else skilled(seen)
    id = store(workspace, "Sums", expect(workspace, services, design).search)
    with pytest.raises(Stopped):
        finish(workspace, services, id)
    assert "key" in searches(workspace).get(id).body.message
    server.answer = skilled
    assert outcome_of(*finish(workspace, services, id)).found


def test_a_second_search_says_so_and_shares_the_five_percent_even_if_the_first_is_deleted(workspace, services, server):
    design = search_design(workspace, server, rivals(2, best=1))
    _, first = search_with(workspace, services, design)
    searches(workspace).delete(searches(workspace).all()[0].id)
    assert "seen before" in expect(workspace, services, design).doubts[0]
    search, second = search_with(workspace, services, design)
    [before], [after] = first.analysis.comparisons, second.analysis.comparisons
    assert before.p_adjusted == before.p and after.p_adjusted == 2 * after.p
    assert "seen before" in outcome_of(search, second).cautions[0]


def test_the_test_neither_grows_nor_passes_for_another_run(workspace, services, server):
    design = search_design(workspace, server, rivals(1, best=1))
    search, test = search_with(workspace, services, design)
    assert len(server.seen) == 200  # one candidate needs no race
    with pytest.raises(UserError, match="chose this winner"):
        add_items(workspace, services, search.run, 50, Progress())
    assert launch(workspace, services, "Sums", design.but(sample=test.plan.sample), Progress()) != search.run


def test_the_winner_is_kept_as_a_version_and_can_be_improved_in_turn(workspace, services, server):
    search, _ = search_with(workspace, services, search_design(workspace, server, rivals(2, best=2)))
    prompt = keep_winner(workspace, searches(workspace).all()[0].id)
    versions = [each.template for each in workspace.templates.versions(prompt)]
    assert versions == [search.original.template, search.winner.variant.template]
    id = search_after_a_run(workspace, results_of_run(workspace, search.run))
    design = designs(workspace).get(id).body
    [variant] = design.variants
    assert design.sample.size is None
    assert variant.link == prompt and "carefully" in variant.template.user


def test_a_candidate_with_long_replies_does_not_starve_its_own_test(workspace, services, server):
    model = model_at(server, price=Price(input=0, output=100), max_tokens=200)
    design = search_design(workspace, server, rivals(8, best=2), 100, model, {"budget": 2.06})
    server.answer = lambda seen: completion(skilled(seen), usage=(30, 200 if "carefully" in seen.text else 2))
    search, test = search_with(workspace, services, design)
    assert test.run.state == "done" and books_of(workspace, search).spent <= 2.06


def test_the_writer_sees_the_question_before_a_follow_up_and_what_was_bought_is_kept(workspace, services, server):
    settings = {"follow_up": "Sure? {{ question }}\n{{ options }}", "max_calls": 120 + 2 * 10 + 1}
    design = search_design(
        workspace, server, rivals(0), 60, None, settings, writer=model_at(server, "writer"), candidates=8
    )
    search = Race(workspace, services, store(workspace, "Sums", expect(workspace, services, design).search)).run(
        Progress()
    )
    [brief] = [seen.text for seen in server.seen if seen.body["model"] == "writer"]
    assert brief.count("Input: What is") == brief.count("Input: Sure?") == brief.count("<case>") > 0
    assert search.is_cut_short and search.winner.origin is Origin.WRITER


@pytest.mark.parametrize(
    ("reply", "wanted"),
    [
        ("I'm sorry, but I can't help with that.", None),
        ("<reason>The <wording> was vague.</reason><wording>Be exact.</wording>", "Be exact."),
        ("<prompt>Old.</prompt> becomes <wording>Be exact.</wording>", "Be exact."),
    ],
)
def test_the_wording_is_found_in_a_writers_reply(reply, wanted):
    found = proposal_in(reply, Template(system="Old.", user="{{ question }}"), "system")
    assert found.template.system == wanted if wanted else found.trouble


def test_a_templates_loop_must_stay_as_it_is():
    loop = "{% for k, v in choices.items() %}{{ k }}: {{ v }}{% endfor %}"
    parent = Template(user=f"Pick.\n{loop}")
    assert not proposal_in(f"Pick well.\n{loop}", parent, "template").trouble
    assert proposal_in(f"Pick.\n{loop} Give only {{{{ k }}}}.", parent, "template").trouble
