"""Failures are told apart by what a probe shows, so each kind is tried in wordings that no rule knows."""

import re
import time

import pytest
from aiohttp import web

from tests.support.experiments import design_for, model_at, tonebench, write_spec
from tests.support.stand_ins.server import completion, error, pupil
from tests.support.stored import scored_trials, statuses
from workbench.providers import Price
from workbench.providers.notes import SettingLeftOut, SettingsUnconfirmed
from workbench.providers.scheduling import policy
from workbench.reports.text.notes import warnings_on
from workbench.runs.results import results_of_run


def is_probe(seen):
    return "What is" not in seen.text


def quota(name, wait):
    details = [{"violations": [{"quotaId": f"GenerateRequests{name}PerModel"}]}, {"retryDelay": wait}]
    return web.json_response(
        [{"error": {"code": 429, "message": "Check your billing.", "details": details}}], status=429
    )


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: error(400, "Monthly cap reached; back on the 1st."), "Monthly cap reached"),
        (lambda: web.json_response([{"error": {"message": "Not in your country."}}], status=400), "your country"),
        (lambda: error(400, "Our system has suspended this team.", code="restricted"), "suspended this team"),
        (lambda: error(403, "Your account was flagged."), "was flagged"),
        (lambda: error(422, "Compte bloqué."), "Compte bloqué"),
        (lambda: error(413, "Limit 8000, Requested 8270"), "token limit of 1,024 must be lower"),
        (lambda: quota("PerDay", "36s"), "day's quota"),
        (lambda: error(429, "Your prepaid credits are gone."), "credits are gone"),
        (lambda: error(429, "Come back later.", headers={"retry-after": "50000"}), "quota is used up"),
    ],
)
def test_a_limit_on_the_account_pauses_the_model_within_a_few_calls(workspace, server, run, answer, words):
    server.answer = lambda seen: answer()
    id, ending = run(design_for(workspace, [model_at(server)]))
    assert ending.reason == "model" and words in ending.text
    assert statuses(workspace, id) == {"pending": 40} and len(server.seen) <= 8
    assert workspace.runs.get(id).notes == []


def test_a_429_in_any_words_that_waiting_does_not_end_pauses_the_model(workspace, server, run, monkeypatch):
    monkeypatch.setattr(policy, "LIMIT_SECONDS", 0.2)
    server.answer = lambda seen: error(429, "Kontingent erschöpft.")
    id, ending = run(design_for(workspace, [model_at(server)]))
    assert ending.reason == "model" and "Kontingent erschöpft." in ending.text
    assert statuses(workspace, id) == {"pending": 40} and len(server.seen) < 15


def test_an_account_that_runs_out_midway_fails_no_trial_and_resumes(workspace, server, run):
    server.answer = lambda seen: pupil(seen) if len(server.seen) <= 15 else error(400, "Over your cap.")
    design = design_for(workspace, [model_at(server, concurrency=4)])
    id, ending = run(design)
    assert ending.reason == "model" and (statuses(workspace, id)["pending"], statuses(workspace, id)["failed"]) == (
        25,
        0,
    )
    server.answer = pupil
    assert run(design)[1].reason == "done" and not statuses(workspace, id)["failed"]


def test_a_wait_in_the_body_holds_every_call_and_a_lasting_limit_fails_no_trial(workspace, server, run):
    window = {"start": 0, "calls": 0}
    early = []

    def five_at_a_time(seen):
        if time.monotonic() - window["start"] >= 0.2:
            window.update(start=time.monotonic(), calls=0)
        window["calls"] += 1
        early.append(window["calls"] > 6)
        return pupil(seen) if window["calls"] <= 5 else quota("PerMinute", "0.2s")

    server.answer = five_at_a_time
    id, ending = run(design_for(workspace, [model_at(server, concurrency=1)]))
    assert ending.reason == "done" and not statuses(workspace, id)["failed"] and not any(early)


