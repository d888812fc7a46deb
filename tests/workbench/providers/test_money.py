import json
import subprocess
from datetime import UTC, date, datetime
from importlib import metadata
from types import SimpleNamespace

import pytest

from tests.support.experiments import COMMAND, design_for, model_at, tonebench, wait_until, write_spec
from tests.support.stand_ins.server import DROP, Held, completion, pupil, slowly
from tests.support.stored import scored_trials, statuses
from workbench.experiments.plan import plan_of
from workbench.providers import Model, Price, price_of
from workbench.providers.catalog import price_list, prices
from workbench.providers.session import Ending
from workbench.runs.launcher import launch
from workbench.runs.money.adjustments import ample_budget, set_budget
from workbench.runs.money.remainder import still_to_come
from workbench.runs.runner import Runner
from workbench.store.runs.usage import Usage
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


@pytest.mark.parametrize(
    "answer",
    [
        lambda seen: DROP,
        lambda seen: completion("A", usage=None),
        lambda seen: completion("A", usage=(0, 0)),
        lambda seen: completion("A") | {"usage": {"prompt_tokens": 0, "completion_tokens": 0, "cost": 0}},
    ],
)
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


def billed(**usage):
    return lambda seen: completion("A") | {"usage": {"prompt_tokens": 20, "completion_tokens": 180} | usage}


@pytest.mark.parametrize(
    ("usage", "cost"),
    [
        ({"cost": 0.0001, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.002}}, 0.0021),
        ({"cost": 0, "is_byok": True}, Price(input=3, output=15).of(20, 180)),
        ({"cost": 0.002, "is_byok": False, "cost_details": {"upstream_inference_cost": 0.002}}, 0.002),
    ],
)
def test_with_an_upstream_key_of_ones_own_the_makers_bill_counts_too(workspace, server, run, usage, cost):
    server.answer = billed(**usage)
    model = model_at(server, provider="openrouter", max_tokens=200, price=Price(input=3, output=15))
    id, ending = run(design_for(workspace, [model], budget=0.02))
    assert ending.reason == "budget"
    assert workspace.runs.get(id).spent == pytest.approx(len(server.seen) * cost) and len(server.seen) * cost <= 0.02


def test_cached_input_has_its_lower_price(workspace, server, run):
    server.answer = billed(prompt_tokens=4000, completion_tokens=2, prompt_tokens_details={"cached_tokens": 3900})
    id, _ = run(design_for(workspace, [model_at(server, "gpt-6-luna", provider="openai")], items=1))
    assert [each.cost for each in scored_trials(workspace, id)] == [pytest.approx(0.00005)] * 2


def test_a_reply_has_the_price_of_its_hour_and_a_budget_allows_for_the_dearest(monkeypatch):
    model = Model(model="deepseek-flash", provider="deepseek")
    costs = []
    for hour in (2, 15):
        now = datetime(2026, 12, 21, hour, tzinfo=UTC)
        monkeypatch.setattr(prices, "datetime", SimpleNamespace(now=lambda _, now=now: now))
        costs.append(prices.cost_of(model, prices.Tokens(1000, 1000)))
        assert price_of(model).of(1000, 1000) == pytest.approx(costs[0])
    assert costs[0] == pytest.approx(2 * costs[1])


def test_the_date_of_the_bundled_prices_is_that_of_the_installed_version():
    assert metadata.version("genai-prices") == price_list.BUNDLED_VERSION


def test_refreshed_prices_hold_and_a_bad_download_changes_nothing(server, monkeypatch):
    monkeypatch.setattr(price_list, "ADDRESS", f"{server.origin}/prices")
    new = {"id": "new", "match": {"equals": "new"}, "prices": {"input_mtok": 2, "output_mtok": 8}}
    server.files["/prices"] = json.dumps([{"id": "openai", "name": "O", "api_pattern": "x", "models": [new]}]).encode()
    assert price_of(Model(model="new")) is None
    price_list.refresh_prices(Progress())
    server.files["/prices"] = b"<html>Please sign in</html>"
    with pytest.raises(UserError, match="old prices still hold"):
        price_list.refresh_prices(Progress())
    assert (price_of(Model(model="new")), price_list.price_list().date) == (Price(input=2, output=8), date.today())


