from concurrent.futures import ThreadPoolExecutor

import pytest
from aiohttp import web

from tests.support.experiments import design_for, model_at, wait_until
from tests.support.stand_ins.faults import FAULTS, Faulty
from tests.support.stand_ins.server import DROP, Held, completion, error, pupil
from tests.support.stored import scored_trials, statuses
from workbench.providers import Model
from workbench.providers.protocols.failures import wait_of
from workbench.providers.scheduling.policy import ATTEMPTS
from workbench.reports.text.notes import warnings_on
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.system.progress import Progress


def grades(workspace, id):
    return [(each.item, each.variant, each.status, each.parsed) for each in scored_trials(workspace, id)]


def test_grades_with_30_percent_faults_equal_a_clean_runs(workspace, server, run):
    design = design_for(workspace, [model_at(server, timeout=0.5)], items=200)
    clean, _ = run(design)
    server.answer = faulty = Faulty(0.3)
    troubled, ending = run(design.but(fresh=True))
    assert ending.reason == "done"
    assert set(faulty.dealt) == set(FAULTS)
    assert grades(workspace, troubled) == grades(workspace, clean)


@pytest.mark.parametrize(
    ("status", "details", "words"),
    [
        (401, {}, "key was not accepted"),
        (402, {}, "no credit"),
        (403, {}, "even a tiny harmless call"),
        (404, {}, "not found"),
        (429, {"code": "insufficient_quota"}, "no credit"),
        (200, {"code": 402}, "no credit"),
        (400, {"message": "API key not valid."}, "API key not valid."),
    ],
)
def test_a_lasting_failure_pauses_that_model_and_the_other_goes_on(workspace, server, run, status, details, words):
    server.answer = lambda seen: error(status, **details) if seen.body["model"] == "bad" else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server, "bad", concurrency=1), model_at(server)]))
    assert ending.reason == "model"
    assert ending.text.startswith("bad: ") and words in ending.text
    counts = statuses(workspace, id)
    assert (counts["pending"], counts["failed"], counts["correct"] + counts["incorrect"]) == (40, 0, 40)
    assert sum(seen.body["model"] == "bad" for seen in server.seen) <= 3


@pytest.mark.parametrize("fault", [lambda: error(500), lambda: DROP])
def test_retries_are_bounded_and_failed_trials_can_be_retried(workspace, services, server, run, fault):
    server.answer = lambda seen: fault() if "is 3 +" in seen.text else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server)]))
    assert (ending.reason, statuses(workspace, id)["failed"]) == ("done", 2)
    assert sum("is 3 +" in seen.text for seen in server.seen) == 2 * ATTEMPTS
    assert [cell.n for cell in results_of_run(workspace, id).analysis.cells] == [19, 19]
    server.answer, before = pupil, len(server.seen)
    workspace.trials.retry_failed(id)
    Runner(workspace, services, id).run(Progress())
    assert (statuses(workspace, id)["failed"], len(server.seen) - before) == (0, 2)


def test_a_prompt_that_is_turned_down_fails_alone_with_its_reason(workspace, server, run):
    too_long = "This exceeds the context length; reduce max_tokens. Longer prompts are not supported."
    server.answer = lambda seen: error(400, too_long) if "is 3 +" in seen.text else pupil(seen)
    id, _ = run(design_for(workspace, [model_at(server)]))
    failures = [each.failure for each in scored_trials(workspace, id) if each.status == "failed"]
    assert len(failures) == 2 and "context length" in failures[0]
    assert sum("Pick" in seen.text or "pick" in seen.text for seen in server.seen) == 40


def test_a_model_that_always_fails_is_paused_before_it_burns_the_run(workspace, server, run):
    server.answer = lambda seen: error(400, "Bad request") if "What is" in seen.text else "OK"
    id, ending = run(design_for(workspace, [model_at(server)], items=300))
    assert ending.reason == "model" and statuses(workspace, id)["pending"] > 500


def test_rejected_settings_are_dropped_or_renamed_once_and_noted(workspace, server, run):
    def picky(seen):
        if "max_tokens" in seen.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.", param="max_tokens")
        if "temperature" in seen.body:
            return error(400, "'temperature' does not support 0 with this model.")
        if "seed" in seen.body:
            return web.json_response({"detail": [{"type": "extra_forbidden", "loc": ["body", "seed"]}]}, status=422)
        return error(400, "System role not supported") if len(seen.body["messages"]) > 1 else pupil(seen)

    server.answer = picky
    design = design_for(workspace, [model_at(server, seed=1, max_tokens=9)])
    first = design.variants[0]
    briefed = first.model_copy(update={"template": first.template.model_copy(update={"system": "Be exact."})})
    id, ending = run(design.but(variants=[briefed, design.variants[1]]))
    assert ending.reason == "done" and not statuses(workspace, id)["failed"]
    assert len(server.seen) <= 40 + 4 * 6
    assert server.seen[-1].body["max_completion_tokens"] == 9
    assert any(seen.text.startswith("Be exact.\n\nPick") for seen in server.seen)
    notes = " ".join(note.text for note in workspace.runs.get(id).notes)
    assert all(word in notes for word in ("temperature", "seed", "max_completion_tokens", "system message"))


