import contextlib
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from aiohttp import web

from tests.support.experiments import arithmetic, design_for, model_at, tonebench, wait_until, write_spec
from tests.support.scenarios.comparing import PREFERENCE, judged_design
from tests.support.stand_ins.judges import conversations, panel
from tests.support.stand_ins.server import DROP, Held, completion, error, pupil
from tests.support.stored import scored_trials, statuses
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel
from workbench.experiments.plan import plan_of
from workbench.providers import Model, Price, presets
from workbench.providers.batches import outbox
from workbench.providers.batches.api import BatchApi
from workbench.providers.notes import FilesLeft, SettingLeftOut
from workbench.runs.runner import Runner
from workbench.store import Workspace
from workbench.store.runs.batches import RunBatches
from workbench.system.progress import Progress

PRICE = Price(input=10, output=1000)


def batched(provider, **settings):
    return model_at(provider, batch=True, **settings)


def grades(workspace, id):
    return [(each.item, each.variant, each.status, each.parsed) for each in scored_trials(workspace, id)]


def resume(workspace, services, id):
    return Runner(workspace, services, id, 5).run(Progress())


def leave_waiting(provider, run, design):
    """Starts the run, and closes it once its batch is at the provider."""
    provider.is_held = True
    progress = Progress()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, design, progress)
        wait_until(lambda: "Waiting at the provider" in progress.step.text or running.done())
        progress.cancel()
        return running.result()


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setitem(presets(), "other", replace(presets()["other"], batch_requests=15))


def test_a_batched_run_has_the_grades_of_a_direct_one_at_half_the_price(workspace, provider, run, small_batches):
    design = design_for(workspace, [model_at(provider, price=PRICE)], items=25, stop_early=True)
    direct, _ = run(design.but(stop_early=False))
    provider.seen.clear()
    id, ending = run(design.but(batch=True, fresh=True))
    assert ending.reason == "done" and not plan_of(workspace.runs.get(id)).stop_early
    assert grades(workspace, id) == grades(workspace, direct)
    assert [len(lines) for lines in provider.lines.values()] == [15, 15, 15, 5]
    assert len(provider.seen) == 1  # the probe
    assert {(each.reused, each.cost) for each in scored_trials(workspace, id)} == {(False, PRICE.of(20, 5) / 2)}
    assert workspace.runs.get(id).spent == pytest.approx(PRICE.of(20, 5) * (50 / 2 + 1))
    assert not provider.stored and not workspace.batches(id).results_held()


def test_a_batch_is_split_by_the_size_of_its_file(workspace, provider, run, monkeypatch):
    monkeypatch.setitem(presets(), "other", replace(presets()["other"], batch_megabytes=0.003))
    provider.spoil["delete"] = [error(403) for _ in range(99)]
    id, ending = run(design_for(workspace, [batched(provider)]))
    sizes = [len(content) for name, content in provider.stored.values() if name.startswith("tonebench-")]
    assert ending.reason == "done" and len(sizes) > 2 and max(sizes) <= 3000
    assert workspace.runs.get(id).notes == [FilesLeft(model="test-model")]


def test_the_cache_serves_a_batched_run_and_is_filled_by_it(workspace, provider, run):
    design = design_for(workspace, [model_at(provider)], items=5)
    run(design)
    run(design.but(batch=True, repeats=2))
    assert provider.run.total() == 10
    provider.seen.clear()
    run(design.but(repeats=3))
    assert len(provider.seen) == 10


def test_trials_that_ask_the_same_are_each_asked(workspace, provider, run):
    table = arithmetic(1)
    twins = Table(table.columns, [[f"q{n}", *table.rows[0][1:]] for n in range(3)])
    _, ending = run(design_for(workspace, [batched(provider)], table=twins))
    assert (ending.reason, provider.run.total()) == ("done", 6)


@pytest.mark.parametrize(("answers", "judges", "batches"), [(True, True, 3), (True, False, 2), (False, True, 1)])
def test_later_turns_and_judges_go_in_further_batches(workspace, provider, run, answers, judges, batches):
    provider.answer = panel
    judged = {"task": "judge", "table": conversations(6), "wordings": {"Plain": "{{ question }}"}}
    direct = design_for(
        workspace, [model_at(provider)], judge=ChosenModel(model=model_at(provider, "strict")), **judged
    )
    first, _ = run(direct)
    models = [ChosenModel(model=model_at(provider, batch=answers))]
    judge = ChosenModel(model=model_at(provider, "strict", batch=judges))
    id, ending = run(direct.but(models=models, judge=judge, fresh=True))
    assert ending.reason == "done" and grades(workspace, id) == grades(workspace, first)
    assert len(provider.batches) >= batches and set(provider.submitted.values()) == {1}
    assert provider.run.total() == 12 * (answers + judges)