def test_a_price_belongs_to_the_address():
    at_cerebras = Price(input=0.35, output=0.75)
    assert price_of(Model(model="gpt-oss-120b", base_url="https://api.cerebras.ai/v1")) == at_cerebras
    assert (
        price_of(Model(model="gpt-oss-120b", provider="openai", base_url="https://api.cerebras.ai/v1")) == at_cerebras
    )
    for provider in (None, "other", "openai"):
        assert price_of(Model(model="gpt-4o-mini", provider=provider, base_url="https://llm.example/v1")) is None
    assert price_of(Model(model="gpt-4o-mini", base_url="http://localhost:4000/v1")) is None


def test_writing_to_the_providers_cache_costs_a_quarter_more(workspace, server, run):
    server.answer = billed(prompt_tokens=4000, completion_tokens=2, prompt_tokens_details={"cache_write_tokens": 4000})
    id, _ = run(design_for(workspace, [model_at(server, "gpt-6.1-terra", provider="openai")], items=1))
    assert workspace.runs.get(id).spent == pytest.approx(2 * 0.00501)


def test_a_batch_has_its_listed_price_or_else_half():
    tokens = prices.Tokens(4000, 2, cached=3800)
    at_groq = Model(model="openai/gpt-oss-20b", provider="groq", batch=True)
    assert prices.cost_of(at_groq, tokens) == pytest.approx(0.00034, abs=1e-6)
    at_azure = Model(model="gpt-6-luna", provider="azure", base_url="https://ours.openai.azure.com", batch=True)
    assert prices.cost_of(at_azure, tokens) == pytest.approx(prices.cost_of(at_azure.batched(False), tokens) / 2)


@pytest.mark.parametrize("name", ["gpt-oss:120b-cloud", "my-copy"])
def test_a_model_in_ollamas_cloud_is_neither_free_nor_private(workspace, server, run, name):
    tags = [{"name": "my-copy:latest", "digest": "1", "remote_host": "https://ollama.com:443"}]
    server.files["/api/tags"] = json.dumps({"models": [*tags, {"name": "llama3:latest", "digest": "2"}]}).encode()
    design = design_for(workspace, [model_at(server, name, provider="ollama")], items=2)
    with pytest.raises(UserError, match=r"price of .* is unknown"):
        run(design.but(budget=1))
    id, _ = run(design)
    assert "prompts leave this computer" in workspace.runs.get(id).notes[0].text
    assert price_of(model_at(server, "llama3", provider="ollama")) == prices.FREE


def test_replies_that_are_longer_than_guessed_pause_a_run_with_no_budget(workspace, server, run):
    server.answer = lambda seen: completion("word " * 800, usage=(20, 800))
    design = design_for(workspace, [model_at(server, price=Price(input=5, output=25))], items=100)
    id, ending = run(design)
    assert ending.reason == "price" and "forecast rose from $" in ending.text and len(server.seen) == 1
    assert run(design) == (id, Ending("done"))


def test_a_price_that_was_measured_before_the_launch_is_no_surprise(workspace, services, server):
    server.answer = lambda seen: completion("word " * 800, usage=(20, 800))
    design = design_for(workspace, [model_at(server, price=Price(input=5, output=25))], items=50)
    id = launch(workspace, services, "Long", design, Progress(), measured=[Usage(20, 800, 1)])
    assert Runner(workspace, services, id).run(Progress()).reason == "done"


def test_after_a_kill_the_cost_shows_what_may_have_been_paid_twice(tmp_path, server):
    server.answer = held = Held(free=0)
    spec = write_spec(tmp_path, server.address, 3, model={"price": {"input": 1, "output": 100}, "max_tokens": 100})
    arguments = ["run", spec, "--workspace", tmp_path / "w.tonebench"]
    with subprocess.Popen([*COMMAND, *map(str, arguments)]) as running:
        wait_until(lambda: server.seen)
        running.kill()
    held.release()
    assert "and up to $0.0101 more for calls whose reply was lost" in tonebench(*arguments).stdout