@pytest.mark.parametrize(
    ("answer", "is_refusal"),
    [
        (lambda: error(403, "Input rejected.", metadata={"reasons": ["harassment"], "flagged_input": "…"}), True),
        (lambda: error(400, "Filtered.", code="content_filter"), True),
        (lambda: error(403, "Input tokens plus max_new_tokens must be at most 4097."), False),
        (lambda: error(413, "Limit 8000, Requested 14137"), False),
        (lambda: error(400, "No text about temperature or seed, please.", param="temperature"), False),
    ],
)
def test_a_prompt_that_is_turned_down_ends_alone_and_is_asked_once(workspace, server, run, answer, is_refusal):
    server.answer = lambda seen: answer() if "is 11 +" in seen.text else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server)]))
    own = [each for each in scored_trials(workspace, id) if each.item == "q11"]
    assert ending.reason == "done" and sum("is 11 +" in seen.text for seen in server.seen) == 2
    assert all("temperature" in seen.body for seen in server.seen)
    if is_refusal:
        assert [each.finish for each in own] == ["refused"] * 2
        assert "2 of 40 replies were refusals" in " ".join(warnings_on(results_of_run(workspace, id)))
    else:
        assert statuses(workspace, id)["failed"] == 2 and "It said" in own[0].failure


def test_one_prompt_that_always_draws_a_429_fails_alone(workspace, server, run, monkeypatch):
    monkeypatch.setattr(policy, "LIMIT_SECONDS", 0.2)
    server.answer = lambda seen: error(429, "Request too large.") if "is 11 +" in seen.text else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server)]))
    assert (ending.reason, statuses(workspace, id)["failed"]) == ("done", 2)


def test_a_quota_in_tokens_that_leaves_room_only_for_a_probe_fails_no_trial(workspace, server, run, monkeypatch):
    monkeypatch.setattr(policy, "LIMIT_SECONDS", 0.2)
    server.answer = lambda seen: (
        pupil(seen) if len(server.seen) < 5 or is_probe(seen) else error(429, "Tokens per day.")
    )
    id, ending = run(design_for(workspace, [model_at(server, concurrency=1)]))
    assert (ending.reason, statuses(workspace, id)["failed"]) == ("model", 0)


def test_what_is_rejected_at_one_effort_is_not_reported_for_another(workspace, server, run):
    def answer(seen):
        is_wrong = "temperature" in seen.body and seen.body["reasoning_effort"] != "none"
        return error(400, param="temperature") if is_wrong else pupil(seen)

    server.answer = answer
    models = [
        model_at(server, reasoning_effort=effort).model_copy(update={"name": effort}) for effort in ("high", "none")
    ]
    id, _ = run(design_for(workspace, models, items=3))
    assert [note.model for note in workspace.runs.get(id).notes if isinstance(note, SettingLeftOut)] == ["high"]


def test_a_probe_has_the_same_settings_is_paid_for_and_is_not_cached(workspace, server, run):
    price = Price(input=10, output=1000)
    server.answer = lambda seen: error(400) if "is 1 +" in seen.text and "Please" in seen.text else pupil(seen)
    id, _ = run(design_for(workspace, [model_at(server, price=price, seed=4, max_tokens=9)], items=3))
    [probe] = filter(is_probe, server.seen)
    assert probe.body | {"messages": None} == server.seen[0].body | {"messages": None}
    assert workspace.runs.get(id).spent == pytest.approx(6 * price.of(20, 5))
    with workspace.connection.reading() as db:
        assert db.execute("SELECT count(*) FROM replies").fetchone() == (5,)


def test_a_probe_that_fails_otherwise_does_not_pause_a_model_that_answers(workspace, server, run):
    server.answer = lambda seen: error(500) if is_probe(seen) else error(400) if "is 11 +" in seen.text else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server)]))
    assert (ending.reason, statuses(workspace, id)["failed"]) == ("done", 2)


def test_a_probe_that_the_budget_cannot_cover_is_not_sent(workspace, server, run):
    server.answer = lambda seen: error(400)
    _, ending = run(design_for(workspace, [model_at(server)], max_calls=0))
    assert (ending.reason, server.seen) == ("budget", [])


def test_a_rejected_setting_is_also_reported_by_a_run_of_reused_replies(workspace, server, run):
    server.answer = lambda seen: error(400, "No temperature here.") if "temperature" in seen.body else pupil(seen)
    design = design_for(workspace, [model_at(server)], items=3)
    run(design)
    calls = len(server.seen)
    id, _ = run(design.but(variants=design.variants[::-1]))
    assert len(server.seen) == calls
    assert workspace.runs.get(id).notes == [SettingLeftOut(model="test-model", setting="temperature")]


