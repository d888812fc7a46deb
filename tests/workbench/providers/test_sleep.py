import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import wakepy

from tests.support.experiments import design_for, model_at, wait_until
from tests.support.stand_ins.server import DROP, Held, pupil
from tests.support.stored import statuses
from workbench.providers.notes import Slept
from workbench.providers.scheduling import policy, sleep
from workbench.runs.runner import Runner
from workbench.system import awake, preferences


class Clock:
    """The wall clock, which a test can put forward."""

    monotonic = time.monotonic

    def __init__(self):
        self.ahead = self.looks = 0

    def time(self):
        now = time.time() + self.ahead
        self.looks += 1
        return now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(sleep, "time", made := Clock())
    return made


def while_first_saving(monkeypatch, happening):
    save, waiting = Runner.save, [happening]

    def saving(*arguments):
        if waiting:
            waiting.pop()()
        save(*arguments)

    monkeypatch.setattr(Runner, "save", saving)


def test_a_call_that_sleep_broke_is_not_blamed(workspace, server, run, clock, monkeypatch):
    def answer(seen):
        if len(server.seen) > 1:
            return pupil(seen)
        clock.ahead = 3600
        return DROP

    monkeypatch.setattr(policy, "ATTEMPTS", 1)
    server.answer = answer
    id, ending = run(design_for(workspace, [model_at(server)]))
    assert ending.reason == "done" and not statuses(workspace, id)["failed"]
    assert workspace.runs.get(id).notes == [Slept()]


def test_sleep_is_noticed_although_the_run_was_busy(workspace, server, run, clock, monkeypatch):
    while_first_saving(monkeypatch, lambda: setattr(clock, "ahead", 3600))
    id, _ = run(design_for(workspace, [model_at(server)]))
    assert workspace.runs.get(id).notes == [Slept()]


def test_slow_work_is_not_taken_for_sleep(workspace, server, run, clock, monkeypatch):
    def take_a_minute():
        for _ in range(6):
            clock.ahead += 10
            wait_until(lambda looks=clock.looks: clock.looks > looks + 1)

    monkeypatch.setattr(sleep, "LOOK_SECONDS", 0.001)
    while_first_saving(monkeypatch, take_a_minute)
    id, _ = run(design_for(workspace, [model_at(server)]))
    assert (clock.ahead, workspace.runs.get(id).notes) == (60, [])


def test_the_computer_is_kept_awake_during_a_run_unless_that_is_switched_off(workspace, server, run, monkeypatch):
    def is_kept_awake():
        return any(mode.active for mode in wakepy.global_modes())

    def switch(wanted):
        with preferences.editing() as saved:
            saved.keep_awake = wanted

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # there is no desktop here to ask
    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.01)
    server.answer = Held()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, design_for(workspace, [model_at(server)]))
        try:
            for wanted in (True, False, True):
                switch(wanted)
                wait_until(lambda wanted=wanted: is_kept_awake() == wanted)
        finally:
            server.answer.release()
        assert running.result()[1].reason == "done"
    wait_until(lambda: not is_kept_awake())