def test_the_token_limit_is_never_dropped(workspace, server, run):
    server.answer = lambda seen: error(400, f"Unsupported: {next(key for key in seen.body if 'tokens' in key)}")
    _, ending = run(design_for(workspace, [model_at(server)]))
    assert ending.reason == "model"
    assert all({"max_tokens", "max_completion_tokens"} & set(seen.body) for seen in server.seen)


@pytest.mark.parametrize(
    ("provider", "name", "settings"),
    [
        ("openai", "gpt-4o-mini", {"max_completion_tokens", "temperature", "seed"}),
        ("openrouter", "a/b", {"max_tokens", "temperature", "seed", "provider"}),
        ("mistral", "mistral-small", {"max_tokens", "temperature", "random_seed"}),
        ("gemini", "gemini-2.0-flash", {"max_tokens", "temperature"}),
        ("ollama", "smollm2", {"max_tokens", "temperature", "seed"}),
    ],
)
def test_presets_handle_their_providers_differences(workspace, server, run, provider, name, settings):
    run(design_for(workspace, [model_at(server, name, provider=provider, seed=3)], items=1))
    assert set(server.seen[0].body) == {"model", "messages", *settings}


def test_refusals_and_spent_reasoning_are_kept_as_replies_without_an_answer(workspace, server, run):
    refusal, spent = completion(None, refusal="A is not for me."), completion("", finish="length", usage=None)
    server.answer = lambda seen: refusal if "Please" in seen.text else spent
    id, _ = run(design_for(workspace, [model_at(server, max_tokens=50)]))
    results = results_of_run(workspace, id)
    assert results.counts["invalid"] == 40
    said = " ".join(warnings_on(results))
    assert "20 of 40 replies were refusals, from 0% with Plain to 100% with Polite" in said
    assert "Raise its token limit" in said


def test_a_reply_above_the_limit_fails_and_odd_text_is_stored(workspace, server, run):
    server.answer = lambda seen: "x" * 8_000_001 if "Please" in seen.text else "A \ud83d \x00"
    id, _ = run(design_for(workspace, [model_at(server)], items=1))
    plain, polite = scored_trials(workspace, id)
    assert plain.response == "A ? \x00"
    assert "limit of 8 MB" in polite.failure


def test_the_servers_wait_is_obeyed(workspace, server, run):
    server.answer = lambda seen: error(429, headers={"retry-after-ms": "400"}) if len(server.seen) == 1 else "A"
    run(design_for(workspace, [model_at(server, concurrency=1)], items=1))
    assert server.seen[1].time - server.seen[0].time >= 0.39


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": "1500", "retry-after": "9"}, 1.5),
        ({"retry-after": "7"}, 7),
        ({"retry-after": "soon"}, 0),
        ({"retry-after": "nan"}, 0),
        ({"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}, 3600),
        ({"x-ratelimit-remaining-requests": "0", "x-ratelimit-reset-requests": "1s250ms"}, 1.25),
    ],
)
def test_waits_are_read_from_headers(headers, seconds):
    assert wait_of(headers) == seconds


def test_a_lost_network_is_waited_out_without_burning_trials(workspace, server, run):
    server.answer, progress = Held(10), Progress()
    with ThreadPoolExecutor() as usable:
        running = usable.submit(run, design_for(workspace, [model_at(server, concurrency=4)], items=60), progress, None)
        wait_until(lambda: len(server.seen) > 10)
        server.stop()
        server.answer.release()
        wait_until(lambda: "Waiting for the connection" in progress.step.text)
        server.start()
        id, ending = running.result()
    assert ending.reason == "done" and not statuses(workspace, id)["failed"]


def test_a_dead_address_stops_the_run_once_patience_ends(workspace, run, dead_address):
    id, ending = run(design_for(workspace, [Model(model="m", base_url=dead_address)]), patience=0.2)
    assert ending.reason == "offline" and "Nothing answers" in ending.text
    assert statuses(workspace, id) == {"pending": 40}
