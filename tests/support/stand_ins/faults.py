"""Every passing failure that a provider has, dealt out by a seeded lot."""

import asyncio
import contextlib
import email.utils
import random
from collections import Counter

from aiohttp import web

from tests.support.stand_ins.server import DROP, completion, error, pupil

FAULTS = {
    "408": lambda: error(408),
    "409": lambda: error(409),
    "429": lambda: error(429),
    "429 with milliseconds": lambda: error(429, headers={"retry-after-ms": "20"}),
    "429 with a date": lambda: error(429, headers={"Retry-After": email.utils.formatdate(usegmt=True)}),
    "500": lambda: error(500),
    "502 as a web page": lambda: web.Response(status=502, text="<html>Bad gateway</html>"),
    "503 as a list": lambda: web.json_response([{"error": {"message": "Overloaded"}}], status=503),
    "time-out": lambda: asyncio.sleep(30),
    "dropped": lambda: DROP,
    "broken JSON": lambda: web.Response(text='{"choices": [{"mess', content_type="application/json"),
    "error inside 200": lambda: {"error": {"message": "Upstream error", "code": 502}},
    "no choices": lambda: {"choices": None},
    "429 with the wait in its body": lambda: error(429, details=[{"retryDelay": "0.02s"}]),
    "429 that speaks of credit": lambda: error(429, "20 calls per minute, unless you add credits."),
    "finish with an error": lambda: completion("D", finish="error"),
    "finish for want of resources": lambda: completion("D", finish="insufficient_system_resource"),
}


class Faulty:
    def __init__(self, share, seed=1):
        self._share, self._seed, self._tries, self.dealt = share, seed, Counter(), Counter()

    def __call__(self, seen):
        self._tries[seen.text] += 1
        lot = random.Random(f"{self._seed} {seen.text} {self._tries[seen.text]}")
        if lot.random() >= self._share:
            return pupil(seen)
        self.dealt[fault := lot.choice(list(FAULTS))] += 1
        return FAULTS[fault]()


@contextlib.contextmanager
def full_disk(workspace):
    def allow(pages):
        with workspace.connection.writing() as db:
            db.execute(f"PRAGMA max_page_count = {pages}").fetchall()

    allow(1)
    try:
        yield
    finally:
        allow(10**6)