def test_a_run_is_closed_and_collected_later(workspace, services, provider, run):
    id, ending = leave_waiting(provider, run, design_for(workspace, [batched(provider)]))
    assert ending.reason == "paused" and "40 calls in 1 batch" in ending.text
    provider.is_held = False
    assert resume(workspace, services, id).reason == "done"
    assert (len(provider.batches), len(provider.seen)) == (1, 1)


def test_a_waiting_batch_is_collected_although_the_run_goes_on_without_batches(workspace, provider, run):
    design = design_for(workspace, [model_at(provider)], batch=True, max_calls=21)
    first, _ = leave_waiting(provider, run, design)
    provider.is_held = False
    id, ending = run(design.but(batch=False, max_calls=None))
    assert (id, ending.reason, provider.run.total(), len(provider.seen)) == (first, "done", 20, 21)


def test_cancelling_keeps_what_was_finished(workspace, services, provider, run):
    provider.finishes = 12
    id, _ = leave_waiting(provider, run, design_for(workspace, [batched(provider)]))
    workspace.batches(id).stop()
    ending = resume(workspace, services, id)
    assert ending.reason == "paused" and "cancelled" in ending.text
    assert (statuses(workspace, id)["pending"], len(provider.batches), provider.stored) == (28, 1, {})
    provider.is_held = False
    provider.finishes = None
    assert resume(workspace, services, id).reason == "done" and set(provider.run.values()) == {1}


def test_a_batch_that_someone_cancelled_at_the_provider_is_not_sent_again_unasked(workspace, services, provider, run):
    provider.finishes = 12
    id, _ = leave_waiting(provider, run, design_for(workspace, [batched(provider)]))
    next(iter(provider.batches.values()))["status"] = "cancelling"
    ending = resume(workspace, services, id)
    assert ending.reason == "model" and "cancelled at the provider" in ending.text
    assert (statuses(workspace, id)["pending"], len(provider.batches)) == (28, 1)


def test_a_batch_that_the_provider_does_not_show_is_not_sent_again_unasked(workspace, services, provider, run):
    id, _ = leave_waiting(provider, run, design_for(workspace, [batched(provider)]))
    provider.batches.clear()
    provider.is_held = False
    assert "the key that sent it" in resume(workspace, services, id).text and not provider.batches
    workspace.batches(id).stop()
    assert [resume(workspace, services, id).reason for _ in range(2)] == ["paused", "done"]


def test_only_what_expired_is_sent_again(workspace, provider, run):
    provider.finishes = 15
    _, ending = run(design_for(workspace, [batched(provider)]))
    assert ending.reason == "done" and [len(lines) for lines in provider.lines.values()] == [40, 25, 10]
    assert set(provider.run.values()) == {1}


def test_above_the_quota_smaller_batches_go_in_turn(workspace, provider, run):
    provider.quota = 13
    id, ending = run(design_for(workspace, [batched(provider)], items=50))
    assert ending.reason == "done" and not statuses(workspace, id)["failed"]
    assert set(provider.run.values()) == {1} and len(provider.batches) <= 18 and not provider.stored


def test_a_quota_with_no_room_pauses_the_model_until_there_is(workspace, services, provider, run):
    provider.quota = 0
    id, ending = run(design_for(workspace, [batched(provider)]))
    assert ending.reason == "model" and "no room" in ending.text and statuses(workspace, id) == {"pending": 40}
    provider.quota = None
    tried = len(provider.batches)
    assert resume(workspace, services, id).reason == "done" and len(provider.batches) == tried + 1


def test_failed_lines_are_retried_refused_or_failed_as_direct_calls_are(workspace, provider, run):
    passing = {"is 1 +": [error(500), error(429)], "is 2 +": [DROP, completion("D", finish="error")]}

    def answer(seen):
        for item, faults in passing.items():
            if item in seen.text and faults:
                return faults.pop()
        lasting = {"is 3 +": error(400, "Too long."), "is 4 +": error(400, "Flagged."), "is 5 +": error(500, "Down.")}
        return next((fault for item, fault in lasting.items() if item in seen.text), pupil(seen))

    provider.answer = answer
    id, ending = run(design_for(workspace, [batched(provider)]))
    trials = scored_trials(workspace, id)
    assert ending.reason == "done"
    failures = {(each.item, each.failure[-7:-1]) for each in trials if each.status == "failed"}
    assert failures == {("q3", " long."), ("q5", "“Down.")}
    assert [each.item for each in trials if each.finish == "refused"] == ["q4", "q4"]
    assert max(provider.run.values()) == 8


