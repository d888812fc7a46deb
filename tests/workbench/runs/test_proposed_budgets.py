import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.experiments import arithmetic, design_for, model_at
from tests.support.scenarios.comparing import KINDNESS, judged_design
from tests.support.scenarios.searching import expect, finish, rivals, search_design, skilled
from tests.support.stand_ins.server import completion, error, pupil
from workbench.experiments.costs.budgets import Budget, proposed_budget
from workbench.experiments.costs.estimates import Load, estimate
from workbench.experiments.design.settings import Sample
from workbench.experiments.plan import plan_of, save_plan
from workbench.grading.measures.length import Words
from workbench.providers import Model, Price
from workbench.runs.launcher import add_items
from workbench.runs.money.adjustments import set_budget
from workbench.runs.money.proposals import (
    launch_with_proposal,
    price_of_more_items,
    proposal_for_more,
    with_renewed_proposal,
)
from workbench.runs.runner import Runner
from workbench.runs.scoring_changes import change_scoring, with_other_judge
from workbench.starters.from_run import design_of_run
from workbench.studies.search.preparation import store
from workbench.system.progress import Progress

PRICE = Price(input=100, output=400)
PAID = Model(model="paid", price=Price(input=2, output=8))
FREE = Model(model="llama3", provider="ollama")
UNPRICED = Model(model="no-such-model")


def billed(answer, written=5):
    """As a provider counts: a token for about four bytes."""

    def reply(seen):
        read = sum(len(message["content"]) for message in seen.body["messages"]) // 4 + 8
        return completion(answer(seen), usage=(read, written))

    return reply


@pytest.fixture
def go(workspace, services):
    def launch_and_run(design, **options):
        id = launch_with_proposal(workspace, services, design, Progress(), name="Sums", **options)
        return id, Runner(workspace, services, id, 5).run(Progress()).reason

    return launch_and_run


def plan(workspace, id):
    return plan_of(workspace.runs.get(id))


@given(st.integers(1000, 10**6), st.integers(50, 5000), st.integers(50, 1000))
def test_it_is_a_round_figure_of_about_twice_the_forecast(calls, read, written):
    forecast = estimate([Load(PAID, calls, read, written)])
    dollars = proposed_budget(forecast, [PAID]).dollars
    assert 2 * forecast.cost <= dollars <= 3.1 * forecast.cost
    assert f"{dollars:.6f}".replace(".", "").strip("0") in {"1", "15", "2", "25", "3", "4", "5", "6", "8"}


def test_free_models_get_none_and_an_unknown_price_gets_a_ceiling_on_calls():
    assert proposed_budget(estimate([Load(FREE, 100, 50, 50)]), [FREE]) == Budget()
    assert proposed_budget(estimate([Load(UNPRICED, 100, 50, 50)]), [UNPRICED]) == Budget(calls=250)
    assert proposed_budget(estimate([Load(PAID, 100, 50, 50)]), [PAID, UNPRICED]) == Budget(calls=250)
    assert proposed_budget(estimate([]), [PAID]) == Budget(dollars=0.1)
    assert proposed_budget(estimate([]), [PAID.model_copy(update={"provider": "openrouter"})]) == Budget(dollars=1)


@pytest.mark.parametrize(("items", "limit"), [(1, None), (3, 32_000), (40, None)])
def test_a_normal_run_finishes_however_small_it_is_beside_its_token_limit(workspace, server, go, items, limit):
    server.answer = billed(pupil)
    id, reason = go(design_for(workspace, [model_at(server, price=PRICE, max_tokens=limit)], items))
    assert reason == "done" and plan(workspace, id).budget > workspace.runs.get(id).spent > 0


def test_one_very_long_item_fits(workspace, server, go):
    server.answer = billed(pupil)
    table = arithmetic(10)
    table.rows[4][1] += " Think it over." * 3000
    assert go(design_for(workspace, [model_at(server, price=PRICE, max_tokens=10)], table=table))[1] == "done"


