import json
from datetime import date, timedelta

import pytest
from aiohttp import web

from tests.support.experiments import model_at, tonebench, write_spec
from tests.support.stand_ins.server import error
from workbench.providers import Model
from workbench.providers.offers import list_models, try_key
from workbench.runs.errands import try_model
from workbench.system.errors import UserError
from workbench.system.progress import Progress

SOON = date.today() + timedelta(days=20)
LIST = [
    {"id": "gpt-4o-mini", "shutdown_date": SOON.isoformat()},
    {"id": "a-model-with-no-price"},
    {"id": "text-embedding-3-small"},
    {"id": "gpt-5.4", "shutdown_date": None},
    {"id": "gpt-6-luna", "shutdown_date": None},
]


def for_the_good_key(document):
    good = "Bearer good-key"
    return lambda request: web.json_response(document) if request.headers.get("Authorization") == good else error(401)


def test_the_list_has_the_cheapest_first_and_those_that_end_last(services, server):
    server.models = LIST
    listed = list_models(services.gateway, model_at(server, provider="openai"), Progress())
    assert [each.name for each in listed[:2]] == ["gpt-6-luna", "gpt-5.4"]
    assert listed[-1].in_words.startswith(f"gpt-4o-mini  –  $0.15 in, $0.60 out; shuts down on {SOON.day} ")


def test_every_page_of_a_list_is_read(services, server):
    def page(request):
        number = int(request.query.get("after_id", "m0")[1:]) + 1
        return web.json_response({"data": [{"id": f"m{number}"}], "has_more": number < 3, "last_id": f"m{number}"})

    server.pages["/v1/models"] = page
    listed = list_models(services.gateway, model_at(server, provider="anthropic"), Progress())
    assert [each.name for each in listed] == ["m1", "m2", "m3"]


def test_a_wrong_key_fails_although_the_list_answers_to_any(services, server):
    server.pages["/v1/key"] = for_the_good_key({"data": {}})
    model = model_at(server, provider="openrouter")
    with pytest.raises(UserError, match="key was not accepted"):
        try_key(services.gateway, model, Progress(), "wrong-key")
    assert try_key(services.gateway, model, Progress(), "good-key").proves_key


def test_a_list_that_is_open_to_anyone_proves_no_key(services, server):
    assert not try_key(services.gateway, model_at(server), Progress(), "good-key").proves_key
    server.pages["/v1/models"] = for_the_good_key({"data": []})
    assert try_key(services.gateway, model_at(server), Progress(), "good-key").proves_key


def test_a_key_is_tried_with_a_tiny_call_and_not_kept(workspace, services, server):
    server.answer = lambda seen: "Hi" if seen.headers["Authorization"] == "Bearer good-key" else error(401)
    model = model_at(server, "my-deployment", provider="azure")
    with pytest.raises(UserError, match="key was not accepted"):
        try_model(workspace, services, model, Progress(), "wrong-key")
    assert try_model(workspace, services, model, Progress(), "good-key").text == "Hi"
    assert services.gateway.keys.names(model.address) == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gpt-4o-mini", "shuts down on"),
        ("gpt-5-mini", "was retired on 11 Dec 2026"),
        ("gpt-2", "does not list gpt-2"),
        ("gpt-6-luna", None),
        ("gpt-6", None),
    ],
)
def test_a_model_that_is_ending_is_told_of_with_others(services, server, name, words):
    server.models = LIST
    found = services.retirements.of(services.gateway, model_at(server, name, provider="openai"), Progress())
    assert (found and (words in found.text, found.others)) == (words and (True, ["gpt-6-luna", "gpt-5.4"]))


def test_a_retired_model_is_told_of_without_a_key(services):
    found = services.retirements.of(services.gateway, Model(model="deepseek-chat", provider="deepseek"), Progress())
    assert "was retired on 24 Jul 2026" in found.text and found.others == ["deepseek-flash"]


def test_the_forecast_of_the_command_warns_of_a_shutdown_and_dates_its_prices(tmp_path, server):
    server.models = LIST
    spec = write_spec(tmp_path, server.address, model={"provider": "openai", "model": "gpt-4o-mini"})
    command = ["run", spec, "--workspace", tmp_path / "w.tonebench", "--estimate"]
    assert "You could use gpt-6-luna" in json.loads(tonebench(*command, "--json").stdout)["warnings"][0]
    assert "Prices as listed on 16 Dec 2026" in tonebench(*command).stdout and not server.seen


def test_a_last_day_and_a_successor_are_read_under_mistrals_names(services, server):
    ending = {"deprecation": "2099-01-31T12:00:00Z", "deprecation_replacement_model": "medium-latest"}
    server.models = [{"id": "medium-2508", **ending}]
    retiring = services.retirements.of(
        services.gateway, model_at(server, "medium-2508", provider="mistral"), Progress()
    )
    assert "shuts down on 31 Jan" in retiring.text and retiring.others == ["medium-latest"]
