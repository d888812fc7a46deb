"""Pictures, tools and schemas reach a model whole, or the model pauses before the run's money is spent."""

import base64
import io
import json
from dataclasses import replace

import PIL.Image
import pytest

from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import able, completion, error
from tests.support.stored import statuses
from workbench.chat import CallOptions, Conversation, Image, Tool
from workbench.chat.stored import dump_pictures
from workbench.datasets import Roles, Table
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.experiments.forecast import forecast_of
from workbench.experiments.plan import usable_items_of
from workbench.prompts import Template
from workbench.providers import Model, Price, Request
from workbench.providers.cache_keys import CacheKeys
from workbench.providers.notes import FeatureUnconfirmed
from workbench.system.progress import Progress

TOOL = Tool(name="refund")
SCHEMA = {"type": "object", "properties": {"sum": {"type": "number"}}}
NEEDS = {"pictures": {}, "tools": {"tools": [TOOL]}, "schema": {"reply_schema": SCHEMA}}
KIND = {"name": "Kind", "kind": "judge_check", "question": "Is the reply kind?"}


def album(workspace, model, items=4, pictures=1, **settings):
    rows = []
    for n in range(items):
        png = io.BytesIO()
        PIL.Image.new("RGB", (1024, 768), (n, 0, 0)).save(png, "PNG")
        picture = Image(f"{n}.png", workspace.attachments.add(png.getvalue()), "image/png", 1024, 768)
        rows.append([f"Photo {n}?", dump_pictures([picture] * pictures)])
    roles = Roles(question="question", attachment="photo")
    usual = {"measures": [{"name": "Says OK", "kind": "pattern", "text": "OK"}]}
    return Design(
        dataset=workspace.datasets.add_table("Photos", Table(["question", "photo"], rows), roles, "open", Progress()),
        task="open",
        variants=[Variant(name="Mine", template=Template(user="{{ question }}"))],
        models=[ChosenModel(model=model)],
        **usual | settings,
    )


def needing(workspace, model, feature):
    if feature == "pictures":
        return album(workspace, model)
    return design_for(workspace, [model], items=2, **NEEDS[feature])


def has_a_feature(seen):
    return bool(seen.pictures) or "tools" in seen.body or seen.has_schema