def test_a_batch_goes_in_one_piece(workspace, provider, go):
    provider.answer = billed(pupil)
    id, reason = go(design_for(workspace, [model_at(provider, price=PRICE, batch=True)], 30))
    assert reason == "done" and len(workspace.batches(id).all()) == 1


def test_a_ceiling_on_calls_has_room_for_retries(workspace, server, go):
    server.answer = lambda seen: error(500) if len(server.seen) % 3 == 0 else pupil(seen)
    id, reason = go(design_for(workspace, [model_at(server)]))
    assert (reason, plan(workspace, id).budget, plan(workspace, id).max_calls) == ("done", None, 100)


def test_replies_far_dearer_than_forecast_meet_it(workspace, server, go):
    server.answer = billed(pupil, written=1000)
    id, reason = go(design_for(workspace, [model_at(server, price=PRICE)], 100))
    assert reason == "budget" and workspace.runs.get(id).spent <= plan(workspace, id).budget


def test_the_users_own_choice_holds(workspace, server, go):
    design = design_for(workspace, [model_at(server, price=PRICE)], 2)
    assert plan(workspace, go(design.but(budget=77))[0]).budget == 77
    assert plan(workspace, go(design, takes_proposal=False)[0]).budget is None
    both = plan(workspace, go(design.but(max_calls=9))[0])
    assert both.budget > 0 and both.own_budget == Budget(calls=9)


def test_launching_again_goes_on_with_the_same_run_and_allows_for_what_it_spent(workspace, server, go):
    server.answer = billed(pupil)
    design = design_for(workspace, [model_at(server, price=PRICE, max_tokens=10)], 50)
    id, reason = go(design.but(max_calls=95))
    assert reason == "budget"
    assert go(design) == (id, "done") and len(server.seen) == 100


def test_it_is_not_carried_into_a_larger_sample(workspace, services, server, go):
    server.answer = billed(pupil)
    model = model_at(server, price=PRICE, max_tokens=10)
    id, _ = go(design_for(workspace, [model], 200, sample=Sample(size=10)))
    small = plan(workspace, id)
    assert design_of_run(workspace, id).own_budget == Budget()

    proposal = proposal_for_more(workspace, id, small, price_of_more_items(workspace, id, 190))
    save_plan(workspace, id, small.with_budget(small.own_budget, proposal))
    add_items(workspace, services, id, 190, Progress())
    assert Runner(workspace, services, id, 5).run(Progress()).reason == "done"
    assert workspace.runs.get(id).spent > small.budget


def test_it_grows_for_another_judge_unless_the_user_has_set_it(workspace, services, server, go):
    id, _ = go(judged_design(workspace, server, [KINDNESS, Words(name="Length")], items=6))
    first = plan(workspace, id)
    judged = with_other_judge(first, model_at(server, "judge", price=PRICE, temperature=1), first.judging)
    change_scoring(workspace, id, with_renewed_proposal(workspace, id, judged))
    assert plan(workspace, id).budget > first.budget
    assert Runner(workspace, services, id, 5).run(Progress()).reason == "done"

    set_budget(workspace, id, 3, None)
    assert with_renewed_proposal(workspace, id, plan(workspace, id)).budget == 3


@pytest.mark.parametrize("price", [PRICE, None])
def test_a_search_runs_its_whole_race_and_its_test(workspace, services, server, price):
    design = search_design(workspace, server, rivals(3, best=2), 60, model_at(server, price=price))
    server.answer = billed(skilled)
    proposed = expect(workspace, services, design).search_with_proposal
    assert (proposed.plan.budget is None) == (price is None) != (proposed.plan.max_calls is None)
    search, results = finish(workspace, services, store(workspace, "Sums", proposed))
    assert not search.is_cut_short and results.run.state == "done"
    assert results.plan.own_budget == Budget()