def test_an_account_that_fails_every_line_pauses_the_model_and_fails_no_trial(workspace, provider, run):
    provider.answer_in_batch = lambda seen: error(400, "Not for batches.")
    id, ending = run(design_for(workspace, [batched(provider)], items=200))
    assert ending.reason == "model" and "Not for batches." in ending.text
    assert statuses(workspace, id) == {"pending": 400} and len(provider.batches) == 1


@pytest.mark.parametrize("fault", [lambda: error(429, "Out of credits."), lambda: error(400, "Over the cap.")])
def test_credit_that_runs_out_amid_a_batch_fails_no_trial(workspace, provider, run, fault):
    provider.answer_in_batch = lambda seen: fault() if 10 < provider.run.total() <= 40 else pupil(seen)
    id, ending = run(design_for(workspace, [batched(provider)]))
    assert (ending.reason, statuses(workspace, id)["failed"], len(provider.seen)) == ("done", 0, 2)


def test_results_that_cannot_be_read_are_neither_deleted_nor_bought_again(workspace, services, provider, run):
    provider.spoil["download"] = [web.Response(text="<html>Blocked</html>") for _ in range(4)]
    id, ending = run(design_for(workspace, [batched(provider)]))
    assert ending.reason == "model" and len(provider.stored) == 2
    assert resume(workspace, services, id).reason == "done" and provider.run.total() == 40


def test_a_system_message_in_one_variant_is_probed_before_any_batch(workspace, provider, run):
    provider.answer = lambda seen: error(400, "Not enabled.") if len(seen.body["messages"]) > 1 else pupil(seen)
    design = design_for(workspace, [batched(provider)])
    plain, polite = design.variants
    briefed = polite.model_copy(update={"template": polite.template.model_copy(update={"system": "Be exact."})})
    id, ending = run(design.but(variants=[plain, briefed]))
    assert (ending.reason, statuses(workspace, id)["failed"], len(provider.batches)) == ("done", 0, 1)


def test_a_pair_whose_two_calls_fail_in_different_batches_ends(workspace, provider, run):
    design = judged_design(workspace, provider, [PREFERENCE], items=3)
    answer = provider.answer
    tries = Counter()

    def troubled(seen):
        if "<reply_a>" not in seen.text or "A-1" not in seen.text:
            return answer(seen) if "parcel" in seen.text else "OK"
        tries[seen.text] += 1
        return error(500) if tries.total() == 1 else error(400, "Too long.")

    provider.answer = troubled
    id, ending = run(design.but(batch=True))
    assert (ending.reason, statuses(workspace, id)["failed"]) == ("done", 1) and len(provider.batches) <= 4


def test_a_slow_model_holds_no_batch_back(workspace, provider, run, monkeypatch):
    monkeypatch.setattr(outbox, "IDLE_SECONDS", 0.05)
    held = Held()
    provider.answer = lambda seen: held(seen) if seen.body["model"] == "slow" else pupil(seen)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, design_for(workspace, [batched(provider), model_at(provider, "slow")]))
        try:
            wait_until(lambda: provider.batches)
        finally:
            held.release()
        assert running.result()[1].reason == "done"


def test_a_wrong_setting_is_found_before_any_batch(workspace, provider, run):
    provider.answer = lambda seen: error(400, param="temperature") if "temperature" in seen.body else pupil(seen)
    id, ending = run(design_for(workspace, [batched(provider)]))
    assert (ending.reason, len(provider.batches)) == ("done", 1)
    assert workspace.runs.get(id).notes == [SettingLeftOut(model="test-model", setting="temperature")]


def test_a_deployment_that_takes_only_batches_works(workspace, provider, run):
    provider.answer = lambda seen: error(400, "This operation does not work with this deployment.")
    provider.answer_in_batch = lambda seen: error(400, param="temperature") if "temperature" in seen.body else "A"
    id, ending = run(design_for(workspace, [Model(model="d", provider="azure", base_url=provider.address, batch=True)]))
    assert (ending.reason, len(provider.batches)) == ("done", 2)
    assert workspace.runs.get(id).notes == [SettingLeftOut(model="d", setting="temperature")]


def test_the_budget_covers_each_batch_at_its_worst(workspace, provider, run):
    provider.answer = lambda seen: completion("A", usage=(20, 5))
    id, ending = run(design_for(workspace, [batched(provider, price=PRICE, max_tokens=10)], items=100, budget=0.2))
    billed = (provider.run.total() / 2 + len(provider.seen)) * PRICE.of(20, 5)
    assert ending.reason == "budget" and 0.19 < billed <= 0.2 and len(provider.batches) > 2
    assert workspace.runs.get(id).spent == pytest.approx(billed)
    assert max(map(len, provider.lines.values())) * PRICE.of(20, 10) / 2 <= 0.2