def heedless(seen):
    """Reads only the words."""
    return completion("Blue.", usage=(len(seen.text) // 4, 2))


def doubts_of(workspace, services, design):
    usable = usable_items_of(workspace, design, Progress())
    return " ".join(forecast_of(workspace, services.renderer, design, usable).doubts)


def test_a_picture_goes_inline_after_one_probe_that_counts_in_the_budget(workspace, server, run):
    price = Price(input=1, output=1)
    id, ending = run(album(workspace, model_at(server, price=price), items=2))
    assert ending.reason == "done" and len(server.probes) == 1 and server.probes[0].time < server.seen[0].time
    kind, data = server.seen[0].pictures[0]["url"].split(",")
    assert kind == "data:image/png;base64" and PIL.Image.open(io.BytesIO(base64.b64decode(data))).size == (1024, 768)
    stored = workspace.runs.get(id)
    assert (stored.calls, stored.spent) == (3, pytest.approx(3 * price.of(20, 5)))


@pytest.mark.parametrize(
    ("feature", "words"), [("pictures", "see pictures"), ("tools", "use tools"), ("schema", "the reply's fields")]
)
@pytest.mark.parametrize("refusal", [None, 400, 404])
def test_a_model_that_lacks_or_ignores_a_feature_pauses_before_any_trial(
    workspace, server, run, feature, words, refusal
):
    server.answer_probe = lambda seen: error(refusal, "Nein.") if refusal and has_a_feature(seen) else heedless(seen)
    id, ending = run(needing(workspace, model_at(server), feature))
    assert ending.reason == "model" and "It cannot" in ending.text and words in ending.text
    assert ("Nein." in ending.text) == bool(refusal)
    assert not server.seen and len(server.probes) <= 2 and statuses(workspace, id) == {"pending": 4}


def test_a_weak_model_that_was_given_the_tools_goes_on(workspace, server, run):
    server.answer_probe = lambda seen: completion("No.", usage=(len(json.dumps(seen.body)) // 4, 2))
    id, ending = run(needing(workspace, model_at(server), "tools"))
    assert ending.reason == "done" and workspace.runs.get(id).notes == []


def test_where_nothing_shows_whether_a_picture_was_seen_the_run_says_so(workspace, server, run):
    server.answer_probe = lambda seen: completion("Hm.", usage=None)
    id, ending = run(album(workspace, model_at(server)))
    assert ending.reason == "done"
    assert workspace.runs.get(id).notes == [FeatureUnconfirmed(model="test-model", feature="pictures")]


def test_a_schema_that_keeps_a_model_from_its_tools_is_found(workspace, server, run):
    server.answer_probe = lambda seen: '{"word": "hello"}' if seen.has_schema else able(seen)
    _, ending = run(design_for(workspace, [model_at(server)], tools=[TOOL], reply_schema=SCHEMA))
    assert "cannot use tools while the reply's fields are fixed" in ending.text and not server.seen


def test_neither_the_account_nor_a_setting_is_taken_for_a_lack(workspace, server, run):
    design = album(workspace, model_at(server))
    server.answer_probe = lambda seen: error(400, "Over your cap.")
    ending = run(design)[1]
    assert "Over your cap." in ending.text and "cannot see" not in ending.text
    server.answer_probe = lambda seen: error(400, param="temperature") if "temperature" in seen.body else able(seen)
    assert run(design)[1].reason == "done"


@pytest.mark.parametrize(("provider", "tries"), [("llamacpp", 1), ("other", 8)])
def test_the_500_of_a_server_without_a_projector_is_a_lack(workspace, server, run, provider, tries):
    server.answer_probe = lambda seen: error(500, "image input is not supported") if seen.pictures else "OK"
    _, ending = run(album(workspace, model_at(server, provider=provider)))
    assert "cannot see pictures" in ending.text and sum(bool(seen.pictures) for seen in server.probes) == tries


@pytest.mark.parametrize("batch", [False, True])
def test_a_judge_that_cannot_see_is_found_before_any_reply_is_paid_for(workspace, provider, run, batch):
    judge = ChosenModel(model=model_at(provider, "judge", batch=batch))
    design = album(workspace, model_at(provider, batch=batch), items=2, measures=[KIND], judge=judge)
    provider.answer = lambda seen: "[[yes]]"
    provider.answer_probe = lambda seen: heedless(seen) if seen.body["model"] == "judge" else able(seen)
    _, ending = run(design)
    assert "judge: It cannot see pictures" in ending.text and not provider.seen and not provider.batches
    provider.answer_probe = able
    assert run(design)[1].reason == "done"


def test_a_budget_that_cannot_cover_the_judges_probe_ends_the_run(workspace, server, run):
    judge = ChosenModel(model=model_at(server, "judge", price=Price(input=100, output=100)))
    model = model_at(server, price=Price(input=0.01, output=0.01))
    assert run(album(workspace, model, measures=[KIND], judge=judge, budget=0.1))[1].reason == "budget"


def test_openrouter_is_never_left_to_choose_a_host_that_ignores_the_schema(workspace, server, run):
    def answer(seen):
        is_too_strict = "provider" in seen.body and "temperature" in seen.body
        return error(404, "No endpoints found.") if is_too_strict else able(seen)

    server.answer = server.answer_probe = answer
    assert run(needing(workspace, model_at(server, provider="openrouter"), "schema"))[1].reason == "done"
    assert [seen.body["provider"] for seen in server.seen] == [{"require_parameters": True}] * 4


@pytest.mark.parametrize("batch", [False, True])
def test_the_budget_holds_for_a_model_that_bills_pictures_dearly(workspace, provider, run, batch):
    price = Price(input=1, output=0.001)  # so that the margin for long replies covers nothing
    provider.answer_probe = lambda seen: completion("Orange", usage=(2833 + 5667, 1)) if seen.pictures else "OK"
    provider.answer = lambda seen: completion("OK", usage=(2833 + 4 * 5667, 1)) if seen.pictures else "OK"
    model = model_at(provider, price=price, max_tokens=16, batch=batch, concurrency=16)
    id, ending = run(album(workspace, model, items=16, budget=0.08))
    assert ending.reason == "budget" and statuses(workspace, id)["pending"] < 16
    assert workspace.runs.get(id).spent <= 0.08


def test_the_cache_goes_by_what_is_sent():
    keys = CacheKeys(Model(model="any"))
    picture = Image("a.png", "1234", "image/png", 8, 8)

    def key(picture=picture, tool=TOOL):
        conversation = Conversation.of("Look.").with_pictures([picture]).with_options(CallOptions(tools=[tool]))
        return keys.of(Request(conversation), None)

    assert key() == key(replace(picture, name="b.png")) == key(tool=Tool(name="refund", result="Done."))
    assert key() not in {key(replace(picture, digest="5678")), key(tool=Tool(name="refund", description="Pays."))}


def test_what_the_presets_know_is_said_before_the_launch(workspace, services):
    small = Model(model="SmolLM2-135M-Instruct", provider="builtin")
    mistral = Model(model="mistral-small", provider="mistral")
    assert "cannot use tools" in doubts_of(workspace, services, needing(workspace, small, "tools"))
    assert "cannot" not in doubts_of(workspace, services, needing(workspace, small, "schema"))
    judged = album(workspace, mistral, pictures=9, measures=[KIND], judge=ChosenModel(model=small))
    said = doubts_of(workspace, services, judged)
    assert "SmolLM2-135M-Instruct cannot see pictures" in said and "at most 8 pictures" in said
    wordy = design_for(workspace, [small], wordings={"Long": "Think. " * 6000 + "{{ question }} {{ options }}"})
    assert "it can read only 8,192" in doubts_of(workspace, services, wordy)
