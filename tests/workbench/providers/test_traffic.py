import asyncio
import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.support.experiments import design_for, model_at, wait_until
from tests.support.stand_ins.server import Held, error, pupil, slowly
from tests.support.stored import statuses
from workbench.providers.scheduling import concurrency, traffic
from workbench.providers.scheduling.concurrency import Concurrency
from workbench.system.progress import Progress


def test_a_local_server_that_keeps_up_is_given_calls_up_to_the_ceiling(workspace, server, run, monkeypatch):
    monkeypatch.setattr(concurrency, "statistics", SimpleNamespace(median=lambda seconds: 0.1))  # however busy we are
    server.answer = Held(60)
    with ThreadPoolExecutor() as usable:
        usable.submit(run, design_for(workspace, [model_at(server, concurrency=12)], items=80))
        try:
            wait_until(lambda: len(server.seen) >= 60 + 12)
        finally:
            server.answer.release()
    assert server.most_flying == 12 and len(server.seen) == 160


def test_concurrency_falls_to_what_the_provider_allows(workspace, server, run):
    refused = []

    async def answer(seen):
        if server.flying > 6:
            refused.append(seen)
            return error(429)
        await asyncio.sleep(0.01)
        while len(server.seen) > 8 and not refused:  # so that even a slow sender gets to be refused
            await asyncio.sleep(0.01)
        return "A"

    server.answer = answer
    id, _ = run(design_for(workspace, [model_at(server)], items=200))
    assert not statuses(workspace, id)["failed"]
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
    held = Held()
    server.answer = lambda seen: held(seen) if seen.body["model"] == "stuck" else pupil(seen)
    with ThreadPoolExecutor() as usable:
        running = usable.submit(run, design_for(workspace, [model_at(server, "stuck"), model_at(server)]))
        try:
            wait_until(lambda: sum(seen.body["model"] == "test-model" for seen in server.seen) == 40)
        finally:
            held.release()
    assert running.result()[1].reason == "done"


def test_two_runs_share_an_addresss_ceiling(workspace, server, run):
    server.answer = slowly(0.01)
    designs = [design_for(workspace, [model_at(server, name, concurrency=3)], items=30) for name in "ab"]
    with ThreadPoolExecutor() as usable:
        assert [ending.reason for _, ending in usable.map(run, designs)] == ["done", "done"]
    assert server.most_flying <= 3


@pytest.mark.parametrize("limit", [{"requests_per_minute": 600}, {"tokens_per_minute": 60_000, "max_tokens": 100}])
def test_a_limit_for_each_minute_spaces_the_calls(workspace, server, run, monkeypatch, limit):
    starts, start = [], traffic.Traffic._start
    monkeypatch.setattr(traffic.Traffic, "_start", lambda *given: starts.append(given[-1]) or start(*given))
    run(design_for(workspace, [model_at(server, **limit)], items=5))
    assert len(starts) == 10 and all(later - earlier > 0.099 for earlier, later in itertools.pairwise(starts))


def test_spaced_calls_all_go_although_the_clock_ticks_coarsely_as_on_windows(
    workspace, services, server, run, monkeypatch
):
    def coarse():
        return time.monotonic() // (1 / 64) / 64

    loop, progress = services.gateway._running_loop(), Progress()
    loop.time, loop._clock_resolution = coarse, 1 / 64
    monkeypatch.setattr(traffic, "time", SimpleNamespace(monotonic=coarse))
    with ThreadPoolExecutor() as usable:
        running = usable.submit(run, design_for(workspace, [model_at(server, requests_per_minute=600)], 10), progress)
        try:
            assert running.result(60)[1].reason == "done"
        finally:
            progress.cancel()


def test_variants_are_interleaved_item_by_item_in_a_seeded_order(workspace, server, run):
    design = design_for(workspace, [model_at(server, concurrency=1)], items=30)
    run(design)
    run(design.but(fresh=True))
    first, second = ([seen.text for seen in half] for half in (server.seen[:60], server.seen[60:]))
    assert first == second
    items = [(key, len(list(group))) for key, group in itertools.groupby(text.split("\n")[1] for text in first)]
    assert [size for _, size in items] == [2] * 30
    assert 5 < sum(text.startswith("Please") for text in first[::2]) < 25