@pytest.mark.parametrize("step", ["upload", "create", "list", "poll", "download", "delete"])
@pytest.mark.parametrize("fault", [lambda: DROP, lambda: error(503)], ids=["answer lost", "overloaded"])
def test_a_passing_fault_at_any_step_submits_nothing_twice(workspace, provider, run, small_batches, step, fault):
    provider.spoil = {"create": [DROP]} | {step: [fault(), fault()]}
    _, ending = run(design_for(workspace, [batched(provider)]))
    assert ending.reason == "done" and not provider.stored and not provider.spoil[step]
    assert list(provider.submitted.values()) == [1] * 40


class Crash(BaseException):
    pass


@pytest.mark.parametrize("is_after", [False, True], ids=["before", "after"])
@pytest.mark.parametrize(
    ("owner", "step"),
    [
        *((BatchApi, step) for step in ("upload", "create", "download", "delete")),
        *((RunBatches, step) for step in ("add", "update", "settle", "forget_handed")),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_crash_at_any_step_submits_nothing_twice_and_loses_nothing(
    workspace, services, provider, run, monkeypatch, small_batches, owner, step, is_after
):
    real = getattr(owner, step)
    calls = []

    def crashing(*arguments):
        calls.append(step)
        if len(calls) % 3 == 2 and len(calls) < 12:
            if is_after:
                real(*arguments)
            raise Crash
        return real(*arguments)

    monkeypatch.setattr(owner, step, crashing)
    provider.answer_in_batch = pupil
    provider.answer = lambda seen: completion("OK", usage=(0, 0))
    design = design_for(workspace, [batched(provider, price=PRICE)])
    ending = None
    while ending is None:
        with contextlib.suppress(Crash):
            id, ending = run(design)
    assert len(calls) > 2 and ending.reason == "done" and not provider.stored
    assert list(provider.submitted.values()) == [1] * 40
    assert workspace.runs.get(id).spent == pytest.approx(40 * PRICE.of(20, 5) / 2)


def test_a_line_above_the_limit_fails_alone(workspace, provider, run):
    provider.answer = lambda seen: "x" * 17_000_000 if "is 3 +" in seen.text and "Please" in seen.text else "A"
    id, _ = run(design_for(workspace, [batched(provider)]))
    assert ["limit of 8 MB" in each.failure for each in scored_trials(workspace, id) if each.failure] == [True]
    assert len(provider.batches) == 1


def test_an_address_without_batches_says_so(workspace, server, run):
    id, ending = run(design_for(workspace, [batched(server)]))
    assert ending.reason == "model" and "did not take a batch" in ending.text
    assert statuses(workspace, id) == {"pending": 40}


def test_the_command_waits_for_its_batches(tmp_path, provider):
    spec = write_spec(tmp_path, provider.address, model={"batch": True, "price": {"input": 10, "output": 1000}})
    done = tonebench("run", spec, "--workspace", tmp_path / "w.tonebench", "--json")
    assert done.returncode == 0 and "40 calls in 1 batch" in done.stderr
    assert [cell["n"] for cell in json.loads(done.stdout)["cells"]] == [20, 20]


def test_a_provider_without_such_batches_is_refused_by_name():
    with pytest.raises(ValueError, match="cannot send batches to Anthropic, but it can to OpenAI"):
        Model(model="m", provider="anthropic", batch=True)


def test_a_file_that_is_still_being_read_in_is_waited_for(workspace, provider, run):
    provider.pending_looks = 3
    _, ending = run(design_for(workspace, [model_at(provider, batch=True)]))
    assert (ending.reason, provider.steps["create"]) == ("done", 1)


def test_batches_can_be_cancelled_from_the_command_line(workspace, provider, run, tmp_path):
    provider.is_held = True
    provider.finishes = 5
    progress = Progress(lambda step: "Waiting at the provider" in step.text and progress.cancel())
    id, _ = run(design_for(workspace, [model_at(provider, batch=True)]), progress)
    workspace.close()
    done = tonebench("cancel", "--workspace", tmp_path / "work.tonebench")
    assert done.returncode == 0 and [batch["status"] for batch in provider.batches.values()] == ["cancelled"]
    assert not provider.stored
    with Workspace(tmp_path / "work.tonebench") as reopened:
        assert statuses(reopened, id)["pending"] == 35
