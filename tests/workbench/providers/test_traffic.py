import asyncio
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.experiments import design_for, model_at, wait_until
from tests.support.server import error, pupil, slowly
from workbench.providers import concurrency
from workbench.providers.concurrency import Concurrency


def test_a_local_server_starts_low_and_rises_to_the_ceiling(workspace, server, run):
    flying = []
    server.answer = slowly(0.1, lambda seen: flying.append(server.flying) or "A")
    run(design_for(workspace, [model_at(server, concurrency=12)], items=80))
    assert flying[0] <= 2 and server.most_flying == 12


def test_concurrency_falls_to_what_the_provider_allows(workspace, server, run):
    refused = []

    async def answer(seen):
        if server.flying > 6:
            refused.append(seen)
            return error(429)
        await asyncio.sleep(0.01)
        return "A"

    server.answer = answer
    id, _ = run(design_for(workspace, [model_at(server)], items=200))
    assert not workspace.runs.counts(id)["failed"]
    assert 0 < len(refused) < 80


def test_a_rise_that_only_makes_a_local_server_queue_is_undone(monkeypatch):
    clock = type("Clock", (), {"now": 1.0, "monotonic": lambda self: self.now})()
    monkeypatch.setattr(concurrency, "time", clock)
    learner, limits = Concurrency(local=True), []
    for _ in range(12):
        limits.append(limit := learner.limit(64))
        started = clock.now
        clock.now += max(1, limit / 4)  # four slots
        for _ in range(limit):
            learner.succeeded(started, 64)
    assert limits == [2, 8, 2, 4, 8] + [4] * 7


def test_a_stuck_model_holds_up_no_other_at_its_address(workspace, server, run):
    released = threading.Event()

    async def answer(seen):
        while seen.body["model"] == "stuck" and not released.is_set():
            await asyncio.sleep(0.01)
        return pupil(seen)

    server.answer = answer
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, design_for(workspace, [model_at(server, "stuck"), model_at(server)]))
        try:
            wait_until(lambda: sum(seen.body["model"] == "test-model" for seen in server.seen) == 40)
        finally:
            released.set()
    assert running.result()[1].reason == "done"


def test_two_runs_share_an_addresss_ceiling(workspace, server, run):
    server.answer = slowly(0.01)
    designs = [design_for(workspace, [model_at(server, name, concurrency=3)], items=30) for name in "ab"]
    with ThreadPoolExecutor() as pool:
        assert [ending.reason for _, ending in pool.map(run, designs)] == ["done", "done"]
    assert server.most_flying <= 3


def test_a_limit_on_requests_a_minute_spaces_the_calls(workspace, server, run):
    run(design_for(workspace, [model_at(server, requests_per_minute=600)], items=5))
    assert server.seen[-1].time - server.seen[0].time >= 0.7


def test_a_limit_on_tokens_a_minute_spaces_the_calls(workspace, server, run):
    run(design_for(workspace, [model_at(server, tokens_per_minute=60_000, max_tokens=100)], items=5))
    assert server.seen[-1].time - server.seen[0].time >= 0.7


def test_variants_are_interleaved_item_by_item_in_a_seeded_order(workspace, server, run):
    design = design_for(workspace, [model_at(server, concurrency=1)], items=30)
    run(design)
    run(design.but(fresh=True))
    first, second = ([seen.text for seen in half] for half in (server.seen[:60], server.seen[60:]))
    assert first == second
    items = [(key, len(list(group))) for key, group in itertools.groupby(text.split("\n")[1] for text in first)]
    assert [size for _, size in items] == [2] * 30
    assert 5 < sum(text.startswith("Please") for text in first[::2]) < 25
