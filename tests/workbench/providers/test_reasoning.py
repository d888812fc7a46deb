import pytest

from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import completion, error, pupil
from tests.support.stored import scored_trials, statuses
from workbench.experiments.costs.estimates import Load, estimate
from workbench.providers import Price
from workbench.providers.catalog import traits
from workbench.providers.notes import Reasons
from workbench.reports.text.method.paragraphs import methods_of
from workbench.reports.text.notes import warnings_on
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.system.progress import Progress

DEAR = Price(input=10, output=100)


def thought(text, tokens=1000, finish="stop"):
    usage = {
        "prompt_tokens": 20,
        "completion_tokens": tokens,
        "completion_tokens_details": {"reasoning_tokens": tokens},
    }
    return completion(text, finish=finish) | {"usage": usage}


def thinker(seen):
    """Needs 2,000 tokens for an answer."""
    limit = seen.body["max_tokens"]
    return thought(pupil(seen), 2000) if limit >= 2000 else thought("", limit, "length")


@pytest.mark.parametrize(
    ("reply", "reasons"),
    [
        (thought("A"), True),
        (completion("A", reasoning_content="Hm."), True),
        (completion("A", reasoning="Hm."), True),
        (completion("<think>Hm.</think>A"), True),
        (completion("A") | {"usage": {"prompt_tokens": 20, "completion_tokens": 1, "total_tokens": 400}}, True),
        (completion("Hm, a label.\n</think>\n\nA"), True),
        (completion("[THINK]Hm.[/THINK]A"), True),
        (completion([{"type": "thinking", "thinking": [{"text": "Hm."}]}, {"type": "text", "text": "A"}]), True),
        (completion("A", usage=(20, 800)), True),
        (completion("A " * 400, usage=(20, 400)), False),
        (completion("A. The `</think>` tag ends a thought."), False),
        (completion("A") | {"usage": {"prompt_tokens": 20, "completion_tokens": 1, "total_tokens": 22}}, False),
        (thought("A", 0), False),
        (completion("<think>\n\n</think>A", reasoning=None), False),
    ],
)
def test_reasoning_is_learnt_from_replies_with_no_extra_call_and_is_remembered(workspace, server, run, reply, reasons):
    server.answer = lambda seen: reply
    model = model_at(server, "o3-thinking")
    assert not model.reasons
    run(design_for(workspace, [model], items=3))
    traits._known.cache_clear()
    assert (len(server.seen), model.reasons, model_at(server).reasons) == (6, reasons, False)
    assert (model.token_limit, model.seconds) == ((8192, 600) if reasons else (1024, 300))


def test_replies_that_the_automatic_limit_cut_off_are_asked_again_and_paid_for(workspace, server, run):
    server.answer = thinker
    model = model_at(server, price=Price(input=0.1, output=0.5))
    before = estimate([Load(model, 40, 20, 15)]).cost
    id, ending = run(design_for(workspace, [model]))
    wasted = len(server.seen) - 40
    assert ending.reason == "done" and not statuses(workspace, id)["invalid"] and 1 <= wasted <= 4
    stored = workspace.runs.get(id)
    assert stored.spent == pytest.approx(40 * model.price.of(20, 2000) + wasted * model.price.of(20, 1024))
    assert Reasons(model="test-model", limit=8192) in stored.notes
    assert "at most 8,192 tokens" in methods_of(results_of_run(workspace, id))[0]
    assert estimate([Load(model, 40, 20, 15)]).cost > 20 * before


def test_a_model_that_never_comes_to_an_answer_is_paused_and_nothing_is_graded(workspace, server, run):
    server.answer = lambda seen: thought("", seen.body["max_tokens"], "length")
    id, ending = run(design_for(workspace, [model_at(server, concurrency=1)]))
    assert ending.reason == "model" and "Raise its token limit" in ending.text
    assert statuses(workspace, id) == {"pending": 40} and len(server.seen) <= 10


def test_one_reply_that_is_all_thinking_fails_and_is_not_graded(workspace, server, run):
    server.answer = lambda seen: thought("", 8192, "length") if "is 9 +" in seen.text else thought(pupil(seen))
    id, ending = run(design_for(workspace, [model_at(server, concurrency=1)]))
    assert ending.reason == "done"
    assert {each.status for each in scored_trials(workspace, id) if each.item == "q9"} == {"failed"}


