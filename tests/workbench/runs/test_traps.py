"""What a launch does by itself so that a run cannot mislead, and the keys that turn each off."""

import pytest

from tests.support.experiments import WORDINGS, design_for, model_at
from tests.support.scenarios.comparing import NO_PROMISE, PREFERENCE, judge, judge_calls, judged_design, shop
from tests.support.scenarios.tickets import RULES, desk_design
from tests.support.stand_ins.server import completion, pupil
from tests.support.stored import scored_trials
from tests.support.worlds.stage import doubles
from workbench.datasets import Table
from workbench.experiments.design import Variant
from workbench.experiments.design.settings import Sample
from workbench.experiments.plan import plan_of
from workbench.prompts import Template
from workbench.providers import Price
from workbench.reports.text.findings import findings_of
from workbench.runs.launcher import save_plan
from workbench.runs.results import results_of_run

REWORDED = WORDINGS | {"Polite": WORDINGS["Polite"].replace("pick", "choose")}
ASKED = {"A": "{{ question }}", "B": "Now: {{ question }}"}


def headline(workspace, id):
    return findings_of(results_of_run(workspace, id))[0].headline


def test_an_unchanged_comparison_is_reused_whole_and_a_changed_one_not_at_all(workspace, server, run):
    run(design_for(workspace, [model_at(server)]))
    run(design_for(workspace, [model_at(server)]))
    assert len(server.seen) == 40
    id, _ = run(design_for(workspace, [model_at(server)], wordings=REWORDED))
    assert len(server.seen) == 80 and not any(trial.reused for trial in scored_trials(workspace, id))


def test_with_any_reuse_only_the_change_is_bought_and_the_headline_says_so(workspace, server, run):
    run(design_for(workspace, [model_at(server)], 60))
    id, _ = run(design_for(workspace, [model_at(server)], 60, REWORDED, reuse="any"))
    assert len(server.seen) == 180 and "The replies for Plain are from" in headline(workspace, id)


def test_a_stored_run_that_mixed_sittings_keeps_its_figures_and_loses_its_verdict(workspace, server, run):
    run(design_for(workspace, [model_at(server)], 60))
    id, _ = run(design_for(workspace, [model_at(server)], 60, REWORDED, reuse="any"))
    before = results_of_run(workspace, id)
    save_plan(workspace, id, plan_of(workspace.runs.get(id)).but(reuse="whole", safeguards=None))
    after = results_of_run(workspace, id)
    assert after.analysis.comparisons == before.analysis.comparisons
    assert (before.decisions[0].verdict, after.decisions[0].verdict) == ("better", "unclear")
    assert headline(workspace, id).startswith("No fair comparison")


@pytest.mark.parametrize(("temperature", "calls"), [(0, 40), (1, 80)])
def test_sampled_replies_belong_to_their_seed(workspace, server, run, temperature, calls):
    for seed in (1, 2, 1):
        run(design_for(workspace, [model_at(server, temperature=temperature)], sample=Sample(seed=seed)))
    assert len(server.seen) == calls


def on_passages(workspace, server, passages):
    rows = [[f"Story {n % passages}.", *row] for n, row in enumerate(doubles(48).rows)]
    wordings = {name: "{{ passage }} " + text for name, text in ASKED.items()}
    table = Table(["passage", "question", "answer"], rows)
    server.answer = lambda seen: str(2 * int(seen.text.split()[-1][:-1])) if "Now" in seen.text else "0"
    return design_for(workspace, [model_at(server)], wordings=wordings, table=table, task="number")


def test_shared_passages_are_clusters_unless_the_user_says_none(workspace, server, run):
    design = on_passages(workspace, server, 12)
    assert results_of_run(workspace, run(design)[0]).analysis.clusters == 12
    entry = workspace.datasets.get(design.dataset)
    roles = entry.body.roles.model_copy(update={"independent": True})
    workspace.datasets.save(entry.id, entry.body.model_copy(update={"roles": roles}))
    assert not results_of_run(workspace, run(design)[0]).analysis.clusters


def test_a_few_passages_narrow_the_headline(workspace, server, run):
    id, _ = run(on_passages(workspace, server, 3))
    assert headline(workspace, id) == "For these 3 passages only: B did better than A."


def wordy(tokens):
    def answer(seen):
        limit = seen.body["max_tokens"]
        words = "so " * limit  # with fewer words than tokens, it would seem to reason in secret
        return pupil(seen) if limit >= tokens else completion(f"First, {words}", finish="length", usage=(20, limit))

    return answer


@pytest.mark.parametrize(
    ("needed", "own", "finish", "highest"),
    [(3000, None, "stop", 4096), (10**6, None, "length", 16_384), (3000, 500, "length", 500)],
)
def test_only_our_own_token_limit_is_raised_and_only_so_far(workspace, server, run, needed, own, finish, highest):
    server.answer = wordy(needed)
    id, _ = run(design_for(workspace, [model_at(server)], 4, max_tokens=own))
    assert {trial.finish for trial in scored_trials(workspace, id)} == {finish}
    assert max(seen.body["max_tokens"] for seen in server.seen) == highest