def test_where_no_host_takes_every_setting_the_run_goes_on_and_says_so(workspace, server, run):
    server.answer = lambda seen: error(404, "No endpoints found.") if "provider" in seen.body else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server, provider="openrouter")]))
    assert ending.reason == "done" and workspace.runs.get(id).notes == [SettingsUnconfirmed(model="test-model")]


@pytest.mark.parametrize(
    ("reason", "text", "finish"),
    [
        ("content_filter: PROHIBITED_CONTENT", None, "refused"),
        ("content_filter", "A", "refused"),
        ("refusal", "A", "refused"),
        ("SAFETY", None, "refused"),
        ("RECITATION", "A", "refused"),
        ("model_length", "It could be", "length"),
        ("eos", "A", "stop"),
    ],
)
def test_finish_reasons_are_read(workspace, server, run, reason, text, finish):
    server.answer = lambda seen: completion(text, finish=reason) if text else {"choices": [{"finish_reason": reason}]}
    id, _ = run(design_for(workspace, [model_at(server)], items=1, max_tokens=100))
    assert [each.finish for each in scored_trials(workspace, id)] == [finish] * 2 and len(server.seen) == 2


def test_the_command_tells_of_a_wait_and_exits_3_for_a_spent_quota(tmp_path, server):
    server.answer = lambda seen: quota("PerMinute", "1.5s") if len(server.seen) == 1 else quota("PerDay", "9s")
    spec = write_spec(tmp_path, server.address, model={"concurrency": 1})
    done = tonebench("run", spec, "--workspace", tmp_path / "w.tonebench")
    assert done.returncode == 3 and "for the provider's rate limit" in done.stderr and "day's quota" in done.stderr
    assert server.seen[1].time - server.seen[0].time >= 1.49


@pytest.mark.parametrize(
    ("reply", "text", "finish"),
    [
        (completion([{"type": "output_text", "text": "A"}]), "A", "stop"),
        (completion({"type": "text", "text": "A"}), "A", "stop"),
        (completion([{"type": "refusal", "refusal": "I won't."}]), "I won't.", "refused"),
        (completion(""), "", "stop"),
        (completion([{"type": "image_url", "image_url": {}}]), None, None),
        (completion(None, finish="tool_calls", tool_calls=[{"id": "1"}]), None, None),
        (completion(None, finish="MALFORMED_FUNCTION_CALL"), None, None),
    ],
)
def test_a_part_of_another_kind_is_never_an_empty_wrong_reply(workspace, server, run, reply, text, finish):
    server.answer = lambda seen: reply
    id, _ = run(design_for(workspace, [model_at(server)], items=1))
    trial = scored_trials(workspace, id)[0]
    assert (trial.response, trial.finish, trial.status == "failed") == (text, finish, text is None)


def test_a_402_that_only_asks_for_fewer_calls_at_once_is_waited_out(workspace, server, run):
    crowded = {"reason": "in_flight_budget_exhausted"}
    server.answer = lambda seen: error(402, code=402, metadata=crowded) if len(server.seen) == 7 else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server, provider="openrouter")]))
    assert ending.reason == "done" and not statuses(workspace, id)["failed"]


def test_a_key_that_needs_a_workspace_is_explained(workspace, server, run):
    server.answer = lambda seen: error(400, "anthropic-workspace-id is required for this key.")
    _, ending = run(design_for(workspace, [model_at(server, provider="anthropic")]))
    assert ending.reason == "model" and "make a key for one workspace" in ending.text


def test_no_report_or_export_names_the_folder_of_a_served_model(workspace, server, run, tmp_path):
    server.answer = lambda seen: completion(pupil(seen), f"/home/anna/v{len(server.seen) % 2}/small.gguf")
    models = [model_at(server, f"C:\\Users\\anna\\{folder}\\final", seed=1, provider="anthropic") for folder in "ab"]
    run(design_for(workspace, models, items=6))
    workspace.close()
    for name in ("trials.csv", "report.html"):
        done = tonebench(
            "export", "--workspace", tmp_path / "work.tonebench", "--to", tmp_path / name, "--no-politeness"
        )
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert done.returncode == 0 and "small.gguf" in text and "final (2)" in text
        assert not re.search(r"[\\/]anna[\\/]", text)
