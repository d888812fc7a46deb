import pytest

from tests.support.experiments import design_for, model_at
from tests.support.server import DROP, completion, pupil, slowly
from tests.support.stored import scored_trials, statuses
from workbench.experiments.plan import plan_of
from workbench.providers import Model, Price, price_of
from workbench.runs.adjusting import ample_budget, set_budget
from workbench.runs.remaining import still_to_come
from workbench.runs.runner import Runner
from workbench.system.errors import UserError
from workbench.system.progress import Progress

PRICE = Price(input=10, output=1000)


def test_a_budget_is_a_hard_ceiling_and_the_run_goes_on_when_it_is_raised(workspace, server, run):
    server.answer = slowly(0.01, lambda seen: completion("A", usage=(20, 10)))
    design = design_for(workspace, [model_at(server, price=PRICE, max_tokens=10)], items=100, budget=0.5)
    id, ending = run(design)
    billed = len(server.seen) * PRICE.of(20, 10)
    assert ending.reason == "budget" and 0.48 < billed <= 0.5
    assert workspace.runs.get(id).spent == pytest.approx(billed)
    assert run(design)[1].reason == "budget" and len(server.seen) * PRICE.of(20, 10) == billed
    again, ending = run(design.but(budget=5))
    assert (again, ending.reason, len(server.seen)) == (id, "done", 200)


@pytest.mark.parametrize("answer", [lambda seen: DROP, lambda seen: completion("A", usage=None)])
def test_calls_of_unknown_cost_count_at_their_worst(workspace, server, run, answer):
    server.answer = answer
    id, ending = run(design_for(workspace, [model_at(server, price=PRICE, max_tokens=10)], items=100, budget=0.1))
    assert ending.reason == "budget" and len(server.seen) * PRICE.of(20, 10) <= 0.1
    assert workspace.runs.get(id).spent == 0 < workspace.runs.get(id).unconfirmed


def test_with_no_known_price_the_budget_must_be_in_calls(workspace, server, run):
    design = design_for(workspace, [model_at(server)], budget=1)
    with pytest.raises(UserError, match=r"can't be held.*budget in calls"):
        run(design)
    id, ending = run(design.but(budget=None, max_calls=7))
    assert (ending.reason, len(server.seen)) == ("budget", 7)
    assert {each.cost for each in scored_trials(workspace, id)} == {None}


def test_the_providers_own_cost_counts(workspace, server, run):
    server.answer = lambda seen: completion("A") | {"usage": {"prompt_tokens": 1, "completion_tokens": 1, "cost": 0.25}}
    id, _ = run(design_for(workspace, [model_at(server, price=PRICE)], items=2))
    assert workspace.runs.get(id).spent == 1


def test_prices_are_bundled_free_or_unknown():
    assert price_of(Model(model="gpt-4o-mini")) == Price(input=0.15, output=0.6)
    assert price_of(Model(model="llama3", provider="ollama")) == Price(input=0, output=0)
    assert price_of(Model(model="no-such-model")) is None


def test_a_reused_reply_is_marked_and_costs_nothing(workspace, server, run):
    design = design_for(workspace, [model_at(server, price=PRICE)], items=5)
    run(design)
    id, _ = run(design.but(repeats=2))
    assert len(server.seen) == 20  # repeats are separate calls
    assert {(each.repeat, bool(each.reused), each.cost > 0) for each in scored_trials(workspace, id)} == {
        (1, True, False),
        (2, False, True),
    }


@pytest.mark.parametrize("change", [{"temperature": 0.5}, {"max_tokens": 7}, {"seed": 1}, {"name": "other"}])
def test_a_reply_is_not_reused_for_other_settings(workspace, server, run, change):
    run(design_for(workspace, [model_at(server)], items=2))
    run(design_for(workspace, [model_at(server, **change)], items=2))
    assert len(server.seen) == 8


def test_a_reply_is_not_reused_once_a_local_server_has_other_weights(workspace, server, run):
    server.answer, design = pupil, design_for(workspace, [model_at(server)], items=2)
    server.models = [{"id": "test-model", "owned_by": "llamacpp"}]
    server.files["/props"] = b'{"model_path": "one.gguf"}'
    run(design)
    server.files["/props"] = b'{"model_path": "two.gguf"}'
    run(design.but(repeats=2))
    assert len(server.seen) == 12


def test_the_suggested_budget_finishes_a_run_whose_prompts_are_long(workspace, services, server, run):
    wordings = {"Long": "Pick one. " * 4000 + "{{ question }}"}
    model = model_at(server, price=Price(input=2.5, output=10), max_tokens=10, concurrency=1)
    server.answer = lambda seen: completion("A", usage=(10_000, 1))
    id, ending = run(design_for(workspace, [model], 10, wordings, budget=0.31))
    assert ending.reason == "budget" and statuses(workspace, id)["pending"] == 1
    paused = workspace.runs.get(id)
    set_budget(workspace, id, *ample_budget(paused, still_to_come(workspace, id, plan_of(paused))))
    assert Runner(workspace, services, id).run(Progress()).reason == "done"