def test_a_raised_limit_stays_within_the_budget(workspace, server, run):
    server.answer = wordy(10**6)
    id, ending = run(design_for(workspace, [model_at(server, price=Price(input=1, output=10))], budget=0.1))
    assert ending.reason == "budget" and workspace.runs.get(id).spent <= 0.1


def test_a_judge_that_is_cut_off_is_asked_again(workspace, server, run):
    def long_winded(seen):
        return judge(seen) if seen.body["max_tokens"] > 3000 else completion("Well,", "judge", "length")

    design = judged_design(workspace, server, [NO_PROMISE], items=4)
    server.answer = shop(judges=long_winded)
    assert results_of_run(workspace, run(design)[0]).trials["score"].notna().all()


def test_a_judge_is_told_what_the_prompts_share_and_nothing_that_differs(workspace, server, run):
    variants = [
        Variant(name=name, template=Template(system=f"Be {name}. Never promise a refund.", user="{{ message }}"))
        for name in ("brief", "warm")
    ]
    run(judged_design(workspace, server, [PREFERENCE], items=1).but(variants=variants))
    told = str(judge_calls(server)[0].body)
    assert "Never promise a refund." in told and "Be brief" not in told and "Be warm" not in told


@pytest.mark.parametrize(
    ("settings", "sent"),
    [
        ({}, "{shop}: What is double 10?"),
        ({"values": {"shop": "Acme"}}, "Acme: What is double 10?"),
        ({"as_text": ["{question}"]}, "{shop}: {question}"),
    ],
)
def test_placeholders_are_filled_from_columns_and_values(workspace, server, run, settings, sent):
    wordings = {"A": "{{ question }}", "B": "{shop}: {question}"}
    run(design_for(workspace, [model_at(server)], wordings=wordings, table=doubles(1), task="number", **settings))
    assert sent in [seen.text for seen in server.seen]


def test_a_look_is_known_under_another_files_columns_and_names(workspace, server, run):
    run(design_for(workspace, [model_at(server)], wordings=ASKED, table=doubles(20), task="number"))
    table = Table(["answer", "question"], [row[::-1] for row in reversed(doubles(40).rows)])
    renamed = {f"New {name}": text for name, text in ASKED.items()}
    id, _ = run(design_for(workspace, [model_at(server)], wordings=renamed, table=table, task="number"))
    assert results_of_run(workspace, id).analysis.setting.sequential


def test_other_items_are_no_look_and_no_try(workspace, server, run):
    run(design_for(workspace, [model_at(server)], wordings=ASKED, table=doubles(20), task="number"))
    table = Table(["question", "answer"], doubles(60).rows[20:])
    wordings = ASKED | {"B": "Next: {{ question }}"}
    id, _ = run(design_for(workspace, [model_at(server)], wordings=wordings, table=table, task="number"))
    plan = plan_of(workspace.runs.get(id))
    assert (plan.sequential, plan.try_number) == (False, 1)


def test_tries_are_counted_by_their_wordings(workspace, server, run):
    numbers = []
    for opening in ("One", "Two", "Two", "Three"):
        wordings = ASKED | {"B": opening + ": {{ question }}"}
        design = design_for(workspace, [model_at(server)], wordings=wordings, table=doubles(8), task="number")
        numbers.append(plan_of(workspace.runs.get(run(design, name=opening)[0])).try_number)
    assert numbers == [1, 2, 2, 3]


def test_harm_is_found_in_a_language_that_no_column_names(workspace, server, run):
    spanish = "¿Cuál es el doble de este número, por favor? Es el {}"
    english = "What is the double of this number, please? It is {}"
    rows = [[(spanish if n < 15 else english).format(n), str(2 * n)] for n in range(80)]

    def answer(seen):
        is_right = ("doble" in seen.text) != ("Now" in seen.text)
        return str(2 * int(seen.text.split()[-1]) + (not is_right))

    server.answer = answer
    table = Table(["question", "answer"], rows)
    id, _ = run(design_for(workspace, [model_at(server)], wordings=ASKED, table=table, task="number"))
    assert "where the language is “Spanish”" in headline(workspace, id)


def test_a_recommendation_names_the_rule_that_its_prompt_drops(workspace, server, run):
    systems = {"Current": "Be brief. For emergencies, give the number 112.", "Rewrite": "Be warm."}
    variants = [
        Variant(name=name, template=Template(system=text, user="{{ message }}")) for name, text in systems.items()
    ]
    id, _ = run(desk_design(workspace, server, RULES[:1]).but(variants=variants))
    assert (
        headline(workspace, id)
        == "Use Rewrite. Mind that Rewrite drops the rule “For emergencies, give the number 112.”"
    )