@pytest.mark.parametrize("batch", [False, True])
def test_a_much_higher_price_pauses_the_run_once(workspace, provider, run, batch):
    provider.answer = lambda seen: thought(pupil(seen))
    design = design_for(workspace, [model_at(provider, price=DEAR, batch=batch)], items=50)
    _, ending = run(design)
    assert ending.reason == "price" and "forecast rose from $" in ending.text
    assert len(provider.seen) <= 6 and not provider.batches
    assert run(design)[1].reason == "done"


def test_a_run_that_was_launched_before_it_was_known_pauses_too(workspace, services, server, run):
    server.answer = lambda seen: thought(pupil(seen))
    design = design_for(workspace, [model_at(server, price=DEAR)], items=50, fresh=True)
    queued = launch(workspace, services, "Queued", design.but(repeats=2), Progress())
    run(design)
    assert Runner(workspace, services, queued).run(Progress()).reason == "price"
    assert run(design.but(repeats=3))[1].reason == "done"


def test_with_a_budget_a_higher_price_is_only_told(workspace, server, run):
    server.answer = lambda seen: thought(pupil(seen))
    id, ending = run(design_for(workspace, [model_at(server, price=DEAR)], items=50, budget=100))
    assert ending.reason == "done" and any("forecast rose" in note.text for note in workspace.runs.get(id).notes)


@pytest.mark.parametrize(
    ("settings", "reply", "told", "described"),
    [
        ({"provider": "deepseek"}, thought("A"), "ignores the temperature", "(temperature ignored by the provider, at"),
        ({"provider": "deepseek"}, completion("A"), "", "(temperature 0, at"),
        ({"provider": "gemini", "name": "gemini-3.5-flash-lite"}, "A", "ignores the temp", "(temperature ignored"),
        ({"provider": "openrouter", "name": "google/gemini-3.8-flash"}, "A", "ignores the", "(temperature ignored"),
        ({"provider": "gemini", "name": "gemini-3.5-flash"}, "A", "", "(temperature 0, at"),
        ({"provider": "mistral", "temperature": 1.8}, "A", "above 1.5", "(temperature 1.5, at"),
        ({"provider": "llamacpp", "reasoning_effort": "high"}, "A", "", "reasoning effort without effect"),
        ({"provider": "llamacpp", "reasoning_effort": "high"}, thought("A"), "", "reasoning effort high"),
        ({"reasoning_effort": "none"}, thought("A"), "", "reasoning effort ignored"),
        (
            {"provider": "anthropic", "temperature": 1.5, "reasoning_effort": "high"},
            completion("A"),
            "no temperature above 1",
            "(temperature 1, reasoning effort ignored by the provider, at most 1,024",
        ),
    ],
)
def test_a_setting_that_is_ignored_is_not_reported_as_applied(workspace, server, run, settings, reply, told, described):
    server.answer = lambda seen: reply
    id, _ = run(design_for(workspace, [model_at(server, **settings)], items=2))
    results = results_of_run(workspace, id)
    assert told in " ".join(warnings_on(results)) and described in methods_of(results)[0]


def test_thinking_with_no_opening_mark_is_not_graded_when_it_is_cut_off(workspace, server, run):
    def answer(seen):
        if "is 9 +" in seen.text:
            return completion(f"Hm. The answer is {pupil(seen)}, unless", finish="length")
        return f"Let me add.\n</think>\n\n{pupil(seen)}"

    server.answer = answer
    for limit, status in ((50, "invalid"), (None, "failed")):
        id, _ = run(design_for(workspace, [model_at(server, concurrency=1, max_tokens=limit)]))
        assert {trial.status for trial in scored_trials(workspace, id) if trial.item == "q9"} == {status}


def test_an_effort_that_the_model_lacks_becomes_the_nearest(workspace, server, run):
    def answer(seen):
        if seen.body["reasoning_effort"] not in ("low", "medium", "high"):
            return error(400, "`reasoning_effort` must be one of `low`, `medium`, or `high`")
        return thought(pupil(seen))

    server.answer = answer
    id, ending = run(design_for(workspace, [model_at(server, provider="groq", reasoning_effort="none")], items=3))
    assert ending.reason == "done" and server.seen[-1].body["reasoning_effort"] == "low"
    assert "reasoning effort low" in methods_of(results_of_run(workspace, id))[0]
